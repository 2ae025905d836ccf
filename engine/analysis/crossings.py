"""What all the rolls in a stretch come to."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from .. import limits
from ..errors import LimitError, TrampelError
from ..findings import Finding
from ..messages import Message
from ..model.types import Value
from ..running.machine import Position
from ..running.memory import Snapshot
from ..running.needs import RollNeeded
from .budget import Budget
from .mixtures import mixture_of
from .rolls import RollResults, results_of
from .single_dice import too_many_single_dice
from .stretches import Stretch

#: Where a step leads: a position, or the error that stopped it.
Result: TypeAlias = Position | TrampelError
#: Steps from a position with an answer, within a set of ops.
StepWithin = Callable[[Position, Value, Container[int]], Result]

_MOST_STEPS = 10 * limits.ROLL_RESULTS


class Leaving(NamedTuple):
    """How a stretch is left: the op that is next, and the values that were written."""

    op_index: int
    outputs: Snapshot


@dataclass(eq=False, slots=True)
class Branch:
    """All the rolls that come to the same."""

    ways: int
    #: Those of the first of them.
    answers: tuple[Value, ...]
    #: A position waits for the stretch's next roll.
    end: Leaving | Position | TrampelError


@dataclass(frozen=True)
class Crossing:
    """What all rolls in a stretch come to."""

    branches: list[Branch]
    #: For each result of the first roll, a value that is equal where results are equivalent.
    classes: list[Hashable]


def cross(stretch: Stretch, start: Position, step: StepWithin, budget: Budget) -> Crossing:
    return _Crosser(stretch, step, budget).cross(start)


class _Roll(NamedTuple):
    results: RollResults
    weight: int
    #: Gives a branch in which this result can be rolled.
    branch_for: Callable[[Value], Branch]


class _Crosser:
    """Goes one roll deep at a time, and merges the branches that have come to the same after each."""

    def __init__(self, stretch: Stretch, step: StepWithin, budget: Budget) -> None:
        self._stretch = stretch
        self._step = step
        self._budget = budget
        self._reached: dict[Hashable, Branch] = {}
        self._results_done = 0
        self._results_known = 0

    def cross(self, start: Position) -> Crossing:
        first = Branch(1, (), start)
        classes = self._roll_once([first])
        reached = self._reached
        while unfinished := [key for key, branch in reached.items() if isinstance(branch.end, Position)]:
            self._roll_once([reached.pop(key) for key in unfinished])
        return Crossing(_in_lowest_terms(list(reached.values())), classes)

    def _roll_once(self, waiting: list[Branch]) -> list[Hashable]:
        """Gives, for the last of these rolls, the branch that each of its results has joined."""
        # Where branches differ only in which dice they roll, the same result leads to the same.
        groups: dict[Hashable, list[Branch]] = {}
        for branch in waiting:
            groups.setdefault(self._stretch.what_outlasts_the_roll(_position_of(branch)), []).append(branch)
        rolls_of_groups = [self._rolls_of(group) for group in groups.values()]
        # All counts are brought to one denominator, also where branches roll different dice or none.
        denominator = lcm(*[roll.results.ways for rolls in rolls_of_groups for roll in rolls])
        for branch in self._reached.values():
            branch.ways *= denominator
        for rolls in rolls_of_groups:
            joined: dict[Value, Branch] = {}
            for (results, all_ways), weight, branch_for in rolls:
                scale = weight * denominator // all_ways
                for answer, ways in results:
                    merged = joined.get(answer)
                    if merged is None:
                        merged = joined[answer] = self._follow(branch_for(answer), answer)
                    merged.ways += ways * scale
        return list(joined.values())

    def _rolls_of(self, group: list[Branch]) -> list[_Roll]:
        if len(group) > 1:
            by_dice = sorted(group, key=lambda branch: _need_of(branch).throw.dice.number)
            if mixture := mixture_of(list(map(_need_of, by_dice)), [branch.ways for branch in by_dice]):
                self._count(mixture.results, _need_of(group[0]))
                return [_Roll(mixture.results, 1, lambda total: by_dice[mixture.first_to_show(total)])]
        return [self._roll_of(branch) for branch in group]

    def _roll_of(self, branch: Branch) -> _Roll:
        results = results_of(_need_of(branch))
        self._count(results, _need_of(branch))
        return _Roll(results, branch.ways, lambda _: branch)

    def _count(self, results: RollResults, need: RollNeeded) -> None:
        self._results_known += len(results.results)
        self._budget.report(self._results_done, self._results_known)
        if self._results_known > _MOST_STEPS:
            too_many = LimitError(Finding("limit", Message("too-many-roll-results", limit=_MOST_STEPS)))
            raise too_many_single_dice() if need.each_die else too_many

    def _follow(self, branch: Branch, answer: Value) -> Branch:
        self._results_done += 1
        if self._budget.is_watched:
            self._budget.report(self._results_done, self._results_known)
        result = self._step(_position_of(branch), answer, self._stretch.ops)
        key: Hashable
        end: Leaving | Position | TrampelError = result
        if isinstance(result, TrampelError):
            key = result.findings
        elif result.need:
            key = ("waits", result.op_index, result.memory)
        else:
            key = end = Leaving(result.op_index, self._stretch.outputs(result.memory))
        merged = self._reached.get(key)
        if merged is None:
            merged = self._reached[key] = Branch(0, (*branch.answers, answer), end)
        return merged


def _position_of(branch: Branch) -> Position:
    assert isinstance(branch.end, Position)
    return branch.end


def _need_of(branch: Branch) -> RollNeeded:
    need = _position_of(branch).need
    assert isinstance(need, RollNeeded)
    return need


def _in_lowest_terms(branches: list[Branch]) -> list[Branch]:
    divisor = gcd(*(branch.ways for branch in branches))
    for branch in branches:
        branch.ways //= divisor
    return branches
