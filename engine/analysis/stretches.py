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
from .rolls import results_of, too_many_results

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

    def with_outputs(self, memory: Snapshot, outputs: Snapshot) -> Snapshot:
        changed = list(memory)
        for slot, value in zip(self._written, outputs, strict=True):
            changed[slot] = value
        return tuple(changed)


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


@dataclass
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


def cross(stretch: Stretch, start: Position, step: StepWithin) -> Crossing:
    """Goes one roll deep at a time, and merges the branches that have come to the same after each."""
    reached: dict[Hashable, Branch] = {}
    waiting = [Branch(1, (), start)]
    classes: list[Hashable] = []
    steps_taken = 0
    while waiting:
        # All counts are brought to one denominator, also where branches roll different dice or none.
        rolls = [results_of(_need_of(branch)) for branch in waiting]
        denominator = lcm(*(roll.ways for roll in rolls))
        for branch in reached.values():
            branch.ways *= denominator
        for branch, (results, all_ways) in zip(waiting, rolls, strict=True):
            position = branch.end
            assert isinstance(position, Position)
            steps_taken += len(results)
            if steps_taken > _MOST_STEPS:
                raise too_many_results()
            scale = branch.ways * denominator // all_ways
            for answer, ways in results:
                result = step(position, answer, stretch.ops)
                key = _key_of(stretch, result)
                merged = reached.get(key)
                if merged is None:
                    merged = reached[key] = Branch(0, (*branch.answers, answer), _end_of(stretch, result))
                merged.ways += ways * scale
                if position is start:
                    classes.append(key)
        unfinished = [key for key, branch in reached.items() if isinstance(branch.end, Position)]
        waiting = [reached.pop(key) for key in unfinished]
    return Crossing(_in_lowest_terms(list(reached.values())), classes)


def _need_of(branch: Branch) -> RollNeeded:
    assert isinstance(branch.end, Position)
    assert isinstance(branch.end.need, RollNeeded)
    return branch.end.need


def _key_of(stretch: Stretch, result: Result) -> Hashable:
    """It is equal for equivalent results."""
    if isinstance(result, TrampelError):
        return result.findings
    if result.need:
        return "waits", result.op_index, result.memory
    return "leaves", result.op_index, stretch.outputs(result.memory)


def _end_of(stretch: Stretch, result: Result) -> Leaving | Position | TrampelError:
    if isinstance(result, TrampelError) or result.need:
        return result
    return Leaving(result.op_index, stretch.outputs(result.memory))


def _in_lowest_terms(branches: list[Branch]) -> list[Branch]:
    divisor = gcd(*(branch.ways for branch in branches))
    for branch in branches:
        branch.ways //= divisor
    return branches
