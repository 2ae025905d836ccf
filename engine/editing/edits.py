"""Applies edits to a partial state. Each edit is a command object, and names an entry by its key."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeAlias, assert_never

from ..errors import InputError
from ..findings import Finding
from ..messages import Message
from ..model import types
from ..model.declarations import Declaration, RecordList
from ..running.roster import stem_of_id
from ..running.state_data import PlainValue, RecordData
from ..spelling import fold, player_name
from .entries import FormEntry
from .partial_state import PartialState
from .starting_values import players_on_offer, starting_value
from .typed_values import put_typed


@dataclass(frozen=True)
class ValuePlace:
    """The place of a value of the state that is no list of records."""

    name: str


@dataclass(frozen=True)
class EntryPlace:
    """The place of an entry in a list of records."""

    record_list: str
    key: int


@dataclass(frozen=True)
class FieldPlace:
    """The place of a field in all records of an entry, or in its first, which is then split off."""

    entry: EntryPlace
    field: str
    of_all: bool = False


@dataclass(frozen=True)
class SetValue:
    """An edit that sets a value of the state or a field."""

    place: ValuePlace | FieldPlace
    #: The value is as a state file would hold it. None is an empty input.
    value: PlainValue


@dataclass(frozen=True)
class AddRecord:
    """An edit that adds a record. Required fields that are not given get a starting value."""

    record_list: str
    given: Mapping[str, PlainValue]


@dataclass(frozen=True)
class ChangeCount:
    """An edit that changes an entry's number of records. When the last goes, so do the references to it."""

    entry: EntryPlace
    step: int


@dataclass(frozen=True)
class PointReference:
    """An edit that points a reference to a record of `target`, which gets an entry of its own."""

    place: FieldPlace
    target: EntryPlace
    #: If this is true, the entry's second record is meant, since the first has an id already.
    to_second: bool = False


Edit: TypeAlias = SetValue | AddRecord | ChangeCount | PointReference


class NoSuchPlaceError(InputError):
    """The error for an edit that names a list, an entry or a field which the state does not have."""

    def __init__(self, place: str) -> None:
        super().__init__(Finding("not-found", Message("edit-no-such-place", place=place)))


def edited(start: PartialState, edits: Iterable[Edit], newcomers: Sequence[str] = ()) -> PartialState:
    """Returns the edited state. `newcomers` are players whom it may not name yet. Raises `InputError`."""
    editor = _Editor(start, players_on_offer(start, newcomers))
    for edit in edits:
        editor.apply(edit)
    return editor.result()


class _Editor:
    """A working copy of a partial state's values and entries, which edits change in place."""

    def __init__(self, start: PartialState, players: Sequence[str]) -> None:
        self._start = start
        self._players = players
        self._values = dict(start.state)
        self._lists = {
            name: [replace(entry, fields=dict(entry.fields)) for entry in start.entries(name)]
            for name in start.rules.record_lists
        }

    def result(self) -> PartialState:
        state = dict(self._values)
        layouts = {}
        for name, entries in self._lists.items():
            if entries or name in state:
                state[name] = [item for entry in entries for item in entry.as_items()]
            layouts[name] = [entry.layout() for entry in entries]
        start = self._start
        return PartialState(start.procedure, state, start.settings, start.lang, layouts)

    def apply(self, edit: Edit) -> None:
        match edit:
            case SetValue(place, value):
                if isinstance(place, ValuePlace):
                    self._set_value(place.name, value)
                else:
                    self._set_field(place, value)
            case AddRecord():
                self._add(self._record_list(edit.record_list), edit.given)
            case ChangeCount():
                self._change_count(self._entry(edit.entry), edit.step)
            case PointReference():
                self._set_field(edit.place, self._single_out(edit.target, edit.to_second))
            case _:
                assert_never(edit)

    def _record_list(self, name: str) -> RecordList:
        if name not in self._start.rules.record_lists:
            raise NoSuchPlaceError(name)
        return self._start.rules.record_lists[name]

    def _entry(self, place: EntryPlace) -> FormEntry:
        for entry in self._lists.get(place.record_list, ()):
            if entry.key == place.key:
                return entry
        raise NoSuchPlaceError(f"{place.record_list}[{place.key}]")

    def _new_key(self, record_list: str) -> int:
        return max((entry.key + 1 for entry in self._lists[record_list]), default=self._start.first_key)

    def _set_value(self, name: str, value: PlainValue) -> None:
        declaration = self._start.rules.state_declarations.get(name)
        if declaration is None or isinstance(declaration, RecordList):
            raise NoSuchPlaceError(name)
        put_typed(self._values, declaration, value, self._players)

    def _set_field(self, place: FieldPlace, value: PlainValue) -> None:
        record_list = self._record_list(place.entry.record_list)
        field = _field(record_list, place.field)
        entry = self._entry(place.entry)
        if not place.of_all:
            self._split_off_first(entry, record_list.name)
        has_made_up_id = entry.id is not None and entry.id.rpartition("-")[0] == _stem(record_list, entry)
        put_typed(entry.fields, field, value, self._players)
        if has_made_up_id:
            self._keep_id_made_up(entry, record_list)

    def _add(self, record_list: RecordList, given: Mapping[str, PlainValue]) -> None:
        fields: RecordData = {}
        for field in record_list.fields.values():
            if field.needs_value:
                fields[field.name] = starting_value(field, self._start)
        for name, value in given.items():
            fields[_field(record_list, name).name] = value
        entries = self._lists[record_list.name]
        for entry in entries:
            if entry.id is None and entry.fields == fields:
                entry.count += 1
                return
        entries.append(FormEntry(self._new_key(record_list.name), None, None, fields, count=1))

    def _change_count(self, entry: FormEntry, step: int) -> None:
        """Changes an entry's number of records. The record with the id is the last to go."""
        entry.count = max(entry.count + step, 0)
        if entry.id is None or entry.count:
            return
        self._redirect_references(entry.id, None)
        if entry.first_record is not None and not self._start.presenter.roster.own_id(entry.first_record):
            entry.id = None

    def _redirect_references(self, old_id: str, new_id: str | None) -> None:
        for name, entries in self._lists.items():
            for reference in self._record_list(name).references.values():
                for entry in entries:
                    if entry.fields.get(reference.name) == old_id:
                        del entry.fields[reference.name]
                        if new_id:
                            entry.fields[reference.name] = new_id

    def _keep_id_made_up(self, entry: FormEntry, record_list: RecordList) -> None:
        """Renews a made-up id that no longer fits the fields, since it would pass for a given name."""
        assert entry.id is not None
        stem = _stem(record_list, entry)
        if entry.id.rpartition("-")[0] != stem:
            new_id = self._free_id(stem)
            self._redirect_references(entry.id, new_id)
            entry.id = new_id

    def _free_id(self, stem: str) -> str:
        taken = {fold(entry.id) for entries in self._lists.values() for entry in entries if entry.id}
        return next(id for number in count(1) if fold(id := f"{stem}-{number}") not in taken)

    def _split_off_first(self, entry: FormEntry, record_list: str) -> FormEntry:
        """Moves all records but the first to a new entry below. Returns that, or else the entry itself."""
        if entry.count <= 1:
            return entry
        second = None if entry.first_record is None else entry.first_record + 1
        others = FormEntry(self._new_key(record_list), second, None, dict(entry.fields), entry.count - 1)
        entries = self._lists[record_list]
        entries.insert(entries.index(entry) + 1, others)
        entry.count = 1
        return others

    def _single_out(self, place: EntryPlace, second: bool) -> str:
        """Gives a record an entry of its own and returns its id, so that a reference can point to it."""
        entry = self._entry(place)
        if second:
            entry = self._split_off_first(entry, place.record_list)
        if entry.first_record is None or entry.count == 0:
            raise NoSuchPlaceError(f"{place.record_list}[{place.key}]")
        self._split_off_first(entry, place.record_list)
        entry.id = entry.id or self._start.id(entry.first_record)
        return entry.id


def _field(record_list: RecordList, name: str) -> Declaration:
    if name not in record_list.fields:
        raise NoSuchPlaceError(f"{record_list.name}.{name}")
    return record_list.fields[name]


def _stem(record_list: RecordList, entry: FormEntry) -> str:
    def canonical(field: Declaration) -> str:
        word = str(entry.fields.get(field.name))
        return player_name(word) if isinstance(field.type, types.PlayerType) else word

    return stem_of_id(record_list, canonical)
