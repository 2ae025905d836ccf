"""Edits to a state that somebody is still putting together.

An entry is one item of a list of records, and stands for `count` alike records. Edits name entries by their
number in the `PartialState`, counted from 0, whatever earlier edits have inserted since.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from ..errors import InputError
from ..findings import Finding
from ..messages import Message
from ..model import types
from ..model.declarations import Declaration, RecordList
from ..running.state_data import PlainValue, RecordData, StateData
from ..spelling import fold
from .partial_state import PartialState

#: Offered where neither the rules nor the state name two players.
_STAND_IN_PLAYERS = ("a", "b")


@dataclass(frozen=True)
class ValuePlace:
    """A value of the state that is no list of records."""

    name: str


@dataclass(frozen=True)
class EntryPlace:
    record_list: str
    number: int


@dataclass(frozen=True)
class FieldPlace:
    """One field of all the records of an entry."""

    entry: EntryPlace
    field: str


@dataclass(frozen=True)
class SetValue:
    place: ValuePlace | FieldPlace
    #: As a state file would hold it. None goes back to the default.
    value: PlainValue


@dataclass(frozen=True)
class AddRecord:
    """Required fields that are not given get a starting value."""

    record_list: str
    given: Mapping[str, PlainValue]


@dataclass(frozen=True)
class ChangeCount:
    """When the last record of an entry goes, so do the references to it."""

    entry: EntryPlace
    step: int


@dataclass(frozen=True)
class PointReference:
    """Makes a reference point to the first record of `target`."""

    place: FieldPlace
    target: EntryPlace


Edit: TypeAlias = SetValue | AddRecord | ChangeCount | PointReference


class NoSuchPlaceError(InputError):
    """An edit names a list, an entry or a field that the state does not have."""

    def __init__(self, place: str) -> None:
        super().__init__(Finding("not-found", Message("edit-no-such-place", place=place)))


def edited_state(start: PartialState, edits: Iterable[Edit]) -> StateData:
    """The state after the edits. Its values are checked when it is read, as by a new `PartialState`."""
    editor = _Editor(start)
    for edit in edits:
        editor.apply(edit)
    return editor.state()


def blank_state(start: PartialState) -> StateData:
    """No records, and the first player on offer wherever one is needed."""
    state: StateData = {}
    for declaration in start.declarations:
        if not declaration.needs_value:
            continue
        if isinstance(declaration.type, types.PlayerType):
            state[declaration.name] = players_on_offer(start)[0]
        elif isinstance(declaration.type, types.ListType) and not declaration.min:
            state[declaration.name] = []
    return state


def players_on_offer(start: PartialState, newcomer: str = "") -> list[str]:
    """Those that the rules suggest, those in the state, and the newcomer. There are at least two."""
    names = [*_suggested_players(start), *start.players]
    if newcomer:
        names.append(newcomer)
    by_spelling = {fold(name): name for name in names}
    for stand_in in _STAND_IN_PLAYERS:
        if len(by_spelling) < len(_STAND_IN_PLAYERS):
            by_spelling.setdefault(stand_in, stand_in)
    return list(by_spelling.values())


def _suggested_players(start: PartialState) -> list[str]:
    names: list[str] = []
    for declaration in start.declarations:
        names += declaration.suggest
        if isinstance(declaration, RecordList):
            for field in declaration.fields.values():
                names += field.suggest
    return [name.lower() for name in names]


def _starting_value(field: Declaration, start: PartialState) -> PlainValue | list[PlainValue]:
    match field.type:
        case types.IntType():
            return _starting_number(field)
        case types.BoolType():
            return False
        case types.DiceType():
            return "1d6"
        case types.ListType():
            return []
        case types.PlayerType():
            return players_on_offer(start)[0]
        case types.EnumType():
            return next(iter(field.type.enum.members))
        case types.RecordType():
            return _first_id(field.type.record_list, start)
        case types.TextType() | types.NoneType() | types.UnknownType():
            return f"{field.label(start.lang)} {start.size + 1}"
        case _:
            assert_never(field.type)


def _starting_number(field: Declaration) -> int:
    if field.min is not None:
        return field.min
    return min(field.max or 0, 0)


def _first_id(record_list: str, start: PartialState) -> str | None:
    entries = start.entries(record_list)
    if not entries:
        return None
    return start.id(entries[0].first_record)


@dataclass(eq=False)
class _OpenEntry:
    """An entry while it is edited. Two with the same fields are still two, so that a list can find each."""

    fields: RecordData
    count: int = 1
    id: str | None = None

    def as_data(self) -> RecordData:
        data = self.fields | {"count": self.count}
        if self.id is not None:
            data["id"] = self.id
        return data


class _Editor:
    def __init__(self, start: PartialState) -> None:
        self._start = start
        self._values = dict(start.state)
        self._lists: dict[str, list[_OpenEntry]] = {}
        self._by_place: dict[EntryPlace, _OpenEntry] = {}
        for record_list in start.rules.record_lists:
            if record_list in start.state:
                self._open_list(record_list)

    def _open_list(self, record_list: str) -> None:
        self._lists[record_list] = []
        for number, entry in enumerate(self._start.entries(record_list)):
            opened = _OpenEntry(dict(entry.fields), entry.count, entry.id)
            self._lists[record_list].append(opened)
            self._by_place[EntryPlace(record_list, number)] = opened

    def state(self) -> StateData:
        state = dict(self._values)
        for record_list, entries in self._lists.items():
            state[record_list] = [entry.as_data() for entry in entries if entry.count != 0]
        return state

    def apply(self, edit: Edit) -> None:
        match edit:
            case SetValue():
                self._set(edit.place, edit.value)
            case AddRecord():
                self._add(self._record_list(edit.record_list), edit.given)
            case ChangeCount():
                self._change_count(edit.entry, edit.step)
            case PointReference():
                self._set(edit.place, self._start_id(edit.target))
                self._single_out(edit.target)
            case _:
                assert_never(edit)

    def _record_list(self, name: str) -> RecordList:
        if name not in self._start.rules.record_lists:
            raise NoSuchPlaceError(name)
        return self._start.rules.record_lists[name]

    def _entry(self, place: EntryPlace) -> _OpenEntry:
        if place not in self._by_place:
            raise NoSuchPlaceError(f"{place.record_list}[{place.number}]")
        return self._by_place[place]

    def _start_id(self, place: EntryPlace) -> str:
        self._entry(place)
        return self._start.id(self._start.entries(place.record_list)[place.number].first_record)

    def _set(self, place: ValuePlace | FieldPlace, value: PlainValue) -> None:
        match place:
            case ValuePlace():
                if place.name in self._start.rules.record_lists:
                    raise NoSuchPlaceError(place.name)
                _set_or_drop(self._values, place.name, value)
            case FieldPlace():
                _require_field(self._record_list(place.entry.record_list), place.field)
                _set_or_drop(self._entry(place.entry).fields, place.field, value)
            case _:
                assert_never(place)

    def _add(self, record_list: RecordList, given: Mapping[str, PlainValue]) -> None:
        fields: RecordData = {}
        for field in record_list.fields.values():
            if field.needs_value:
                fields[field.name] = _starting_value(field, self._start)
        for name, value in given.items():
            _require_field(record_list, name)
            fields[name] = value
        entries = self._lists.setdefault(record_list.name, [])
        for entry in entries:
            if entry.id is None and entry.fields == fields:
                entry.count += 1
                return
        entries.append(_OpenEntry(fields))

    def _change_count(self, place: EntryPlace, step: int) -> None:
        entry = self._entry(place)
        if entry.id is not None and step > 0:
            # An id names one record, so its likes need an entry of their own.
            entries = self._lists[place.record_list]
            entries.insert(entries.index(entry) + 1, _OpenEntry(dict(entry.fields), step))
            return
        entry.count += step
        if entry.id is not None and entry.count == 0:
            self._drop_references_to(entry.id)

    def _drop_references_to(self, id: str) -> None:
        for record_list, entries in self._lists.items():
            for reference in self._record_list(record_list).references.values():
                for entry in entries:
                    if entry.fields.get(reference.name) == id:
                        del entry.fields[reference.name]

    def _single_out(self, place: EntryPlace) -> None:
        """A record that is pointed to needs an id, and so an entry of its own."""
        entry = self._entry(place)
        if entry.count > 1:
            entries = self._lists[place.record_list]
            entries.insert(entries.index(entry) + 1, _OpenEntry(dict(entry.fields), entry.count - 1))
            entry.count = 1
        entry.id = self._start_id(place)


def _require_field(record_list: RecordList, name: str) -> None:
    if name not in record_list.fields:
        raise NoSuchPlaceError(f"{record_list.name}.{name}")


def _set_or_drop(values: StateData, name: str, value: PlainValue) -> None:
    if value is None:
        values.pop(name, None)
    else:
        values[name] = value
