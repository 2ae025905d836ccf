"""Reads states and settings in any language, case and spelling that the rules know."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ... import limits
from ...errors import FindingLog
from ...findings import CheckId
from ...messages import Message, Text, Translatable
from ...model.declarations import Declaration, RecordList
from ...model.states import GivenState, RecordEntries, RecordEntry, RecordReference
from ...model.types import Named, RecordType, Value, by_spelling
from ...name_log import note_lookup
from ...reading.files import head_of
from ...reading.tree import Map, is_broken, span_of
from ...source import Span
from ...spelling import fold
from . import values
from .values import BadValue, is_blank, read_value, says_none

#: Every entry of a record list may have these keys, besides its fields.
ENTRY_KEYS = {
    "id": Named(name="id", label=Text.plain("id"), aliases=("Kennung",)),
    "count": Named(name="count", label=Text.plain("count"), aliases=("Anzahl",)),
}
_COUNTS = range(limits.LARGEST_INT + 1)
ENTRY_SPELLINGS = by_spelling(ENTRY_KEYS)


def read_settings(raw: object, declarations: Mapping[str, Declaration]) -> dict[str, Value]:
    """Returns the values of the given settings by name, or raises `InputError`."""
    reader = _Reader()
    settings = {}
    keys = reader.keys(raw, declarations, by_spelling(declarations), Message("the-settings"))
    for name, value in keys.values.items():
        with reader.noting_faults(raw):
            settings[name] = read_value(declarations[name], value)
    reader.log.raise_errors()
    return settings


def read_state(
    raw: object, declarations: Mapping[str, Declaration], needed: Collection[str], *, is_partial: bool = False
) -> GivenState:
    """Reads a state. `needed` names the values that must be there, unless they have a default.

    In a partial state, a list of records may still be too short.
    """
    reader = _Reader(is_partial=is_partial)
    state = {}
    keys = reader.keys(raw, declarations, by_spelling(declarations), Message("the-state"))
    for name, declaration in declarations.items():
        value = keys.values.get(name)
        is_given = name in keys.values and not (is_blank(value) and declaration.needs_value)
        with reader.noting_faults(raw):
            if is_given:
                state[name] = reader.state_value(declaration, value)
            elif declaration.needs_value and name in needed and name not in keys.reported:
                raise BadValue("missing-value", value, Message("value-needed", name=declaration.spoken_name))
    span = head_of(raw) if isinstance(raw, Map) else None
    return GivenState(state, span, _places(keys.values), tuple(reader.log.findings), reader.is_whole)


def read_entries(record_list: RecordList, raw: object) -> RecordEntries:
    """Reads the default of a record list."""
    reader = _Reader()
    entries: tuple[RecordEntry, ...] = ()
    with reader.noting_faults(raw):
        entries = reader.entries(record_list, raw)
    return RecordEntries(entries, tuple(reader.log.findings))


def read_count(raw: object) -> int:
    return values.read_int(raw, Message("the-count"), _COUNTS)


@dataclass
class _Keys:
    """_Keys are the entries of a mapping, under the declared names."""

    values: dict[str, object] = field(default_factory=dict)
    #: These names were misspelt or have an unreadable value. They must not be reported as missing too.
    reported: set[str] = field(default_factory=set)


class _Reader:
    """A _Reader turns each bad value into a finding, and reads on."""

    def __init__(self, *, is_partial: bool = False) -> None:
        self._is_partial = is_partial
        self.log = FindingLog()
        self.is_whole = True
        self._record_count = 0
        #: This names the entry being read, if it has no place in a file that a message could point to.
        self._placeless_entry: Message | None = None

    def _fault(self, id: CheckId, span: Span | None, cause: Translatable) -> None:
        if self._placeless_entry:
            cause = Message("fault-in-entry", entry=self._placeless_entry, cause=cause)
        self.log.add(id, span, cause)

    @contextmanager
    def noting_faults(self, near: object) -> Iterator[None]:
        try:
            yield
        except BadValue as bad:
            self._fault(bad.id, bad.span or span_of(near), bad.cause)

    def keys(
        self, raw: object, known: Mapping[str, Named], names: Mapping[str, str], what: Translatable
    ) -> _Keys:
        keys = _Keys()
        if not isinstance(raw, Mapping):
            if is_broken(raw):
                self.is_whole = False
            else:
                self._fault("wrong-kind", span_of(raw), Message("not-a-mapping", what=what))
            keys.reported.update(known)
            return keys
        written: dict[str, str] = {}
        for key, value in raw.items():
            name = names.get(fold(str(key)))
            note_lookup(key, known, name=name)
            if name is None:
                self._unknown_key(key, known, what)
                keys.reported.add(names.get(fold(values.closest_spelling(str(key), known) or ""), ""))
            elif name in written:
                message = Message("key-twice", key=str(key), other=written[name])
                self._fault("duplicate-key", span_of(key), message)
            elif is_broken(value):
                self.is_whole = False
                keys.reported.add(name)
            else:
                written[name] = str(key)
                keys.values[name] = value
        return keys

    def _unknown_key(self, key: object, known: Mapping[str, Named], what: Translatable) -> None:
        suggestion = values.suggest_named(str(key), known)
        message = Message("not-a-key", key=str(key), what=what, suggestion=suggestion)
        self._fault("unknown-key", span_of(key), message)

    def state_value(self, declaration: Declaration, raw: object) -> Value:
        if isinstance(declaration, RecordList):
            return RecordEntries(self.entries(declaration, raw))
        return read_value(declaration, raw, as_player=str)

    def entries(self, record_list: RecordList, raw: object) -> tuple[RecordEntry, ...]:
        if says_none(raw):
            self._check_length(record_list, raw, 0)
            return ()
        if not isinstance(raw, list | tuple):
            message = Message("not-a-list", name=record_list.spoken_name, word=values.sketch(raw))
            raise BadValue("bad-value", raw, message)
        entries = [self._entry(record_list, written, number) for number, written in enumerate(raw, 1)]
        if self._record_count <= limits.RECORDS:
            with self.noting_faults(raw):
                self._check_length(record_list, raw, sum(entry.count for entry in entries))
        return tuple(entries)

    def _check_length(self, record_list: RecordList, raw: object, length: int) -> None:
        if not self._is_partial or length >= (record_list.min or 0):
            values.check_length(record_list, raw, length)

    def _entry(self, record_list: RecordList, raw: object, number: int) -> RecordEntry:
        name = Message("entry-of-record-list", number=number, record_list=record_list.spoken_name)
        keys = self.keys(
            raw, {**record_list.fields, **ENTRY_KEYS}, record_list.by_spelling | ENTRY_SPELLINGS, name
        )
        if span_of(raw) is None:
            self._placeless_entry = name
        fields = self._fields(record_list, keys, raw)
        count = self._count(record_list, keys, raw)
        id = self._id(keys, count)
        self._placeless_entry = None
        return RecordEntry(fields, id, count, span_of(raw), _places(keys.values))

    def _fields(self, record_list: RecordList, keys: _Keys, entry: object) -> dict[str, Value]:
        fields = {}
        for name, declaration in record_list.fields.items():
            with self.noting_faults(entry):
                if name in keys.values:
                    fields[name] = _field_value(declaration, keys.values[name])
                elif declaration.needs_value and name not in keys.reported:
                    raise BadValue(
                        "missing-value", None, Message("field-needed", name=declaration.spoken_name)
                    )
        return fields

    def _count(self, record_list: RecordList, keys: _Keys, entry: object) -> int:
        count = 1
        if "count" in keys.values:
            with self.noting_faults(entry):
                count = read_count(keys.values["count"])
        was_within_limit = self._record_count <= limits.RECORDS
        self._record_count += count
        if self._record_count <= limits.RECORDS:
            return count
        if was_within_limit:
            message = Message("list-above-max", name=record_list.spoken_name, count=limits.RECORDS)
            self._fault("limit", span_of(keys.values.get("count", entry)), message)
        return 0

    def _id(self, keys: _Keys, count: int) -> str | None:
        raw = keys.values.get("id")
        if is_blank(raw):
            return None
        id = None
        with self.noting_faults(raw):
            id = values.read_name(raw, "`id`")
        if id and count > 1:
            self._fault("conflicting-keys", span_of(raw), Message("id-with-count"))
        return id


def _field_value(declaration: Declaration, raw: object) -> Value:
    if not isinstance(declaration.type, RecordType):
        return read_value(declaration, raw, as_player=str)
    if declaration.type.optional and is_blank(raw):
        return None
    return RecordReference(
        values.read_name(raw, declaration.spoken_name), declaration.type.optional and says_none(raw)
    )


def _places(written: Mapping[str, object]) -> dict[str, Span]:
    return {name: span for name, value in written.items() if (span := span_of(value))}
