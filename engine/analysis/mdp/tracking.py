"""Notes what the steps read, so that the odds of similar states or settings can share region summaries."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

from ...model.formulas import Formula
from ...model.memory import Memory
from ...running import ops
from ...running.constants import ReadSet
from ...running.context import RunContext
from ...running.dependencies import Dependencies, dependencies_of
from ...running.machine import Position
from ..budget import Budget
from .region_summaries import RegionSummary, summarise
from .regions import Region
from .successors import SuccessorGenerator

_MOST_CACHED = 10_000


class _TrackedSummary(NamedTuple):
    """A region summary, with all that was read and each exit that was taken to work it out."""

    summary: RegionSummary
    reads: ReadSet
    exits: set[tuple[ops.Op, int]]


#: The region summaries of one program. A later analysis reuses those whose constants have not changed.
SummaryCache: TypeAlias = dict[Hashable, _TrackedSummary]


class TrackingGenerator(SuccessorGenerator):
    """A successor generator that also records which settings and rulings the steps rely on."""

    def __init__(self, context: RunContext, budget: Budget, cache: SummaryCache | None = None) -> None:
        self._untracked = context
        self._cache = cache
        self._reads = ReadSet(context.constants)
        self._exits: set[tuple[ops.Op, int]] = set()
        #: The context in which a reduction looks ahead for each op. It counts only if a run comes to that op.
        self._lookaheads: dict[ops.Op, RunContext] = {}
        rules = context.program.rules
        needs_exits = bool(rules.rulings or (rules.settings and rules.record_lists))
        super().__init__(context.tracked(self._reads), self._note_exit if needs_exits else None, budget)

    def _lookahead_context(self, reader: ops.Op) -> RunContext:
        if reader not in self._lookaheads:
            self._lookaheads[reader] = self._untracked.tracked(ReadSet(self._untracked.constants))
        return self._lookaheads[reader]

    def _note_exit(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        self._exits.add((op, exit_index))

    def dependencies(self, shown: Iterable[Formula]) -> Dependencies:
        """Returns what the odds rest on. `shown` are the measures, and the formulas in the texts of ends."""
        self._reads.add_formulas(shown)
        for op in self._lookaheads.keys() & {op for op, _ in self._exits}:
            if reads := self._lookaheads[op].reads:
                self._reads.update(reads)
        rulings = [id for op, exit_index in self._exits for id in op.rulings(exit_index)]
        return dependencies_of(self._untracked, self._reads, rulings, self.program.rules.checks)

    def _summarise(self, key: Hashable, region: Region, position: Position) -> RegionSummary:
        if self._cache is None or len(self._cache) > _MOST_CACHED:
            return super()._summarise(key, region, position)
        # Beside the constants, the players are all that a region can read of its context.
        key = (key, self._untracked.players)
        cached = self._cache.get(key)
        if cached is None or not cached.reads.holds_for(self._untracked.constants):
            alone = TrackingGenerator(self._untracked, self._budget)
            summary = summarise(region, position, alone.after, self._budget)
            cached = self._cache[key] = _TrackedSummary(summary, alone._reads, alone._exits)
        self._reads.update(cached.reads)
        self._exits |= cached.exits
        return cached.summary
