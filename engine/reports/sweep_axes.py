"""Reads what a sweep varies: a setting, a value of the state, or a field or the count of an entry."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from .. import limits
from ..checking.inputs.states import ENTRY_KEYS, ENTRY_SPELLINGS
from ..checking.inputs.values import BadValue, read_value, suggest_named
from ..errors import InputError, LimitError
from ..findings import Finding, printable
from ..messages import Message, Text, translate
from ..model.declarations import Declaration, RecordList
from ..model.rules import Rules
from ..model.states import RecordEntries, RecordReference
from ..model.types import INT, IntType, Named, RecordType, Value, as_data, by_spelling
from ..playing.data_files import Data, with_values
from ..presentation.presenter import Presenter
from ..spelling import fold, parse_int

#: The values of an axis are given as a text such as `1..6` or `a,b,c`, or one by one.
AxisValues = str | Iterable[object]

_FIELD_PATH = re.compile(r"(?P<list>[^\[\]]+)\[(?P<entry>[^\[\]]+)\]\.(?P<field>.+)")
_RANGE = re.compile(r"([+−-]?\d{1,18})\s*(\.\.|…|–|-)\s*([+−-]?\d{1,18})")
_WORDS_FOR_NONE = ("none", "null", "~", "keine")
_COUNT = Declaration(name="count", label=Text({"en": "count", "de": "Anzahl"}), type=INT, min=0)


@dataclass(frozen=True)
class SweepTarget:
    """The place that an axis varies. It holds only names, so that it can be sent to another process."""

    name: str
    is_setting: bool = False
    #: In a list of records, these give the entry, counted from 0, and its field or `count`.
    entry: int = 0
    field: str | None = None


@dataclass(frozen=True)
class SweepAxis:
    """One varied name with all its values."""

    #: The name is the path as it was asked for.
    name: str
    label: str
    #: The values are as JSON holds them. One that the rules do not take stays as it was given.
    values: list[Value]
    labels: list[str]
    target: SweepTarget


def axis_for(path: str, values: AxisValues, state: Data, presenter: Presenter) -> SweepAxis:
    """Builds the axis for a path. Raises `InputError` if the path leads nowhere."""
    target, declaration, label = _follow(path.strip(), state, presenter)
    given = list(islice(_listed(values, declaration), limits.COMBINATIONS + 1))
    if not given:
        raise InputError(Finding("missing-value", Message("nothing-to-vary", path=path)))
    if len(given) > limits.COMBINATIONS:
        raise too_many_combinations()
    read = [_read(raw, declaration, presenter) for raw in given]
    distinct = {repr(value): (value, words) for value, words in read}.values()
    return SweepAxis(path, label, [value for value, _ in distinct], [words for _, words in distinct], target)


def too_many_combinations() -> LimitError:
    return LimitError(Finding("limit", Message("too-many-cells", limit=limits.COMBINATIONS)))


def with_value(state: Data, target: SweepTarget, value: Value, rules: Rules) -> Data:
    if target.field is None:
        return with_values(state, {target.name: value}, rules.state_by_spelling)
    record_list = rules.record_lists[target.name]
    entries = _entries(state, record_list, rules)
    names = record_list.by_spelling | ENTRY_SPELLINGS
    entries[target.entry] = with_values(entries[target.entry], {target.field: value}, names)
    return with_values(state, {target.name: entries}, rules.state_by_spelling)


def _follow(path: str, state: Data, presenter: Presenter) -> tuple[SweepTarget, Declaration, str]:
    rules = presenter.rules
    lang = presenter.lang
    parts = _FIELD_PATH.fullmatch(path)
    if parts is None:
        settings = rules.setting_declarations
        known = rules.state_declarations | settings
        declaration = known[_name_among(path, known, path)]
        if isinstance(declaration, RecordList):
            raise InputError(Finding("bad-value", Message("vary-a-whole-list", path=path)))
        return (
            SweepTarget(declaration.name, declaration.name in settings),
            declaration,
            declaration.label(lang),
        )
    record_list = rules.record_lists[_name_among(parts["list"], rules.record_lists, path)]
    field = _name_among(parts["field"], {**record_list.fields, "count": ENTRY_KEYS["count"]}, path)
    entry = _entry_index(parts["entry"].strip(), _entries(state, record_list, rules), path)
    declaration = record_list.fields.get(field, _COUNT)
    of_entry = Message("field-of-entry", field=declaration.label, number=entry + 1, list=record_list.label)
    return SweepTarget(record_list.name, entry=entry, field=field), declaration, translate(of_entry, lang)


def _name_among(word: str, known: Mapping[str, Named], path: str) -> str:
    name = by_spelling(known).get(fold(word))
    if name is None:
        message = Message("cannot-vary", path=path, word=word, suggestion=suggest_named(word, known))
        raise InputError(Finding("unknown-key", message))
    return name


def _entries(state: Data, record_list: RecordList, rules: Rules) -> list[Data]:
    for key, value in state.items() if isinstance(state, Mapping) else ():
        if rules.state_by_spelling.get(fold(str(key))) == record_list.name:
            return list(value) if isinstance(value, list | tuple) else []
    default: RecordEntries = record_list.default or RecordEntries(())
    return [
        {name: _as_written(value) for name, value in entry.values.items()}
        | {"id": entry.id, "count": entry.count}
        for entry in default.entries
    ]


def _as_written(value: Value) -> Value:
    return value.id if isinstance(value, RecordReference) else as_data(value)


def _entry_index(word: str, entries: list[Data], path: str) -> int:
    """Finds an entry by its number, counted from 1, or by its id."""
    number = parse_int(word)
    if number is not None and 1 <= number <= len(entries):
        return number - 1
    for index, entry in enumerate(entries):
        for key, value in entry.items() if isinstance(entry, Mapping) else ():
            if ENTRY_SPELLINGS.get(fold(str(key))) == "id" and fold(str(value)) == fold(word):
                return index
    raise InputError(Finding("unknown-value", Message("no-entry-to-vary", path=path, count=len(entries))))


def _listed(values: AxisValues, declaration: Declaration) -> Iterable[object]:
    if not isinstance(values, str):
        yield from values if isinstance(values, Iterable) else [values]
        return
    for word in filter(None, map(str.strip, values.split(","))):
        ends = _RANGE.fullmatch(word)
        # `1-2` may be the name of an enum's value.
        if ends and (ends[2] == ".." or isinstance(declaration.type, IntType)):
            first = parse_int(ends[1]) or 0
            last = parse_int(ends[3]) or 0
            yield from range(first, last + 1) if first <= last else range(first, last - 1, -1)
        else:
            yield word


def _read(raw: object, declaration: Declaration, presenter: Presenter) -> tuple[Value, str]:
    if not isinstance(declaration.type, RecordType):
        with suppress(BadValue):
            value = read_value(declaration, raw, as_player=str)
            return as_data(value), presenter.value(declaration.type, value)
    if declaration.type.optional and fold(str(raw)) in _WORDS_FOR_NONE:
        return None, presenter.nothing
    number = parse_int(str(raw))
    return (raw if number is None else number), printable(str(raw))
