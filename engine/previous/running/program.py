"""A compiled flow, and what can be known about it without running it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..expressions.runtime import FUEL, ORDER, OUTCOME, ROWS
from ..expressions.types import Type
from ..model import Rules
from .list_ops import Choose
from .ops import Halt, Op
from .records import Tables


def bits(slots: int) -> Iterator[int]:
    while slots:
        lowest = slots & -slots
        yield lowest.bit_length() - 1
        slots ^= lowest


class Program:
    def __init__(
        self,
        rules: Rules,
        code: Sequence[Op],
        start: int,
        types: Mapping[int, Type],
        tables: Tables,
        interview: bool,
    ) -> None:
        self.rules, self.code, self.start, self.tables, self.interview = rules, code, start, tables, interview
        #: For each op, the slots whose values may still be read from there on.
        self.live = _liveness(code, [op.reads | op.shows for op in code])
        self.state_slots = sum(1 << variable.at for variable in rules.state.values()) | 1 << ROWS
        self.working_slots = sum(1 << slot for slot in types) & ~self.state_slots & ~ORDER | 1 << OUTCOME
        #: The working slots that hold records or lists of them.
        self.record_slots = (
            sum(1 << slot for slot, type in types.items() if type.holds_records) & self.working_slots
        )
        self.blank: list[Any] = [None] * (max(types) + 1)
        self.blank[FUEL], self.blank[ROWS] = 0, ()
        for slot, declaration in rules.chart.vars.values():
            self.blank[slot] = declaration.default
        #: The working slots that keep their values to the end.
        self.kept = next(op.reads | op.shows for op in code if isinstance(op, Halt))
        self.dead = _Dead(self)
        picks = [op for op in code if isinstance(op, Choose)]
        deciding = _liveness(code, [op.reads for op in code]) if picks else []
        for op in picks:
            held = self.record_slots & ~op.writes
            op.holders = list(bits(deciding[op.exits[0]] & held))
            op.has_onlookers = bool((self.live[op.exits[0]] ^ deciding[op.exits[0]]) & held)


class _Dead(dict[int, tuple[int, ...]]):
    """For an op, the working slots that nothing will read again. Clearing them makes like runs equal."""

    def __init__(self, program: Program) -> None:
        self.working, self.live = program.working_slots, program.live

    def __missing__(self, at: int) -> tuple[int, ...]:
        self[at] = tuple(bits(self.working & ~self.live[at]))
        return self[at]


def _liveness(code: Sequence[Op], reads: Sequence[int]) -> list[int]:
    sources: list[list[int]] = [[] for _ in code]
    for op in code:
        for target in op.exits:
            sources[target].append(op.at)
    live, pending = [0] * len(code), dict.fromkeys(range(len(code)))
    while pending:
        op, later = code[pending.popitem()[0]], 0
        for target in op.exits:
            later |= live[target]
        needed = reads[op.at] | later & ~op.writes
        if needed != live[op.at]:
            live[op.at] = needed
            pending.update(dict.fromkeys(sources[op.at]))
    return live
