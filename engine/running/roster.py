"""Who each record is, whatever becomes of its fields and whichever list holds it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..model.declarations import RecordList
from ..model.types import EnumType, PlayerType
from ..spelling import fold
from .memory import Record, Row


class Roster:
    """A value in the memory, like any other. A run that gains a record gets a longer roster."""

    __slots__ = ("_ids", "first_rows", "given_ids", "homes")

    def __init__(
        self, homes: Sequence[RecordList], given_ids: Sequence[str | None], first_rows: Sequence[Row]
    ) -> None:
        #: For each record: the list that it began in, the id that it was given, and its fields at that time.
        self.homes = homes
        self.given_ids = given_ids
        self.first_rows = first_rows
        self._ids: tuple[str, ...] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roster) and self._contents() == other._contents()

    def __hash__(self) -> int:
        # The rosters that are ever compared nearly all belong to one run, and so are one object.
        return len(self.given_ids)

    def _contents(self) -> tuple[object, ...]:
        return tuple(self.homes), tuple(self.given_ids), tuple(self.first_rows)

    @property
    def ids(self) -> tuple[str, ...]:
        """They are made when first read; many runs never read them."""
        if self._ids is None:
            self._ids = self._make_ids()
        return self._ids

    def _make_ids(self) -> tuple[str, ...]:
        """A record without an id gets its stem and the lowest free number: `ann-dog-1`."""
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
        fields = [*record_list.required_fields(PlayerType), *record_list.required_fields(EnumType)]
        words = [str(self.first_rows[record][record_list.columns[field.name]]) for field in fields]
        return re.sub(r"[\s,]+", "-", "-".join(words) or record_list.name)

    def own_id(self, record: Record) -> str | None:
        """Its id, unless that is a made-up one or looks just like one."""
        id = self.given_ids[record]
        if id is None:
            return None
        looks_made_up = id.rpartition("-")[0] == self._stem(record) and id[-1].isdigit()
        if looks_made_up:
            return None
        return id


NOBODY = Roster((), (), ())
