"""Puts values, records and states into words, and into the form of a state file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ...dice import Dice
from ...messages import pick_language
from ..expressions.runtime import BEFORE, FAULTS, IDS, ROWS
from ..expressions.typed import Formula, Template
from ..expressions.types import Declaration, Type
from ..model import Rules
from ..phrases import alternatives, say
from ..values import as_data
from .constants import RunConstants
from .states import id_stem, naming_columns


class Presenter:
    def __init__(self, rules: Rules, k: RunConstants, lang: str) -> None:
        self.rules, self.k, self.lang = rules, k, lang

    def template(self, template: Template, m: Sequence[Any], *arguments: Any, either: bool = False) -> str:
        parts = pick_language(template.versions, self.lang, ())
        return "".join(
            p if isinstance(p, str) else self._formula(p, m, arguments, either) for p in parts
        ).strip()

    def box(self, template: Template, m: Sequence[Any] = ()) -> str:
        """A box's text, in which a list reads `a, b or c`. Without `m`, what a run decides stays a blank."""
        return self.template(template, m, either=True)

    def _formula(self, formula: Formula, m: Sequence[Any], arguments: tuple[Any, ...], either: bool) -> str:
        if not m and (formula.uses.slots or formula.uses.start):
            return f"‹{formula.source}›"
        try:
            value = formula.fn([0, *m[1:]], self.k, *arguments[: formula.arity])
        except FAULTS:
            return "?"
        if either and formula.type.kind == "list":
            return alternatives((self.value(formula.type.element, item) for item in value or ()), self.lang)
        return self.value(formula.type, value)

    def value(self, type: Type, value: Any) -> str:
        lang = self.lang
        if value is None:
            return say("nobody" if type.kind == "player" else "nothing", lang)
        if isinstance(value, bool):
            return say("yes" if value else "no", lang)
        if isinstance(value, Dice):
            return f"{value.number}{say('die', lang)}{value.sides}"
        if isinstance(value, tuple):
            if type.holds_records:
                return self.records(record for record in value if record is not None)
            return ", ".join(self.value(type.element, item) for item in value) or say("nothing", lang)
        if type.kind == "record":
            return self.record(value)
        if type.kind == "player":
            return self.player(value)
        # Quoted words that were never compared with an enum still deserve its labels.
        enums = [type.enum] if type.enum else self._enums if type.words else []
        return next((enum.members[value].label(lang) for enum in enums if value in enum.members), str(value))

    @cached_property
    def _enums(self) -> list[Any]:
        return [declared.type.enum for declared in self.rules.scope.world.declarations if declared.type.enum]

    def player(self, name: str) -> str:
        return self.k.spellings.get(name, name)

    @cached_property
    def _tables(self) -> dict[int, Declaration]:
        return dict(self.k.program.tables.members(self.k[BEFORE]))

    def _words(self, record: int, *kinds: str) -> str:
        """What a record is, or whose it is."""
        table, row = self._tables[record], self.k[BEFORE][ROWS][record]
        fields = list((table.fields or {}).values())
        return " ".join(self.value(fields[n].type, row[n]) for n in naming_columns(table, *kinds))

    def owner(self, record: int) -> str:
        return self._words(record, "player")

    def own_id(self, record: int) -> str | None:
        """Its id, unless that is a made-up one or looks just like one."""
        id, stem = self.k.given_ids[record], id_stem(self._tables[record], self.k[BEFORE][ROWS][record])
        return None if id is None or (id.rpartition("-")[0] == stem and id[-1].isdigit()) else id

    def name(self, record: int) -> str:
        """Its required text; else `dog rex`, or for a made-up id `dog 2`, or with numbers `hearts 7`."""
        kind, id = self._words(record, "enum"), self.k[IDS][record]
        if text := self._words(record, "text"):
            return text
        if kind and self._words(record, "int") and not self.own_id(record):
            return self._words(record, "enum", "int")
        return f"{kind} {self.own_id(record) or id.rpartition('-')[2]}" if kind else id

    def record(self, record: int) -> str:
        owner = self.owner(record)
        return f"{self.name(record)} ({owner})" if owner else self.name(record)

    def records(self, records: Iterable[int], m: Sequence[Any] | None = None, *, owners: bool = True) -> str:
        """Records without ids of their own are counted. With `m`, each comes with its traits."""
        groups: dict[tuple[str, ...], list[int]] = {}
        for record in records:
            notes = [self.owner(record)] * owners + (self.traits(record, m) if m else [])
            kind = (
                ""
                if self.own_id(record) or self._words(record, "text", "int")
                else self._words(record, "enum")
            )
            groups.setdefault((kind or self.name(record), *filter(None, notes)), []).append(record)
        return ", ".join(
            (f"{len(group)} × {kind}" if group[1:] else self.name(group[0]))
            + (f" ({', '.join(notes)})" * bool(notes))
            for (kind, *notes), group in groups.items()
        ) or say("nothing", self.lang)

    def traits(self, record: int, m: Sequence[Any]) -> list[str]:
        """The fields that differ from their defaults, besides those in the record's name."""
        table = self._tables[record]
        named = naming_columns(table, "player", "text")
        if not naming_columns(table, "text"):
            named += naming_columns(
                table, "enum", *["int"] * bool(naming_columns(table, "enum") and not self.own_id(record))
            )
        pairs = enumerate(zip((table.fields or {}).values(), m[ROWS][record], strict=True))
        start = self.k[BEFORE][ROWS][record]
        return [
            self.trait(field, value)
            for n, (field, value) in pairs
            if value != (start[n] if n in named else field.default)
        ]

    def trait(self, field: Declaration, value: Any) -> str:
        label = field.label(self.lang)
        if field.type.kind == "record" and value is not None:
            return f"{label} {self.name(value)}"
        return label if value is True else f"{label}: {self.value(field.type, value)}"

    def by_owner(self, records: Sequence[int], m: Sequence[Any] | None = None) -> list[str]:
        lines = []
        for owner in Counter(map(self.owner, records)):
            listed = self.records([r for r in records if self.owner(r) == owner], m, owners=False)
            lines.append(f"{owner}: {listed}" if owner else listed)
        return lines

    def state_lines(self, m: Sequence[Any]) -> list[str]:
        """Every list of records, and the plain values: those that changed, or all if there are no records."""
        lines = []
        for slot, declaration in self.rules.state.values():
            label = declaration.label(self.lang)
            if declaration.fields is not None:
                listed = self.by_owner(m[slot] or (), m) or [say("nothing", self.lang)]
                bare = len(self.rules.tables) == 1 and m[slot] and naming_columns(declaration, "player")
                lines += listed if bare else [f"{label}: {line}" for line in listed]
            elif m[slot] != self.k[BEFORE][slot] or (m[slot] is not None and not self.rules.tables):
                lines.append(f"{label}: {self.value(declaration.type, m[slot])}")
        return lines

    def state(self, m: Sequence[Any], *, short: bool = False) -> dict[str, Any]:
        """As a state file, with canonical names. `short` leaves out what goes without saying."""
        return {
            name: self._data(declaration, m[slot], m, short)
            for name, (slot, declaration) in self.rules.state.items()
            if _worth_writing(declaration, m[slot], short)
        }

    def _data(self, declaration: Declaration, value: Any, m: Sequence[Any], short: bool) -> Any:
        if declaration.fields is None or value is None:
            return self.data(declaration.type, value)
        return [
            {"id": self.k[IDS][record]}
            | {
                field.name: self.data(field.type, cell)
                for field, cell in zip(declaration.fields.values(), m[ROWS][record], strict=True)
                if _worth_writing(field, cell, short)
            }
            for record in value
        ]

    def word(self, type: Type, value: Any) -> str:
        """A value as it is typed in an option, the same in every language."""
        if type.kind == "list" and value is not None:
            return ",".join(self.word(type.element, item) for item in value)
        return str(value).lower() if value is None or isinstance(value, bool) else str(self.data(type, value))

    def data(self, type: Type, value: Any) -> Any:
        """A value as JSON holds it."""
        if value is None or not type.holds_records:
            return as_data(value)
        return (
            self.k[IDS][value] if type.kind == "record" else [self.data(type.element, item) for item in value]
        )


def _worth_writing(declaration: Declaration, value: Any, short: bool) -> bool:
    return value != declaration.default or (value is not None and not short)
