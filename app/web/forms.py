"""The controls for a state and for settings, made from their declarations."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from trampel.engine.api import Declaration, PartialState, Presenter, Table, fold, types

from ..wording import say, tell

#: More choices than this go into a drop-down list.
_MOST_BUTTONS = 6


def command(*parts: Any) -> str:
    """What a button sends; `edits` carries it out."""
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Button:
    label: str
    command: str
    pressed: bool | None = None
    #: How many of these there are already.
    count: int = 0


@dataclass(frozen=True)
class Control:
    """A row of buttons, or an input whose name is its place in the state or settings."""

    label: str
    buttons: Sequence[Button] = ()
    name: str = ""
    value: str = ""
    declaration: Declaration | None = None
    options: Sequence[tuple[str, str]] = ()
    hint: str = ""

    @property
    def is_number(self) -> bool:
        return self.declaration is not None and isinstance(self.declaration.type, types.IntType)


@dataclass(frozen=True)
class Entry:
    """One line of a list of records."""

    title: str
    owner: str
    count: int
    less: str
    more: str
    toggles: list[Button] = field(default_factory=list)
    #: Inputs for required fields, and those behind "More".
    required: list[Control] = field(default_factory=list)
    inputs: list[Control] = field(default_factory=list)
    #: The values that only the inputs show.
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Listing:
    label: str
    owners: list[Button]
    adders: list[Button]
    entries: list[Entry]


def leading(table: Table, kind: str) -> Declaration | None:
    """The first required field of a kind: what a record is (`enum`), or whose (`player`)."""
    return next(
        (f for f in (table.fields or {}).values() if types.keyword_of(f.type) == kind and f.needs_value), None
    )


def players_on_offer(draft: PartialState, *more: str) -> list[str]:
    declared = [
        d
        for top in draft.declarations
        for d in (top, *(top.fields if isinstance(top, Table) else {}).values())
    ]
    suggested = [name.lower() for declaration in declared for name in declaration.suggest]
    names = {fold(name): name for name in (*suggested, *draft.players, *filter(None, more))}
    return list(names.values()) + [name for name in ("a", "b") if name not in names][: max(0, 2 - len(names))]


def control(
    declaration: Declaration, value: Any, place: list[Any], show: Presenter, players: Sequence[str] = ()
) -> Control:
    """`value` is plain data, as in a state file."""
    type, lang = declaration.type, show.lang
    label, choices = declaration.label(lang), list[tuple[Any, str]]()
    if isinstance(type, types.EnumType):
        choices = [(name, member.label(lang)) for name, member in type.enum.members.items()]
    elif types.keyword_of(type) == "bool":
        choices = [(False, say("no", lang)), (True, say("yes", lang))]
    elif types.keyword_of(type) == "player":
        choices = [(name, name) for name in players]
    choices = [(None, "–"), *choices] if choices and type.optional else choices
    if 0 < len(choices) <= _MOST_BUTTONS:
        return Control(
            label, [Button(text, command("set", place, choice), choice == value) for choice, text in choices]
        )
    options = [(_typed(choice), text) for choice, text in choices]
    options = [("", "–"), *options] if options and value is None and not type.optional else options
    hint = "a, b, c" if types.keyword_of(type) == "list" else ""
    return Control(label, (), command(*place), _typed(value), declaration, options, hint)


def _typed(value: Any) -> str:
    if isinstance(value, list | tuple) and not hasattr(value, "sides"):
        return ", ".join(map(_typed, value))
    return "" if value is None else str(value)


class FieldForm:
    def __init__(self, draft: PartialState, owner: str) -> None:
        self.draft, self.show, self.lang = draft, draft.presenter, draft.lang
        self.players = players_on_offer(draft, owner)
        self.owner = owner or next(
            (
                draft.state[d.name]
                for d in draft.declarations
                if types.keyword_of(d.type) == "player" and draft.state.get(d.name)
            ),
            self.players[0],
        )
        self.values = [
            control(d, draft.state.get(d.name, d.default), ["state", d.name], self.show, self.players)
            for d in draft.declarations
            if not isinstance(d, Table)
        ]
        self.listings = [self._listing(table) for table in draft.declarations if isinstance(table, Table)]

    def _listing(self, table: Table) -> Listing:
        kind, whose = leading(table, "enum"), leading(table, "player")
        base = {whose.name: self.owner} if whose else {}
        members = kind.type.enum.members if kind and isinstance(kind.type, types.EnumType) else {}
        adders = []
        for name, member in members.items() if kind else ():
            given = {kind.name if kind else "": name} | base
            alike = [
                entry for entry in self.draft.state.get(table.name, ()) if entry.items() >= given.items()
            ]
            count = sum(entry.get("count", 1) for entry in alike)
            adders.append(Button(member.label(self.lang), command("add", table.name, given), count=count))
        entries = zip(
            self.draft.state.get(table.name, ()), self.draft.first_records.get(table.name, ()), strict=True
        )
        return Listing(
            table.label(self.lang),
            [Button(name, command("owner", name), name == self.owner) for name in self.players if whose],
            adders or [Button(tell("add", self.lang), command("add", table.name, base))],
            [self._entry(table, number, data, record) for number, (data, record) in enumerate(entries)],
        )

    def _entry(self, table: Table, number: int, data: dict[str, Any], record: int) -> Entry:
        kind, count = leading(table, "enum"), data.get("count", 1)
        title = (
            self.show.value(kind.type, data[kind.name])
            if kind and "id" not in data
            else self.show.name(record)
        )
        less, more = (command("count", table.name, number, step) for step in (-1, 1))
        entry = Entry(title, self.show.owner(record), count, less, more)
        for declared in [declared for declared in (table.fields or {}).values() if declared is not kind]:
            name, label = declared.name, declared.label(self.lang)
            place, value = ["state", table.name, number, name], data.get(name, declared.default)
            if types.keyword_of(declared.type) == "record":
                entry.toggles.extend(self._targets(table, record, declared, place, value))
            elif name not in data and not self._may_change(table, record, declared):
                continue
            elif types.keyword_of(declared.type) == "bool":
                entry.toggles.append(Button(label, command("set", place, not value), bool(value)))
            elif declared.needs_value and declared is not leading(table, "player"):
                entry.required.append(control(declared, value, place, self.show, self.players))
            else:
                entry.inputs.append(control(declared, value, place, self.show, self.players))
                if name in data and declared is not leading(table, "player"):
                    entry.notes.append(f"{label}: {_typed(value)}")
        return entry

    def _may_change(self, table: Table, record: int, declared: Declaration) -> bool:
        """A control is left out where the rules' checks would refuse the nearest other value."""
        if types.keyword_of(declared.type) == "bool":
            return self.draft.tolerates(table, record, declared.name, not declared.default)
        is_number = types.keyword_of(declared.type) == "int" and declared.default is not None
        return not is_number or self.draft.tolerates(table, record, declared.name, declared.default + 1)

    def _targets(
        self, table: Table, record: int, declared: Declaration, place: list[Any], value: Any
    ) -> list[Button]:
        assert isinstance(declared.type, types.RecordType)
        buttons, home = [], declared.type.table
        for number, target in enumerate(self.draft.first_records.get(home, ())):
            label = f"{declared.label(self.lang)} {self.show.record(target)}"
            if value == self.draft.id(target):
                buttons.append(Button(label, command("set", place, None), True))
            elif target != record and self.draft.tolerates(table, record, declared.name, target):
                buttons.append(Button(label, command("point", place, home, number), False))
        return buttons
