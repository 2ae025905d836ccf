"""The lists of records in a memory: which records they hold, and what removing one does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..model.declarations import ROWS, Table
from ..model.rules import Rules
from ..model.types import Value
from .memory import Memory, Record, Row


class Tables:
    def __init__(self, rules: Rules) -> None:
        self.by_slot = {rules.state[name].slot: table for name, table in rules.tables.items()}

    def members(self, memory: Sequence[Value]) -> list[Record]:
        """The records that have not been removed."""
        records: list[Record] = []
        for slot in self.by_slot:
            records += memory[slot] or ()
        return records

    def remove(self, memory: Memory, records: Iterable[Record]) -> None:
        """Takes records out of their lists. Optional references to them become none."""
        removed = set(records)
        for slot, table in self.by_slot.items():
            if memory[slot]:
                memory[slot] = tuple([record for record in memory[slot] if record not in removed])
                _clear_references(memory, memory[slot], table, removed)


def _clear_references(memory: Memory, records: Sequence[Record], table: Table, removed: set[Record]) -> None:
    for column, field in table.references.items():
        rows = memory[ROWS]
        bereft = [record for record in records if rows[record][column] in removed]
        if bereft and field.type.optional:
            memory[ROWS] = with_cells(rows, column, dict.fromkeys(bereft))


def with_cell(row: Row, column: int, value: Value) -> Row:
    return (*row[:column], value, *row[column + 1 :])


def with_cells(rows: Sequence[Row], column: int, values: dict[Record, Value]) -> tuple[Row, ...]:
    """The rows, with new values in one column."""
    changed = list(rows)
    for record, value in values.items():
        changed[record] = with_cell(rows[record], column, value)
    return tuple(changed)
