"""The search for holes, and its result."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from ..analysis.bounds.initial_states import no_legal_state
from ..analysis.budget import Budget
from ..analysis.coverage import Edge, never_taken
from ..analysis.explore import HoleFinder, Tally
from ..analysis.parallel import Search, share_out
from ..analysis.subject import Subject
from ..findings import Finding
from ..messages import translate
from ..playing.data_files import Data
from ..playing.procedure import Procedure, Recipe
from ..playing.refused_calls import refusal_on_the_way


@dataclass(frozen=True)
class Hole:
    """A kind of trouble at one place, with the smallest state that has it."""

    finding: Finding
    state: dict[str, Any]
    answers: list[str]
    #: How many states have it.
    count: int

    def as_dict(self) -> dict[str, Any]:
        data = self.finding.as_dict()
        del data["severity"]
        return data | {"count": self.count, "state": self.state, "answers": self.answers}


@dataclass(frozen=True)
class Exploration:
    bounds: str | None
    bounds_text: list[str]
    #: Combinations within the bounds, those of them that the rules accept, and the positions that follow.
    candidates: int
    states: int
    positions: int
    holes: list[Hole]
    never_taken: list[Edge]
    #: False if the order of a state's records matters to the rules, and only one was tried.
    all_orders: bool

    def as_dict(self) -> dict[str, Any]:
        """The result as JSON."""
        return {
            "bounds": {"name": self.bounds, "text": self.bounds_text},
            "candidates": self.candidates,
            "states": self.states,
            "positions": self.positions,
            "all_orders": self.all_orders,
            "holes": [hole.as_dict() for hole in self.holes],
            "never_taken": [edge.as_dict() for edge in self.never_taken],
        }


def explore(procedure: Procedure, settings: Data, search: Search, lang: str) -> Exploration:
    subject = procedure.subject(settings)
    finder = HoleFinder(subject, search.bounds, search.budget)
    space = finder.space
    space.check_size(search.max_states)
    make_finder = partial(_finder_in_worker, procedure.recipe(settings), search.bounds, search.budget)
    tally = Tally()
    for share in share_out(finder, make_finder, space.size, search):
        tally.add(share)
    if not tally.states:
        raise no_legal_state()
    ops = procedure.starter.program.ops
    taken = {ops[index].node_exits[exit_index] for index, exit_index in tally.exits}
    return Exploration(
        bounds=space.name,
        bounds_text=[translate(line, lang) for line in space.describe()],
        candidates=space.size,
        states=tally.states,
        positions=tally.positions,
        holes=_holes(tally, subject, lang),
        never_taken=never_taken(procedure.rules.charts, taken),
        all_orders=finder.covers_all_orders,
    )


def _finder_in_worker(recipe: Recipe, bounds: str | None, budget: Budget) -> HoleFinder:
    return HoleFinder(recipe.subject(), bounds, budget)


def _holes(tally: Tally, subject: Subject, lang: str) -> list[Hole]:
    """Those with the smallest cases first."""
    holes = []
    for key in sorted(tally.smallest, key=lambda key: (tally.smallest[key].rank, str(key))):
        sighting = tally.smallest[key]
        beginning = subject.begin(sighting.state)
        refusal = beginning and refusal_on_the_way(*beginning, sighting.answers, lang)
        finding = (refusal or sighting.finding).in_language(lang)
        holes.append(Hole(finding, sighting.state, sighting.answers, tally.counts[key]))
    return holes
