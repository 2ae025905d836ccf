"""Reduces a draw of records without replacement to the results that can be told apart later."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...dataflow.observability import Observability
from ...dataflow.symmetry import Groups
from ...errors import LimitError
from ...faults import FAULTS
from ...findings import Finding
from ...messages import Message
from ...model.declarations import ROWS
from ...model.expressions import Present, ReadVariable
from ...model.memory import Memory, Record, working_copy
from ...running import ops
from ...running.context import RunContext
from ...running.machine import Position
from ...running.needs import PickNeeded
from ...running.program import Program
from ..budget import Budget
from .aggregates import Aggregate, aggregates_after
from .combinations import Combination, combinations, combinations_by_sum, count_of_combinations
from .live_fields import Columns, live_columns, merged_groups


class _LiveData(NamedTuple):
    """What will be read of records after a draw. A part is None where its reduction does not hold."""

    columns: Columns | None
    aggregates: list[Aggregate] | None


_live_data: WeakKeyDictionary[Observability, dict[int, _LiveData]] = WeakKeyDictionary()


class Draw:
    """A position that waits for a record to be drawn by lot."""

    def __init__(
        self,
        context: RunContext,
        position: Position,
        need: PickNeeded,
        op: ops.BasePick,
        lookahead_context: Callable[[ops.Op], RunContext],
    ) -> None:
        """`lookahead_context` gives the context in which to work out beforehand what an op would read."""
        self._lookahead_context = lookahead_context
        self._record_lists = context.program.record_lists
        self._context = context
        self._memory = position.memory
        self._need = need
        self._op = op
        self._has_links = context.symmetry.has_links(position.memory)
        self._live = _live_data_after(context.program, context.observability, op)

    def groups_by_live_fields(self) -> Groups | None:
        """Returns the records on offer, grouped by their live fields, or None if more than those is
        observable.
        """
        if self._has_links or self._live.columns is None:
            return None
        in_play = set(self._record_lists.members(self._memory))
        return merged_groups(self._need.groups, self._memory, self._live.columns, in_play)

    def overfills_its_destination(self) -> bool:
        """Whether the run is sure to fail before the last of these draws, whatever is drawn."""
        op = self._op
        if not isinstance(op, ops.TakeOne) or not op.destination or not _draws_from_a_whole_list(op):
            return False
        most = op.destination.declaration.max
        return most is not None and len(self._memory[op.destination.slot] or ()) + self._size(op) > most

    def _size(self, op: ops.TakeOne) -> int:
        return min(op.still_to_take(self._memory), len(self._need.options))

    def combinations(self, budget: Budget) -> Iterable[Combination] | None:
        """Returns the combinations that can be drawn, or None if the records must be drawn one by one.

        Combinations do if several records are drawn, each has one chance, and nothing can observe their
        order.
        """
        op = self._op
        if not isinstance(op, ops.TakeOne) or not _draws_from_a_whole_list(op):
            return None
        size = self._size(op)
        has_repeats = sum(map(len, self._need.groups)) > len(self._need.options)
        if size < 2 or has_repeats or not self._groups_outlast_draws():
            return None
        groups = self.groups_by_live_fields() or self._need.groups
        most = budget.records // len(self._memory[ROWS])
        if by_share := self._by_share(op, groups, size, budget):
            by_sum = combinations_by_sum(by_share, size, budget)
            return by_sum if len(by_sum) <= most else None
        count = count_of_combinations(groups, size, budget.transitions)
        if count > budget.transitions:
            raise LimitError(Finding.at("limit", op.place.span, Message("too-many-hands")))
        return combinations(groups, size) if count <= most else None

    def _groups_outlast_draws(self) -> bool:
        need = self._need
        observables = self._context.observability.after_pick(self._op.index)
        if (
            observables.ordered
            or observables.ids
            or observables.start
            or self._has_links
            or not need.is_asked_in_a_game
        ):
            return False
        if observables == self._context.program.observables[self._op.index]:
            return True
        return self._op.alike(self._memory, self._context, need.options, observables) == need.groups

    def _by_share(
        self, op: ops.TakeOne, groups: Groups, size: int, budget: Budget
    ) -> dict[int, tuple[Record, ...]] | None:
        """Groups the records by what drawing one adds to aggregates. Returns None if that is no help."""
        # From two groups, each combination has a sum of its own.
        if self._live.aggregates is None or len(groups) <= 2:
            return None
        try:
            before = self._aggregates_of(working_copy(self._memory))
            changes = [self._changes(op, group[0], before) for group in budget.reporting_on(groups)]
        except FAULTS:
            return None
        by_share: dict[int, tuple[Record, ...]] = {}
        for group, share in zip(groups, _as_single_numbers(changes, size), strict=True):
            by_share[share] = by_share.get(share, ()) + group
        return by_share

    def _changes(self, op: ops.TakeOne, record: Record, before: Sequence[int]) -> list[int]:
        memory = working_copy(self._memory)
        op.take(memory, (record,))
        return [now - then for now, then in zip(self._aggregates_of(memory), before, strict=True)]

    def _aggregates_of(self, memory: Memory) -> list[int]:
        return [
            evaluator.evaluate(memory, self._lookahead_context(reader))
            for evaluator, reader in self._live.aggregates or ()
        ]


def _live_data_after(program: Program, observability: Observability, op: ops.BasePick) -> _LiveData:
    known = _live_data.setdefault(observability, {})
    if op.index not in known:
        columns = live_columns(program, observability, op)
        aggregates = None
        if columns is not None and isinstance(op, ops.TakeOne):
            aggregates = aggregates_after(program, observability, op)
        known[op.index] = _LiveData(columns, aggregates)
    return known[op.index]


def _draws_from_a_whole_list(op: ops.TakeOne) -> bool:
    """Whether nothing but the draws themselves changes what is on offer, and when they stop."""
    items = op.step.items.expression
    if isinstance(items, Present):
        items = items.value
    return isinstance(items, ReadVariable) and op.takes_a_fixed_number and not op.step.priorities


def _as_single_numbers(rows: Sequence[Sequence[int]], size: int) -> list[int]:
    """Packs each row into the digits of one number, in a base so large that no sum of `size` carries."""
    base = 2 * size * max((abs(digit) for row in rows for digit in row), default=0) + 1
    return [sum(digit * base**place for place, digit in enumerate(row)) for row in rows]
