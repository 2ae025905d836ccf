"""The step function. Runs, undo, replay, odds, exploration and the web page all go through it."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from ... import limits
from ...errors import LimitError, RunError, TrampelError
from ...findings import Finding
from ..expressions.runtime import FAULTS, FUEL, OUTCOME, Constants, Fault, Memory, fault_of
from .ops import Need, Op
from .program import Program

#: Told of each op that has run, the exit that it took, and the memory afterwards.
Watch = Callable[[Op, int, Memory], object]
_FIRST_LOOP_CHECK = 64


class Position(NamedTuple):
    """A paused run, as a value."""

    at: int
    memory: tuple[Any, ...]
    need: Need | None = None
    #: How many boxes the run has passed.
    boxes: int = 0

    @property
    def outcome(self) -> str | None:
        """Only meaningful once nothing is needed."""
        outcome: str | None = self.memory[OUTCOME]
        return outcome


def step(
    program: Program,
    k: Constants,
    position: Position,
    answer: Any = None,
    watch: Watch | None = None,
    within: Container[int] | None = None,
) -> Position:
    """Takes the answer that `position` needs, if any, and runs to the next request or the end.

    With `within` it also stops, needing nothing, before the first op outside that set.
    """
    at, memory, need, boxes = position
    code, m = program.code, list(memory)
    op = code[at]
    # Brent's method: a run that is back at a marked op with the marked memory will go round for ever.
    next_mark, mark, marked = boxes + _FIRST_LOOP_CHECK, -1, m
    try:
        way = op.run(m, k) if need is None else op.resume(m, k, answer)
        while type(way) is int:
            if watch:
                watch(op, way, m)
            at = op.exits[way]
            op = code[at]
            if within is not None and at not in within:
                way = None
                break
            if op.opens_box:
                boxes += 1
                if at == mark and m[FUEL + 1 :] == marked:
                    raise Fault("endless-loop", "the run goes round this loop for ever, as nothing changes")
                if boxes > limits.STEPS:
                    raise Fault("limit", f"the run has not ended after {limits.STEPS:,} steps")
                if boxes == next_mark:
                    next_mark, mark, marked = 2 * boxes - position.boxes, at, m[FUEL + 1 :]
            way = op.run(m, k)
    except FAULTS as error:
        raise failure(op, fault_of(error)) from None
    m[FUEL] = 0
    for slot in program.dead[at]:
        m[slot] = None
    return Position(at, tuple(m), way, boxes)  # type: ignore[arg-type]


def failure(op: Op, fault: Fault) -> TrampelError:
    number = f" (step {op.node.number})" if op.node.number else ""
    finding = Finding.at(fault.id, op.span, f"at the node '{op.node.id}'{number}: {fault}")
    return LimitError(finding) if fault.id == "limit" else RunError(finding)
