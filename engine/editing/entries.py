"""Groups a list of records into the entries that a form shows.

An entry stands for alike neighbours. It keeps its key and its place through all edits, even when its last
record goes, so that an edit which was made for one entry can never land on another.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ..model.memory import Record
from ..running.state_data import RecordData


@dataclass
class FormEntry:
    """One row of the form, which stands for a number of alike records."""

    key: int
    #: The other records follow the first. It is None if the entry has no record left.
    first_record: Record | None
    #: The first record has an id if it was given one or a reference points to it.
    id: str | None
    #: Only the fields that differ from their defaults are kept.
    fields: RecordData
    count: int

    @property
    def records(self) -> range:
        first = self.first_record or 0
        return range(first, first + self.count)

    def layout(self) -> EntryLayout:
        return EntryLayout(self.key, self.count, None if self.count else _item(self.id, self.fields, 1))

    def as_items(self) -> list[RecordData]:
        """Returns the items that a state file has for this entry.

        An id names one record, so the other records need an item of their own.
        """
        if self.count == 0:
            return []
        if self.id is None or self.count == 1:
            return [_item(self.id, self.fields, self.count)]
        return [_item(self.id, self.fields, 1), _item(None, self.fields, self.count - 1)]


class EntryLayout(NamedTuple):
    """The part of an entry that the state does not tell, and that the form must therefore remember."""

    key: int
    size: int
    #: An entry with no record left remembers here what its last record was.
    last: RecordData | None = None


#: The layouts of all entries are kept by the name of their list.
ListLayouts: TypeAlias = Mapping[str, Sequence[EntryLayout]]


def joined(singles: Sequence[FormEntry], first_key: int) -> list[FormEntry]:
    """Groups single records into the fewest entries. A record with an id stands alone."""
    entries: list[FormEntry] = []
    for single in singles:
        if entries and (entries[-1].id, entries[-1].fields) == (single.id, single.fields):
            entries[-1] = replace(entries[-1], count=entries[-1].count + 1)
        else:
            entries.append(replace(single, key=first_key + len(entries)))
    return entries


def laid_out(singles: Sequence[FormEntry], layouts: Sequence[EntryLayout]) -> list[FormEntry] | None:
    """Groups single records as the layouts say. Returns None if those do not fit the records."""
    if sum(layout.size for layout in layouts) != len(singles) or len(
        {layout.key for layout in layouts}
    ) < len(layouts):
        return None
    entries = []
    start = 0
    for key, size, last in layouts:
        if size == 0:
            entries.append(_empty_entry(key, last or {}))
            continue
        first, *others = singles[start : start + size]
        if any(other.id is not None or other.fields != first.fields for other in others):
            return None
        entries.append(replace(first, key=key, count=size))
        start += size
    return entries


def _empty_entry(key: int, last: RecordData) -> FormEntry:
    fields = dict(last)
    id = fields.pop("id", None)
    return FormEntry(key, None, None if id is None else str(id), fields, count=0)


def _item(id: str | None, fields: RecordData, count: int) -> RecordData:
    item: RecordData = {} if id is None else {"id": id}
    item.update(fields)
    if count > 1:
        item["count"] = count
    return item
