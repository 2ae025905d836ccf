"""Summarises a region: the distribution of its exits over all results of the rolls in it."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass
from math import gcd, lcm
from typing import TypeAlias

from ... import limits
from ...dice.distributions import RollResults, results_of
from ...dice.multisets import too_many_single_dice
from ...errors import LimitError, TrampelError
from ...findings import Finding
from ...messages import Message
from ...model.types import Value
from ...running.machine import Position
from ...running.needs import RollNeeded
from ..budget import Budget
from .regions import Region, RegionExit

#: The result of a step: a position, or the error that stopped it.
StepResult: TypeAlias = Position | TrampelError
#: A function that steps from a position with an answer, within a set of ops.
StepWithin = Callable[[Position, Value, Container[int]], StepResult]

_MOST_STEPS = 10 * limits.ROLL_RESULTS


@dataclass(eq=False, slots=True)
class Branch:
    """All sequences of rolls that leave the region by the same exit."""

    ways: int
    #: The answers of the first such sequence.
    answers: tuple[Value, ...]
    end: RegionExit | TrampelError


@dataclass(eq=False, slots=True)
class _OpenBranch:
    """The sequences of rolls that wait for the region's next roll in the same position."""

    ways: int
    answers: tuple[Value, ...]
    position: Position
    need: RollNeeded


@dataclass(frozen=True)
class RegionSummary:
    """The exits of a region with their weights, for one set of values of its inputs."""

    branches: list[Branch]
    #: For each result of the first roll, a value that is equal where results are equivalent.
    classes: list[Hashable]


def summarise(region: Region, start: Position, step: StepWithin, budget: Budget) -> RegionSummary:
    return _Summariser(region, step, budget).summarise(start)


class _Summariser:
    """Works out a summary one roll deep at a time, and merges equal branches after each roll."""

    def __init__(self, region: Region, step: StepWithin, budget: Budget) -> None:
        self._region = region
        self._step = step
        self._budget = budget
        self._is_watched = budget.is_watched
        self._open: dict[Hashable, _OpenBranch] = {}
        self._closed: dict[Hashable, Branch] = {}
        self._results_done = 0
        self._results_known = 0

    def summarise(self, start: Position) -> RegionSummary:
        assert isinstance(start.need, RollNeeded)
        first = _OpenBranch(1, (), start, start.need)
        classes: list[Hashable] = []
        for answer, ways in self._results_of(start.need).results:
            merged = self._follow(first, answer)
            merged.ways += ways
            classes.append(merged)
        while self._open:
            self._roll_again()
        return RegionSummary(_in_lowest_terms(list(self._closed.values())), classes)

    def _roll_again(self) -> None:
        # Where branches differ only in which dice they roll, the same result leads to the same.
        groups: dict[Hashable, list[_OpenBranch]] = {}
        for branch in self._open.values():
            groups.setdefault(self._region.what_outlasts_the_roll(branch.position), []).append(branch)
        self._open = {}
        rolls = [[(branch, self._results_of(branch.need)) for branch in group] for group in groups.values()]
        # All counts are brought to one denominator, also where branches roll different dice or none.
        denominator = lcm(*[results.ways for of_group in rolls for _, results in of_group])
        for closed in self._closed.values():
            closed.ways *= denominator
        for of_group in rolls:
            self._follow_group(of_group, denominator)

    def _results_of(self, need: RollNeeded) -> RollResults:
        results = results_of(need.throw, need.each_die)
        self._results_known += len(results.results)
        self._budget.report(self._results_done, self._results_known)
        if self._results_known > _MOST_STEPS:
            too_many = LimitError(Finding("limit", Message("too-many-roll-results", limit=_MOST_STEPS)))
            raise too_many_single_dice() if need.each_die else too_many
        return results

    def _follow_group(self, rolls: list[tuple[_OpenBranch, RollResults]], denominator: int) -> None:
        joined: dict[Value, Branch | _OpenBranch] = {}
        for branch, (results, all_ways) in rolls:
            scale = branch.ways * denominator // all_ways
            for answer, ways in results:
                merged = joined.get(answer)
                if merged is None:
                    merged = joined[answer] = self._follow(branch, answer)
                merged.ways += ways * scale

    def _follow(self, branch: _OpenBranch, answer: Value) -> Branch | _OpenBranch:
        """Returns the branch that this result joins, which may be a new one."""
        if self._is_watched:
            self._results_done += 1
            self._budget.report(self._results_done, self._results_known)
        result = self._step(branch.position, answer, self._region.ops)
        if isinstance(result, TrampelError):
            return self._closed.setdefault(result.findings, Branch(0, (*branch.answers, answer), result))
        op_index, memory, need, _ = result
        if need:
            assert isinstance(need, RollNeeded)
            longer = _OpenBranch(0, (*branch.answers, answer), result, need)
            return self._open.setdefault((op_index, memory), longer)
        key = (op_index, self._region.outputs(memory))
        merged = self._closed.get(key)
        if merged is None:
            merged = self._closed[key] = Branch(0, (*branch.answers, answer), RegionExit(*key))
        return merged


def _in_lowest_terms(branches: list[Branch]) -> list[Branch]:
    divisor = gcd(*(branch.ways for branch in branches))
    for branch in branches:
        branch.ways //= divisor
    return branches
