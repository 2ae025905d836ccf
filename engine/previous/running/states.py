"""Reads a state as people write it: in any language, letter case and spelling that the rules know."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ... import limits
from ...errors import Report
from ...reading.tree import is_broken, span_of
from ...source import Span
from ...spelling import fold
from ..expressions.runtime import ROWS
from ..expressions.types import Declaration, by_spelling
from ..phrases import say
from ..values import (
    Misfit,
    check_length,
    is_blank,
    player_name,
    read_int,
    read_name,
    read_value,
    says_none,
    unknown,
)
from .program import Program

_RECORD_KEYS = {"id": "id", "kennung": "id", "count": "count", "anzahl": "count"}


def make_ids(
    tables: Mapping[int, Declaration], m: Sequence[Any], given: Sequence[str | None]
) -> tuple[str, ...]:
    """A record without an id gets its required players and enum values, and a number: `ann-dog-1`."""
    ids, taken, counts = list(given), {fold(id) for id in given if id}, Counter[str]()
    for slot, table in tables.items():
        for record in [record for record in m[slot] or () if ids[record] is None]:
            stem = id_stem(table, m[ROWS][record])
            while ids[record] is None or fold(ids[record] or "") in taken:
                counts[stem] += 1
                ids[record] = f"{stem}-{counts[stem]}"
            taken.add(fold(ids[record] or ""))
    return tuple(id or "" for id in ids)


def id_stem(table: Declaration, row: Sequence[Any]) -> str:
    words = (str(row[column]) for column in naming_columns(table, "player", "enum"))
    return re.sub(r"[\s,]+", "-", "-".join(words) or table.name)


def naming_columns(table: Declaration, *kinds: str) -> list[int]:
    fields = list((table.fields or {}).values())
    return [
        n for kind in kinds for n, field in enumerate(fields) if field.type.kind == kind and field.needs_value
    ]


class Reader:
    """Turns each misfit into a finding and reads on."""

    def __init__(self, lang: str) -> None:
        self.lang, self.report = lang, Report()
        #: False once it has met a value whose fault the parser has reported.
        self.is_whole = True

    @contextmanager
    def about(self, name: str, near: object = None) -> Iterator[None]:
        try:
            yield
        except Misfit as misfit:
            self.report.add(misfit.id, misfit.span or span_of(near), misfit.message(name, self.lang))

    def entries(self, raw: Any, spelt: dict[str, str], name: str) -> dict[str, Any] | None:
        """A mapping under its canonical keys. A misspelt key keeps its place, so it is not missed too."""
        values = raw.values() if isinstance(raw, Mapping) else [raw]
        self.is_whole &= not any(map(is_broken, values))
        if not isinstance(raw, Mapping):
            with self.about(name.partition(" ")[2] or name):
                if not is_broken(raw):
                    raise Misfit("wrong-kind", raw, "not_a_mapping")
            return None
        found: dict[str, Any] = {}
        written: dict[str, Any] = {}
        for key, value in raw.items():
            with self.about(name):
                canonical = spelt.get(fold(str(key)))
                if canonical is None:
                    misfit = unknown("unknown-key", key, "not_a_key", spelt)
                    found.setdefault(misfit.near or "", REPORTED)
                    raise misfit
                if canonical in written:
                    raise Misfit("duplicate-key", key, "key_twice", word=key, other=written[canonical])
                written[canonical], found[canonical] = key, REPORTED if is_broken(value) else value
        return found


#: In place of a value whose fault is known.
REPORTED = object()


class StateReader(Reader):
    def __init__(self, program: Program, demanded: int, lang: str) -> None:
        super().__init__(lang)
        self.program, self.demanded = program, demanded
        self.memory = list(program.blank)
        self.ids: list[str | None] = []
        #: Each player's name as first typed.
        self.spellings: dict[str, str] = {}
        #: Where each state name, and each record and its fields, were written.
        self.places: dict[str | tuple[int, str], Span | None] = {}
        self._players: dict[str, str] = {}
        self._rows: list[list[Any]] = []
        self._refs: list[tuple[int, int, Declaration, str, Any]] = []

    def read(self, raw: Any) -> None:
        state = self.program.rules.state
        spelt = by_spelling({name: variable.declaration for name, variable in state.items()})
        given = self.entries(raw, spelt, say("the_state", self.lang))
        for name, (slot, declaration) in state.items() if given is not None else ():
            value = (given or {}).get(name)
            self.places[name] = span_of(value)
            with self.about(name, raw):
                if value is REPORTED:
                    continue
                if name in (given or {}) and not (is_blank(value) and declaration.needs_value):
                    self.memory[slot] = self._value(declaration, value)
                elif declaration.needs_value and self.demanded >> slot & 1:
                    raise Misfit("missing-value", value, "value_needed")
                else:
                    self.memory[slot] = self._default(declaration)
        self.memory[ROWS] = self._rows
        self._resolve_refs()
        self.memory[ROWS] = tuple(map(tuple, self._rows))

    def _player(self, typed: str) -> str:
        name = self._players.setdefault(fold(typed), player_name(typed))
        self.spellings.setdefault(name, typed)
        return name

    def _value(self, declaration: Declaration, raw: Any) -> Any:
        if declaration.fields is None:
            return read_value(declaration, raw, self._player)
        if not isinstance(raw, list | tuple) and not says_none(raw):
            raise Misfit(
                "bad-value", raw, "not_a_list", word="{…}" if isinstance(raw, Mapping) else f"'{raw}'"
            )
        first = len(self._rows)
        for number, entry in enumerate(() if says_none(raw) else raw, 1):
            self._record(declaration, entry, f"{declaration.name}[{number}]")
        check_length(declaration, raw, len(self._rows) - first)
        return tuple(range(first, len(self._rows)))

    def _default(self, declaration: Declaration) -> Any:
        if declaration.default is None:
            return None
        if declaration.fields is not None:
            return self._value(declaration, declaration.default)
        if declaration.type.kind == "player":
            return self._player(declaration.default)
        of_players = declaration.type.element.kind == "player"
        return tuple(map(self._player, declaration.default)) if of_players else declaration.default

    def _record(self, table: Declaration, raw: Any, name: str) -> None:
        given = self.entries(raw, table.spelt | _RECORD_KEYS, f"`{name}`")
        if given is None:
            return
        given = {key: value for key, value in given.items() if not (key == "id" and is_blank(value))}
        prefix = "" if span_of(raw) else f"{name}."
        row, refs, id, count = list[Any](), [], None, 1
        for column, field in enumerate((table.fields or {}).values()):
            value = given.get(field.name)
            row.append(None)
            with self.about(prefix + field.name, raw):
                if field.name not in given and field.needs_value:
                    raise Misfit("missing-value", None, "field_needed")
                if field.name not in given:
                    row[-1] = self._default(field)
                elif value is not REPORTED and field.type.kind == "record":
                    refs.append((column, field, prefix + field.name, value))
                elif value is not REPORTED:
                    row[-1] = read_value(field, value, self._player)
        with self.about(f"{prefix}count"):
            count = 1 if given.get("count", REPORTED) is REPORTED else read_int(given["count"], 0)
        with self.about(f"{prefix}id"):
            id = None if given.get("id", REPORTED) is REPORTED else self._id(given["id"], count)
        if len(self._rows) + count > limits.RECORDS:
            raise Misfit("limit", given.get("count", raw), "too_long", limit=limits.RECORDS)
        for record in range(len(self._rows), len(self._rows) + count):
            self._rows.append(list(row))
            self.ids.append(id)
            self._refs += [(record, *ref) for ref in refs]
            self.places |= {(record, key): span_of(value) for key, value in (*given.items(), ("", raw))}

    def _id(self, raw: Any, count: int) -> str | None:
        id = read_name(raw)
        if id in self.ids:
            span = self.places.get((self.ids.index(id), "id"))
            where = say("on_line", self.lang, line=span.line) if span else ""
            raise Misfit("duplicate-id", raw, "id_twice", word=id, where=where)
        if count > 1:
            with self.about("id"):
                raise Misfit("conflicting-keys", raw, "id_and_count")
        return id

    def _resolve_refs(self) -> None:
        if not self._refs:
            return
        ids = make_ids(self.program.tables.declarations, self.memory, self.ids)
        known = {}
        for name, (slot, _) in self.program.rules.tables.items():
            records = range(len(ids)) if self.memory[slot] is None else self.memory[slot]
            known[name] = {ids[n]: n for n in records}, {fold(ids[n]): n for n in records}
        for record, column, field, name, raw in self._refs:
            exact, loose = known[field.type.table]
            with self.about(name):
                if field.type.optional and says_none(raw) and str(raw) not in exact.keys() - {""}:
                    continue
                word = read_name(raw)
                self._rows[record][column] = exact.get(word, loose.get(fold(word)))
                if self._rows[record][column] is None:
                    raise unknown("unknown-value", raw, "no_such_id", {id: id for id in self.ids if id})
