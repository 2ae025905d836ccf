"""Finds the fields of records that are live after a draw. A field that nothing reads tells no records apart.

A player who picks is still offered each record, so this holds only where no pick of records lies ahead.
"""

from __future__ import annotations

from collections.abc import Container, Hashable

from ...dataflow.liveness import each_slot
from ...dataflow.observability import Observability
from ...dataflow.symmetry import Groups
from ...model.declarations import ROSTER, ROWS, RecordList
from ...model.memory import Record, Snapshot
from ...running import ops
from ...running.program import Program

#: For each list, the columns of its rows that will be read.
Columns = dict[RecordList, list[int]]


def live_columns(program: Program, observability: Observability, lot: ops.BasePick) -> Columns | None:
    """Returns the columns that are read from this draw on, or None if more than fields is observable."""
    observables = observability.after_pick(lot.index)
    if observables.record_vars or observables.ordered or observables.ids or observables.start:
        return None
    ahead = program.ops_from(lot.index)
    if any(_shows_records_to_a_player(op, program, observability) for op in ahead):
        return None
    formulas = [formula for op in ahead for formula in observability.accesses[op.index].formulas]
    names = {field.name for formula in formulas for field in formula.effects.fields}
    return {
        record_list: [column for name, column in record_list.columns.items() if name in names]
        for record_list in program.record_lists.by_slot.values()
    }


def _shows_records_to_a_player(op: ops.Op, program: Program, observability: Observability) -> bool:
    """Whether the op offers records, or names them in a request, which best play may quote."""
    is_a_pick = isinstance(op, ops.BasePick) and op.step.by is not None
    if not is_a_pick and not isinstance(op, ops.Decide):
        return False
    if isinstance(op, ops.BasePick) and op.of_records:
        return True
    slots_with_records = {*program.record_lists.by_slot, *each_slot(observability.record_vars)}
    return not slots_with_records.isdisjoint(observability.accesses[op.index].shows)


def merged_groups(groups: Groups, memory: Snapshot, columns: Columns, in_play: Container[Record]) -> Groups:
    """Joins the groups of alike records that agree in where they are, and in these columns."""
    merged: dict[Hashable, tuple[Record, ...]] = {}
    for group in groups:
        record = group[0]
        record_list = memory[ROSTER].lists[record]
        row = memory[ROWS][record]
        seen = (record_list, record in in_play, *[row[column] for column in columns[record_list]])
        merged[seen] = merged.get(seen, ()) + group
    return tuple(merged.values())
