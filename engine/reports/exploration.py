"""Runs the search for holes that `explore` makes, and words its result."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from ..analysis.bounds.initial_states import no_legal_state
from ..analysis.budget import Budget
from ..analysis.coverage import Edge, never_taken
from ..analysis.explore import ExploreTotals, HoleFinder
from ..analysis.parallel import SearchOptions, parallel_map
from ..analysis.target import SearchTarget
from ..findings import Finding
from ..messages import translate
from ..playing.data_files import Data
from ..playing.preconditions import failed_precondition_after
from ..playing.procedure import Procedure, ProcedureSpec
from ..running.state_data import StateData


@dataclass(frozen=True)
class Hole:
    """A kind of trouble at one place, with the smallest state that has it."""

    finding: Finding
    state: StateData
    answers: list[str]
    #: This many states have the hole.
    count: int

    def as_dict(self) -> dict[str, Any]:
        data = self.finding.as_dict()
        del data["severity"]
        return data | {"count": self.count, "state": self.state, "answers": self.answers}


@dataclass(frozen=True)
class Exploration:
    """The result of `explore`: how much was tried, and which holes were found."""

    bounds: str | None
    bounds_text: list[str]
    #: These count the combinations within the bounds, those that the rules accept, and the positions that
    #: follow.
    candidates: int
    states: int
    positions: int
    holes: list[Hole]
    never_taken: list[Edge]
    #: This is false if the order of a state's records matters to the rules, and only one was tried.
    all_orders: bool

    def as_dict(self) -> dict[str, Any]:
        """Returns the result as JSON data."""
        return {
            "bounds": {"name": self.bounds, "text": self.bounds_text},
            "candidates": self.candidates,
            "states": self.states,
            "positions": self.positions,
            "all_orders": self.all_orders,
            "holes": [hole.as_dict() for hole in self.holes],
            "never_taken": [edge.as_dict() for edge in self.never_taken],
        }


def explore(procedure: Procedure, settings: Data, search: SearchOptions, lang: str) -> Exploration:
    target = procedure.target(settings)
    finder = HoleFinder(target, search.bounds, search.budget)
    initial_states = finder.initial_states
    initial_states.check_size(search.max_states)
    make_finder = partial(_finder_in_worker, procedure.spec(settings), search.bounds, search.budget)
    totals = ExploreTotals()
    for share in parallel_map(finder, make_finder, initial_states.size, search):
        totals.add(share)
    if not totals.states:
        raise no_legal_state()
    ops = procedure.program.ops
    taken = {ops[index].node_exits[exit_index] for index, exit_index in totals.exits}
    return Exploration(
        bounds=initial_states.name,
        bounds_text=[translate(line, lang) for line in initial_states.describe()],
        candidates=initial_states.size,
        states=totals.states,
        positions=totals.positions,
        holes=_holes(totals, target, lang),
        never_taken=never_taken(procedure.rules.charts, taken),
        all_orders=finder.covers_all_orders,
    )


def _finder_in_worker(spec: ProcedureSpec, bounds: str | None, budget: Budget) -> HoleFinder:
    return HoleFinder(spec.target(), bounds, budget)


def _holes(totals: ExploreTotals, target: SearchTarget, lang: str) -> list[Hole]:
    """Returns the holes, beginning with those that have the smallest states."""
    holes = []
    for key in sorted(totals.smallest, key=lambda key: (totals.smallest[key].rank, str(key))):
        witness = totals.smallest[key]
        beginning = target.begin(witness.state)
        refusal = beginning and failed_precondition_after(*beginning, witness.answers, lang)
        finding = (refusal or witness.finding).in_language(lang)
        holes.append(Hole(finding, witness.state, witness.answers, totals.counts[key]))
    return holes
