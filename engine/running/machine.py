"""The step function. Runs, undo, replay, every analysis and the web page all go through it."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import NamedTuple

from .. import limits
from ..errors import LimitError, RunError, TrampelError
from ..faults import FAULTS, Fault, as_fault
from ..findings import Finding
from ..messages import Message
from ..model.declarations import FUEL, OUTCOME
from ..model.memory import Memory, Snapshot
from ..model.types import Value
from .context import RunContext
from .needs import Need
from .ops import Op
from .program import Program

#: A callback that is told of each op that has run, the exit that it took, and the memory afterwards.
Watch = Callable[[Op, int, Memory], object]

#: After this many nodes without a request, a run is first checked for an endless loop.
_FIRST_LOOP_CHECK = 64
#: This makes a named tuple in half the time of its own constructor.
_new_tuple = tuple.__new__


class Position(NamedTuple):
    """A paused or ended run, as an immutable value."""

    op_index: int
    memory: Snapshot
    need: Need | None = None
    nodes_passed: int = 0

    @property
    def outcome(self) -> str:
        """The outcome of the run, which means something only once the run has ended."""
        outcome: str = self.memory[OUTCOME]
        return outcome


def step(
    program: Program,
    context: RunContext,
    position: Position,
    answer: Value = None,
    watch: Watch | None = None,
    within: Container[int] | None = None,
) -> Position:
    """Takes the answer that `position` needs, if any, and runs to the next request or the end.

    With `within` it also stops, needing nothing, before the first op outside that set.
    """
    index, snapshot, need, nodes_passed = position
    memory = list(snapshot)
    dispatch_table = program.dispatch_table
    op, run, targets, opens_node = dispatch_table[index]
    guard = None
    next_check = nodes_passed + _FIRST_LOOP_CHECK
    if next_check > limits.STEPS:
        next_check = limits.STEPS
    try:
        result = run(memory, context) if need is None else op.resume(memory, answer)
        while isinstance(result, int):
            if watch:
                watch(op, result, memory)
            index = targets[result]
            op, run, targets, opens_node = dispatch_table[index]
            if within is not None and index not in within:
                result = None
                break
            if opens_node:
                nodes_passed += 1
                if nodes_passed >= next_check:
                    guard = guard or _LoopGuard()
                    guard.check(index, memory, nodes_passed)
            result = run(memory, context)
    except FAULTS as error:
        raise _failure(op, as_fault(error)) from None
    memory[FUEL] = 0
    for slot in program.dead_slots[index]:
        memory[slot] = None
    return _new_tuple(Position, (index, tuple(memory), result, nodes_passed))


class _LoopGuard:
    """Detects an endless loop by Brent's method: the run is back at a marked op with the marked memory.

    The mark is moved on at ever longer intervals, so that it comes to lie inside any loop.
    """

    def __init__(self) -> None:
        self._marked_index: int | None = None
        self._marked_memory: Memory = []
        self._checks = 0
        self._next_mark = 1

    def check(self, index: int, memory: Memory, nodes_passed: int) -> None:
        if index == self._marked_index and memory[FUEL + 1 :] == self._marked_memory:
            raise Fault("endless-loop", Message("endless-loop"))
        if nodes_passed > limits.STEPS:
            raise Fault("limit", Message("too-many-steps", limit=limits.STEPS))
        self._checks += 1
        if self._checks == self._next_mark:
            self._next_mark *= 2
            self._marked_index = index
            self._marked_memory = memory[FUEL + 1 :]


def _failure(op: Op, fault: Fault) -> TrampelError:
    node = op.place.node
    if node.number:
        message = Message("at-numbered-node", node=node.id, number=node.number, cause=fault.cause)
    else:
        message = Message("at-node", node=node.id, cause=fault.cause)
    finding = Finding.at(fault.id, op.place.span, message)
    if fault.id == "limit":
        return LimitError(finding)
    return RunError(finding)
