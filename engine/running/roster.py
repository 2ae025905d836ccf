"""The roster: the identity of each record, whatever becomes of its fields and whichever list holds it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ..model.declarations import Declaration, RecordList
from ..model.memory import Record, Row
from ..model.types import EnumType, PlayerType
from ..spelling import fold


class Roster:
    """The id and origin of every record. It lies in the memory, and adding or moving a record makes a new
    one.
    """

    __slots__ = ("_hash", "_ids", "first_count", "first_rows", "given_ids", "homes", "lists")

    def __init__(
        self, homes: Sequence[RecordList], given_ids: Sequence[str | None], first_rows: Sequence[Row]
    ) -> None:
        #: For each record: the list that it began in, the id that it was given, and its fields at that time.
        self.homes = homes
        self.given_ids = given_ids
        self.first_rows = first_rows
        #: For each record, the list that it is in or was removed from.
        self.lists = homes
        #: How many records the run began with.
        self.first_count = len(homes)
        self._ids: tuple[str, ...] | None = None
        self._hash: int | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roster) and self._contents() == other._contents()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._contents())
        return self._hash

    def _contents(self) -> tuple[object, ...]:
        return tuple(self.homes), tuple(self.lists), tuple(self.given_ids), tuple(self.first_rows)

    def with_added(self, record_list: RecordList, rows: Sequence[Row]) -> Roster:
        lists = [record_list] * len(rows)
        ids = [None] * len(rows)
        roster = Roster([*self.homes, *lists], [*self.given_ids, *ids], (*self.first_rows, *rows))
        roster.lists = [*self.lists, *lists]
        roster.first_count = self.first_count
        return roster

    def with_moved(self, records: Iterable[Record], record_list: RecordList) -> Roster:
        lists = list(self.lists)
        for record in records:
            lists[record] = record_list
        roster = Roster(self.homes, self.given_ids, self.first_rows)
        roster.lists = lists
        roster.first_count = self.first_count
        roster._ids = self._ids
        return roster

    def origin(self, record: Record) -> RecordList | None:
        """Returns the list that held the record when the run began, or None if it was added later."""
        if record < self.first_count:
            return self.homes[record]
        return None

    @property
    def ids(self) -> tuple[str, ...]:
        """The id of each record. The ids are made when first read, as many runs never read them."""
        if self._ids is None:
            self._ids = self._make_ids()
        return self._ids

    def _make_ids(self) -> tuple[str, ...]:
        """Gives each record without an id its stem and the lowest free number, as in `ann-dog-1`."""
        taken = {fold(id) for id in self.given_ids if id}
        numbers = Counter[str]()
        ids = []
        for record, id in enumerate(self.given_ids):
            if id is None:
                stem = self._stem(record)
                while id is None or fold(id) in taken:
                    numbers[stem] += 1
                    id = f"{stem}-{numbers[stem]}"
                taken.add(fold(id))
            ids.append(id)
        return tuple(ids)

    def _stem(self, record: Record) -> str:
        record_list = self.homes[record]
        row = self.first_rows[record]
        return stem_of_id(record_list, lambda field: row[record_list.columns[field.name]])

    def own_id(self, record: Record) -> str | None:
        """Returns the record's id, unless that is a made-up one or looks just like one."""
        id = self.given_ids[record]
        if id is None:
            return None
        stem, dash, _ = id.rpartition("-")
        looks_made_up = dash and id[-1].isdigit() and stem == self._stem(record)
        if looks_made_up:
            return None
        return id


def stem_of_id(record_list: RecordList, value_of: Callable[[Declaration], object]) -> str:
    """Returns a made-up id without its number."""
    fields = [*record_list.required_fields(PlayerType), *record_list.required_fields(EnumType)]
    return re.sub(r"[\s,]+", "-", "-".join(str(value_of(field)) for field in fields) or record_list.name)


NOBODY = Roster((), (), ())
