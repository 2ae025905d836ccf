"""Moves that also note which settings and rulings the steps rely on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

from ...model.formulas import Formula
from ...running import ops
from ...running.context import NotingConstants, RunConstants
from ...running.dependencies import Reliance, note_as_read, reliance
from ...running.machine import Position
from ...running.memory import Memory
from ..budget import Budget
from .region_summaries import Crossing, cross
from .regions import Stretch
from .successors import Mover


class _NotedCrossing(NamedTuple):
    crossing: Crossing
    read: NotingConstants
    passed: set[tuple[ops.Op, int]]


#: Of one program. A later analysis can use those for which it has the same constants.
KnownCrossings: TypeAlias = dict[Hashable, _NotedCrossing]

_MOST_KNOWN = 10_000


class NotingMover(Mover):
    def __init__(self, constants: RunConstants, budget: Budget, known: KnownCrossings | None = None) -> None:
        self._source = constants
        self._known = known
        self._read = NotingConstants(constants)
        self._passed: set[tuple[ops.Op, int]] = set()
        #: What a shortcut has read on behalf of each op. It counts only if a run comes to that op.
        self._read_ahead: dict[ops.Op, NotingConstants] = {}
        rules = constants.program.rules
        needs_ops = bool(rules.rulings or (rules.settings and rules.record_lists))
        super().__init__(constants.program, self._read, self._note if needs_ops else None, budget)

    def _constants_ahead(self, reader: ops.Op) -> NotingConstants:
        return self._read_ahead.setdefault(reader, NotingConstants(self._source))

    def _note(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        self._passed.add((op, exit_index))

    def reliance(self, shown: Iterable[Formula]) -> Reliance:
        """`shown` are the formulas whose values the odds give: measures, and those in the texts of ends."""
        note_as_read(shown, self._read)
        for op in self._read_ahead.keys() & {op for op, _ in self._passed}:
            self._read_ahead[op].read_again_from(self._read)
        rulings = [id for op, exit_index in self._passed for id in op.rulings(exit_index)]
        return reliance(self.program.rules, self._read, rulings)

    def _new_crossing(self, key: Hashable, stretch: Stretch, position: Position) -> Crossing:
        if self._known is None or len(self._known) > _MOST_KNOWN:
            return super()._new_crossing(key, stretch, position)
        noted = self._known.get(key)
        if noted is None or not noted.read.holds_for(self._source):
            alone = NotingMover(self._source, self._budget)
            crossing = cross(stretch, position, alone.after, self._budget)
            noted = self._known[key] = _NotedCrossing(crossing, alone._read, alone._passed)
        noted.read.read_again_from(self._read)
        self._passed |= noted.passed
        return noted.crossing
