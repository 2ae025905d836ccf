"""Operations on the lists of records in a memory: adding, moving, removing and changing records."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..model.declarations import ROSTER, ROWS, RecordList
from ..model.memory import Memory, Record, Row
from ..model.rules import Rules
from ..model.types import Value
from .storing import check_not_too_long


class RecordLists:
    """The state's lists of records, by their slots."""

    def __init__(self, rules: Rules) -> None:
        self.by_slot = {
            rules.state[name].slot: record_list for name, record_list in rules.record_lists.items()
        }

    def members(self, memory: Sequence[Value]) -> list[Record]:
        """Returns the records that have not been removed."""
        records: list[Record] = []
        for slot in self.by_slot:
            records += memory[slot] or ()
        return records

    def remove(self, memory: Memory, records: Iterable[Record]) -> None:
        """Takes records out of their lists. Optional references to them become none."""
        removed = set(records)
        for slot, record_list in self.by_slot.items():
            if memory[slot]:
                memory[slot] = tuple([record for record in memory[slot] if record not in removed])
                _clear_references(memory, memory[slot], record_list, removed)

    def add(self, memory: Memory, slot: int, rows: Sequence[Row]) -> tuple[Record, ...]:
        """Makes new records at the end of a list."""
        first = len(memory[ROWS])
        records = tuple(range(first, first + len(rows)))
        memory[ROWS] = (*memory[ROWS], *rows)
        memory[ROSTER] = memory[ROSTER].with_added(self.by_slot[slot], rows)
        self._append(memory, slot, records)
        return records

    def move(self, memory: Memory, records: Iterable[Record], slot: int) -> None:
        """Moves records to the end of a list. References to them stay, and a removed record stays removed."""
        in_play = set(self.members(memory))
        moving = {record: None for record in records if record in in_play}
        if not moving:
            return
        for source in self.by_slot:
            if memory[source]:
                memory[source] = tuple([record for record in memory[source] if record not in moving])
        memory[ROSTER] = memory[ROSTER].with_moved(moving, self.by_slot[slot])
        self._append(memory, slot, moving)

    def _append(self, memory: Memory, slot: int, records: Iterable[Record]) -> None:
        memory[slot] = (*(memory[slot] or ()), *records)
        check_not_too_long(self.by_slot[slot], len(memory[slot]))


def _clear_references(
    memory: Memory, records: Sequence[Record], record_list: RecordList, removed: set[Record]
) -> None:
    for column, field in record_list.references.items():
        rows = memory[ROWS]
        bereft = [record for record in records if rows[record][column] in removed]
        if bereft and field.type.optional:
            memory[ROWS] = with_cells(rows, column, dict.fromkeys(bereft))


def with_cell(row: Row, column: int, value: Value) -> Row:
    return (*row[:column], value, *row[column + 1 :])


def with_cells(rows: Sequence[Row], column: int, values: dict[Record, Value]) -> tuple[Row, ...]:
    """Returns the rows with new values in one column."""
    changed = list(rows)
    for record, value in values.items():
        changed[record] = with_cell(rows[record], column, value)
    return tuple(changed)
