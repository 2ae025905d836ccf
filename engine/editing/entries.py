"""The lines in which a list of records is shown while somebody edits it.

An entry stands for alike neighbours. It keeps its key and its place through all edits, even when its last
record goes, so that an edit which was made for one entry can never land on another.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ..model.memory import Record
from ..running.state_data import RecordData


@dataclass(frozen=True)
class FormEntry:
    key: int
    #: None if it has no record left. The others follow this one.
    first_record: Record | None
    #: That of the first record, if it was given one or a reference points to it.
    id: str | None
    #: Those that differ from their defaults.
    fields: RecordData
    count: int

    @property
    def records(self) -> range:
        first = self.first_record or 0
        return range(first, first + self.count)


class EntryLayout(NamedTuple):
    """What a state does not tell of an entry."""

    key: int
    size: int
    #: Only for an entry with no record left: what its last one was.
    last: RecordData | None = None


#: By the name of each list.
ListLayouts: TypeAlias = Mapping[str, Sequence[EntryLayout]]


def joined(singles: Sequence[FormEntry], first_key: int) -> list[FormEntry]:
    """The fewest entries for these records. One with an id stands alone."""
    entries: list[FormEntry] = []
    for single in singles:
        if entries and (entries[-1].id, entries[-1].fields) == (single.id, single.fields):
            entries[-1] = replace(entries[-1], count=entries[-1].count + 1)
        else:
            entries.append(replace(single, key=first_key + len(entries)))
    return entries


def in_lines(singles: Sequence[FormEntry], lines: Sequence[EntryLayout]) -> list[FormEntry] | None:
    """None if the lines do not fit these records."""
    if sum(line.size for line in lines) != len(singles) or len({line.key for line in lines}) < len(lines):
        return None
    entries = []
    start = 0
    for key, size, last in lines:
        if size == 0:
            entries.append(_empty_entry(key, last or {}))
            continue
        first, *likes = singles[start : start + size]
        if any(like.id is not None or like.fields != first.fields for like in likes):
            return None
        entries.append(replace(first, key=key, count=size))
        start += size
    return entries


def _empty_entry(key: int, last: RecordData) -> FormEntry:
    fields = dict(last)
    id = fields.pop("id", None)
    return FormEntry(key, None, None if id is None else str(id), fields, count=0)


def line_of(key: int, id: str | None, fields: RecordData, count: int) -> EntryLayout:
    if count:
        return EntryLayout(key, count)
    return EntryLayout(key, 0, _item(id, fields, 1))


def as_items(id: str | None, fields: RecordData, count: int) -> list[RecordData]:
    """An entry as a state file writes it. An id names one record, so its likes need an item of their own."""
    if count == 0:
        return []
    if id is None or count == 1:
        return [_item(id, fields, count)]
    return [_item(id, fields, 1), _item(None, fields, count - 1)]


def _item(id: str | None, fields: RecordData, count: int) -> RecordData:
    item: RecordData = {} if id is None else {"id": id}
    item.update(fields)
    if count > 1:
        item["count"] = count
    return item
