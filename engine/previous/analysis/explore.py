"""Tries every legal state within bounds with every roll and pick, and keeps each hole's smallest case."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ...errors import InputError
from ...findings import Finding
from ..expressions.runtime import BEFORE
from ..procedure import Procedure
from ..running.constants import RunConstants
from ..running.intake import Intake
from ..running.machine import Position
from ..running.show import Presenter
from .bounds import Space
from .chain import Budget, Chain, trapped
from .coverage import Arrow, untaken
from .finals import as_typed, broken_promises, uses_of
from .moves import Mover
from .symmetry import Symmetry
from .workers import Recipe, Search, share_out


@dataclass(frozen=True)
class Hole:
    """A kind of trouble at one place, with the smallest state that has it."""

    finding: Finding
    state: dict[str, Any]
    answers: list[str]
    #: How many states have it.
    count: int

    def as_dict(self) -> dict[str, Any]:
        found = {key: value for key, value in self.finding.as_dict().items() if key != "severity"}
        return found | {"count": self.count, "state": self.state, "answers": self.answers}


@dataclass(frozen=True)
class Exploration:
    bounds: str | None
    bounds_text: list[str]
    #: Combinations within the bounds, those of them that the rules accept, and the positions that follow.
    candidates: int
    states: int
    positions: int
    holes: list[Hole]
    never_taken: list[Arrow]

    def as_dict(self) -> dict[str, Any]:
        """What `trampel explore --json` prints."""
        return {
            "bounds": {"name": self.bounds, "text": self.bounds_text},
            **{key: getattr(self, key) for key in ("candidates", "states", "positions")},
            "holes": [hole.as_dict() for hole in self.holes],
            "never_taken": [arrow.as_dict() for arrow in self.never_taken],
        }


def size_of(state: Any) -> tuple[int, int]:
    """Orders states from small to large: by their list entries, then by their numbers and flags."""
    if isinstance(state, dict | list):
        parts = [size_of(part) for part in (state.values() if isinstance(state, dict) else state)]
        return sum(part[0] for part in parts) + len(state) * isinstance(state, list), sum(
            part[1] for part in parts
        )
    return 0, abs(state) if isinstance(state, int) else 0


def legal_start(
    intake: Intake, state: Mapping[str, Any], settings: Mapping[int, Any]
) -> tuple[Position, RunConstants] | None:
    try:
        start, k, _ = intake.read(state, settings)
    except InputError:
        return None
    return None if next(intake.failures(k), None) else (start, k)


@dataclass
class _Tally:
    states: int = 0
    positions: int = 0
    taken: set[tuple[int, int]] = field(default_factory=set)
    counts: Counter[Any] = field(default_factory=Counter)
    smallest: dict[Any, tuple[Any, Hole]] = field(default_factory=dict)

    def add(self, other: _Tally) -> None:
        self.states += other.states
        self.positions += other.positions
        self.taken |= other.taken
        self.counts += other.counts
        for place, (rank, hole) in other.smallest.items():
            if place not in self.smallest or rank < self.smallest[place][0]:
                self.smallest[place] = rank, hole


class _Explorer:
    def __init__(
        self, recipe: Recipe, bounds: str | None, budget: Budget, procedure: Procedure | None = None
    ) -> None:
        procedure = procedure or recipe.load()
        self.intake, self.rules, self.budget = procedure.intake, procedure.rules, budget
        self.settings = procedure.constants(recipe.settings)
        self.space = Space(self.intake.program, bounds)
        self.final = uses_of(self.rules.ensure.values())

    def __call__(self, numbers: range) -> _Tally:
        tally = _Tally()
        taken = tally.taken
        for number in numbers:
            state = self.space[number]
            if not (legal := legal_start(self.intake, state, self.settings)):
                continue
            start, k = legal
            mover = Mover(k.program, k, lambda op, way, _: taken.add((op.at, way)))
            chain = Chain(mover, mover.after(start), Symmetry(k, self.final), self.budget, facts=True)
            tally.states += 1
            tally.positions += len(chain.nodes)
            seen = set()
            for node, finding in self._trouble(chain, k):
                place = (finding.id, finding.file, finding.line, finding.message * (finding.id == "gap"))
                if place in seen:
                    continue
                seen.add(place)
                tally.counts[place] += 1
                answers = chain.answers_to(node)
                rank = (size_of(state), len(answers), number)
                if place not in tally.smallest or rank < tally.smallest[place][0]:
                    shown = Presenter(self.rules, k, "en").state(k[BEFORE], short=True)
                    tally.smallest[place] = rank, Hole(finding, shown, as_typed(start, k, answers), 0)
        return tally

    def _trouble(self, chain: Chain, k: RunConstants) -> Iterator[tuple[int, Finding]]:
        for number, error in chain.errors():
            yield number, error.findings[0]
        for number, end in chain.ends():
            if (outcome := self.rules.outcomes.get(end.outcome or "")) and outcome.gap:
                nodes = self.rules.chart.nodes.values()
                span = next(
                    n.span for n in nodes if any(ending.outcome == end.outcome for ending in n.endings)
                )
                yield (
                    number,
                    Finding.at("gap", span, f"a run ends as '{end.outcome}', which the rules mark as a gap"),
                )
            yield from ((number, finding) for finding in broken_promises(self.rules, end, k))
        if len(chain.nodes) > 1 or chain.links[0]:
            for number in sorted(trapped(chain.links))[:1]:
                op = k.program.code[chain.nodes[number].at]  # type: ignore[union-attr]
                message = f"from the node '{op.node.id}' on, no rolls or picks lead to an end"
                yield number, Finding.at("cannot-end", op.node.span, message)


def explore(procedure: Procedure, recipe: Recipe, search: Search) -> Exploration:
    make = partial(_Explorer, recipe, search.bounds, search.budget)
    explorer, total = make(procedure), _Tally()
    space, code = explorer.space, procedure.intake.program.code
    space.check_size(search.max_states)
    for tally in share_out(explorer, make, space.size, search):
        total.add(tally)
    if not total.states:
        raise no_legal_state()
    ranked = sorted(total.smallest.items(), key=lambda entry: (entry[1][0], str(entry[0])))
    return Exploration(
        bounds=space.name,
        bounds_text=space.lines(),
        candidates=space.size,
        states=total.states,
        positions=total.positions,
        holes=[replace(hole, count=total.counts[place]) for place, (_, hole) in ranked],
        never_taken=untaken(
            procedure.rules.charts, {code[at].arrows[way] for at, way in total.taken if code[at].arrows}
        ),
    )


def no_legal_state() -> InputError:
    return InputError(
        Finding("no-legal-state", "the rules refuse every state within these bounds; widen `bounds`")
    )
