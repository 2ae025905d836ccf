"""The records of a run: which are present, which are alike, and what removing one does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from ..expressions.runtime import ROWS, Memory
from ..expressions.scope import Variable
from ..expressions.types import Declaration

#: How far chains of references are followed when comparing records.
_DEPTH = 8


class Tables:
    def __init__(self, tables: Iterable[Variable]) -> None:
        self.declarations = dict(tables)
        #: For the slot of each list, the columns that hold references.
        self.refs = {
            slot: [n for n, field in enumerate((table.fields or {}).values()) if field.type.kind == "record"]
            for slot, table in self.declarations.items()
        }

    def present(self, m: Sequence[Any], records: Iterable[int]) -> list[int]:
        everyone = {record for slot in self.refs for record in m[slot] or ()}
        return [record for record in records if record in everyone]

    def members(self, m: Sequence[Any]) -> Iterator[tuple[int, Declaration]]:
        """Each record with the declaration of its list."""
        return ((record, table) for slot, table in self.declarations.items() for record in m[slot] or ())

    def remove(self, m: Memory, records: Iterable[int]) -> None:
        """Takes records out of their lists. Optional references to them become none."""
        gone, rows = set(records), m[ROWS]
        for slot, columns in self.refs.items():
            m[slot] = m[slot] and tuple([record for record in m[slot] if record not in gone])
            for column in columns:
                loose = [record for record in m[slot] or () if rows[record][column] in gone]
                if loose and list((self.declarations[slot].fields or {}).values())[column].type.optional:
                    changed = list(rows)
                    for record in loose:
                        changed[record] = (*rows[record][:column], None, *rows[record][column + 1 :])
                    m[ROWS] = rows = tuple(changed)

    def alike(
        self, m: Sequence[Any], records: Sequence[int], holders: Sequence[int] = ()
    ) -> tuple[tuple[int, ...], ...]:
        """Groups records whose fields, and the records and vars that refer to them, are alike."""
        if len(records) == 1:
            return (tuple(records),)
        rows, referrers = m[ROWS], defaultdict(list)
        for slot, columns in self.refs.items():
            for column in columns:
                for record in m[slot] or ():
                    if rows[record][column] is not None:
                        referrers[rows[record][column]].append((slot, column, record))
        held = [m[slot] if isinstance(m[slot], tuple) else (m[slot],) for slot in holders]

        def likeness(record: int, row: Hashable, chain: tuple[int, ...]) -> Hashable:
            carried: dict[Hashable, int] = defaultdict(int)
            for slot, column, other in referrers.get(record, ()) if len(chain) < _DEPTH else ():
                if other not in chain:
                    rest = (slot, column, rows[other][:column], rows[other][column + 1 :])
                    carried[likeness(other, rest, (*chain, other))] += 1
            return row, frozenset(carried.items()), tuple([record in holder for holder in held])

        groups: dict[Hashable, list[int]] = {}
        for record in records:
            groups.setdefault(likeness(record, rows[record], (record,)), []).append(record)
        return tuple(map(tuple, groups.values()))
