"""A shortcut for rolls: most results of a roll come to the same, and do so again and again.

A stretch is the ops after a roll for as long as its dice are still read. Results that leave it at the same op
with the same values are equivalent. What they come to depends only on the few slots that the stretch reads,
so it is worked out once for each set of their values.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass
from math import gcd, lcm
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from .. import limits
from ..errors import TrampelError
from ..model.declarations import FUEL
from ..model.types import Value
from ..running import ops
from ..running.liveness import each_slot, slot_set
from ..running.machine import Position
from ..running.memory import Snapshot
from ..running.needs import RollNeeded
from ..running.program import Program
from .budget import Budget
from .roll_totals import too_many_results
from .rolls import RollResults, results_of
from .single_dice import too_many_single_dice

#: Where a step leads: a position, or the error that stopped it.
Result: TypeAlias = Position | TrampelError
#: Steps from a position with an answer, within a set of ops.
StepWithin = Callable[[Position, Value, Container[int]], Result]

#: These touch no slot but those that their access names, and wait for nothing but dice.
_PLAIN_OPS = (ops.Pass, ops.Test, ops.SelectAnswer, ops.SelectCase, ops.Assign, ops.RollDice)
_MOST_STEPS = 10 * limits.ROLL_RESULTS


class Stretch:
    def __init__(self, program: Program, roll_index: int) -> None:
        self.ops = _ops_after(program, roll_index)
        #: Nothing in it works with the dice, and they outlast it, so no two results are equivalent.
        self.is_idle = _is_idle(program, roll_index, self.ops)
        self._outlasting = {
            index: _reader_of_what_outlasts(program, index)
            for index in (roll_index, *self.ops)
            if isinstance(program.ops[index], ops.RollDice)
        }
        written = set(program.accesses[roll_index].writes)
        read = set()
        for index in self.ops:
            written |= program.accesses[index].writes
            read |= program.accesses[index].reads
        # A slot that is written on some ways only keeps its old value on the others, so it is an input too.
        inputs = slot_set(read | written) & (program.live[roll_index] | program.state_slots)
        # The fuel is 0 at every pause. With it, each getter has two slots or more, and so gives a tuple.
        self._written = [FUEL, FUEL, *sorted(written)]
        self.inputs: Callable[[Snapshot], Snapshot] = itemgetter(FUEL, FUEL, *each_slot(inputs))
        self.outputs: Callable[[Snapshot], Snapshot] = itemgetter(*self._written)

    def what_outlasts_the_roll(self, position: Position) -> Hashable:
        """Of a position that waits for one of the stretch's rolls."""
        return position.op_index, self._outlasting[position.op_index](position.memory)

    def with_outputs(self, memory: Snapshot, outputs: Snapshot) -> Snapshot:
        changed = list(memory)
        for slot, value in zip(self._written, outputs, strict=True):
            changed[slot] = value
        return tuple(changed)


def _is_idle(program: Program, roll_index: int, stretch_ops: set[int]) -> bool:
    if not all(isinstance(program.ops[index], ops.Pass) for index in stretch_ops):
        return False
    dice = slot_set(program.accesses[roll_index].writes)
    return bool(program.live[program.ops[roll_index].targets[0]] & dice)


def _reader_of_what_outlasts(program: Program, roll_index: int) -> Callable[[Snapshot], Snapshot]:
    later = program.live[program.ops[roll_index].targets[0]] | program.state_slots
    slots = later & ~slot_set(program.accesses[roll_index].writes)
    return itemgetter(FUEL, FUEL, *each_slot(slots))


def _ops_after(program: Program, roll_index: int) -> set[int]:
    found: set[int] = set()
    dice: int = slot_set(program.accesses[roll_index].writes)
    pending = list(program.ops[roll_index].targets)
    while pending:
        op = program.ops[pending.pop()]
        # No stretch runs through the head of a loop, so each one ends.
        is_new = op.index not in found and op.index not in program.loop_heads
        if is_new and isinstance(op, _PLAIN_OPS) and program.live[op.index] & dice:
            found.add(op.index)
            pending += op.targets
            if isinstance(op, ops.RollDice):
                dice |= slot_set(program.accesses[op.index].writes)
    return found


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
        rolls = [self._results_of(branch) for branch in waiting]
        # All counts are brought to one denominator, also where branches roll different dice or none.
        denominator = lcm(*[roll.ways for roll in rolls])
        for branch in self._reached.values():
            branch.ways *= denominator
        # Where branches differ only in which dice they roll, the same result leads to the same.
        known: dict[Hashable, dict[Value, Branch]] = {}
        for branch, (results, all_ways) in zip(waiting, rolls, strict=True):
            position = branch.end
            assert isinstance(position, Position)
            joined = known.setdefault(self._stretch.what_outlasts_the_roll(position), {})
            scale = branch.ways * denominator // all_ways
            for answer, ways in results:
                merged = joined.get(answer)
                if merged is None:
                    merged = joined[answer] = self._follow(branch, position, answer)
                merged.ways += ways * scale
        return list(joined.values())

    def _results_of(self, branch: Branch) -> RollResults:
        need = _need_of(branch)
        self._budget.report(self._results_done, self._results_known)
        results = results_of(need)
        self._results_known += len(results.results)
        if self._results_known > _MOST_STEPS:
            raise too_many_single_dice() if need.each_die else too_many_results()
        return results

    def _follow(self, branch: Branch, position: Position, answer: Value) -> Branch:
        self._results_done += 1
        self._budget.report(self._results_done, self._results_known)
        result = self._step(position, answer, self._stretch.ops)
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


def _need_of(branch: Branch) -> RollNeeded:
    assert isinstance(branch.end, Position)
    assert isinstance(branch.end.need, RollNeeded)
    return branch.end.need


def _in_lowest_terms(branches: list[Branch]) -> list[Branch]:
    divisor = gcd(*(branch.ways for branch in branches))
    for branch in branches:
        branch.ways //= divisor
    return branches
