"""Finds the region after a roll: the ops that follow it for as long as its dice are live.

Results of the roll that leave the region at the same op with the same values are equivalent. What they come
to depends only on the few slots that the region reads, so `region_summaries.py` works it out once for each
set of their values.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import itemgetter

from ...dataflow.liveness import each_slot, slot_set
from ...model.charts import ActionNode
from ...model.declarations import FUEL
from ...model.memory import Snapshot
from ...running import ops
from ...running.machine import Position
from ...running.program import Program

#: A region consists of these ops. They touch only the slots that their access names, and wait only for dice.
_PLAIN_OPS = (ops.Pass, ops.Test, ops.SelectAnswer, ops.SelectCase, ops.Assign, ops.RollDice)


@dataclass(slots=True)
class RegionExit:
    """How a region is left: the op that is next, and the values that were written."""

    op_index: int
    outputs: Snapshot


class Region:
    """The ops after one roll that still work with its dice, and the slots that they read and write."""

    def __init__(self, program: Program, roll_index: int, stops_at_actions: bool) -> None:
        self.ops = _ops_after(program, roll_index, stops_at_actions)
        #: Whether no op works with the dice although they stay live, so that no two results are equivalent.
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
        outputs = [FUEL, FUEL, *sorted(written)]
        self.inputs: Callable[[Snapshot], Snapshot] = itemgetter(FUEL, FUEL, *each_slot(inputs))
        self.outputs: Callable[[Snapshot], Snapshot] = itemgetter(*outputs)
        self._overlay = _overlay(len(program.blank_memory), outputs)

    def what_outlasts_the_roll(self, position: Position) -> Hashable:
        """Returns the part of a position at one of the region's rolls that is still live after that roll."""
        return position.op_index, self._outlasting[position.op_index](position.memory)

    def left(self, start: Position, leaving: RegionExit) -> Position:
        """Returns the position of a run that entered the region at `start`, and left it by this exit."""
        memory = self._overlay(start.memory + leaving.outputs)
        return Position(leaving.op_index, memory, None, start.nodes_passed + 1)


def _overlay(slot_count: int, written: list[int]) -> Callable[[Snapshot], Snapshot]:
    """Returns a function that takes a memory followed by values for these slots, and puts them in place."""
    sources = list(range(slot_count))
    for source, slot in enumerate(written, slot_count):
        sources[slot] = source
    return itemgetter(*sources)


def _is_idle(program: Program, roll_index: int, region_ops: set[int]) -> bool:
    if not all(isinstance(program.ops[index], ops.Pass) for index in region_ops):
        return False
    dice = slot_set(program.accesses[roll_index].writes)
    return bool(program.live[program.ops[roll_index].targets[0]] & dice)


def _reader_of_what_outlasts(program: Program, roll_index: int) -> Callable[[Snapshot], Snapshot]:
    later = program.live[program.ops[roll_index].targets[0]] | program.state_slots
    slots = later & ~slot_set(program.accesses[roll_index].writes)
    return itemgetter(FUEL, FUEL, *each_slot(slots))


def _ops_after(program: Program, roll_index: int, stops_at_actions: bool) -> set[int]:
    found: set[int] = set()
    dice: int = slot_set(program.accesses[roll_index].writes)
    pending = list(program.ops[roll_index].targets)
    while pending:
        op = program.ops[pending.pop()]
        if stops_at_actions and _tells_players_something(op):
            continue
        # No region runs through the head of a loop, so each one ends.
        is_new = op.index not in found and op.index not in program.loop_heads
        if is_new and isinstance(op, _PLAIN_OPS) and program.live[op.index] & dice:
            found.add(op.index)
            pending += op.targets
            if isinstance(op, ops.RollDice):
                dice |= slot_set(program.accesses[op.index].writes)
    return found


def _tells_players_something(op: ops.Op) -> bool:
    """Whether the op enters an action, or has a text that shows a value."""
    is_an_action = op.opens_node and isinstance(op.place.node, ActionNode)
    return is_an_action or any(text.formulas for text in op.texts)
