"""The types of values, and how state, settings and vars are declared."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...messages import Text
from ...source import Span
from ...spelling import fold


@dataclass(frozen=True, eq=False)
class Named:
    """Something that people may call by its name, by its label in any language, or by an alias."""

    name: str
    label: Text
    aliases: tuple[str, ...]
    span: Span | None

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.label.versions.values(), *self.aliases)


def by_spelling(things: Mapping[str, Named]) -> dict[str, str]:
    """Names by folded spelling. A name beats another thing's label or alias."""
    loose = {fold(word): name for name, thing in things.items() for word in thing.spellings}
    return loose | {fold(name): name for name in things}


@dataclass(frozen=True, eq=False)
class Member(Named):
    """One value of an enum."""

    attributes: Mapping[str, Any] = field(default_factory=dict)
    #: The ruling that each attribute rests on.
    rulings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Enum:
    members: Mapping[str, Member]
    attributes: Mapping[str, Declaration] = field(default_factory=dict)

    @classmethod
    def of(cls, names: Any) -> Enum:
        return cls({name: Member(name, Text.plain(name), (), None) for name in names})

    @cached_property
    def spelt(self) -> dict[str, str]:
        return by_spelling(self.members)


@dataclass(frozen=True)
class Type:
    """`unknown` stands for anything already reported, and fits everywhere so that no second error follows."""

    kind: str
    item: Type | None = None
    enum: Enum | None = None
    #: For a record, the name of its list.
    table: str = ""
    optional: bool = False
    #: For text that is known to be one of some quoted words: each with its place.
    words: tuple[tuple[str, Span], ...] = ()

    @property
    def element(self) -> Type:
        return self.item or UNKNOWN

    @property
    def required(self) -> Type:
        return replace(self, optional=False) if self.optional else self

    @property
    def holds_records(self) -> bool:
        return self.kind == "record" or (self.item is not None and self.item.holds_records)

    def __str__(self) -> str:
        if self.kind == "list":
            return "a list" if self.element.kind == "unknown" else f"a list (each {self.element})"
        if self.enum:
            names = list(self.enum.members)
            return f"one of {', '.join(names[:6])}{', …' if len(names) > 6 else ''}"
        return f"a record of {self.table}" if self.kind == "record" else _NAMES[self.kind]


_NAMES = {
    "int": "a number",
    "bool": "true or false",
    "text": "text",
    "player": "a player",
    "dice": "dice",
    "none": "none",
    "unknown": "a value",
}
INT, BOOL, TEXT, PLAYER, DICE, UNKNOWN = map(Type, ("int", "bool", "text", "player", "dice", "unknown"))
NONE = Type("none", optional=True)


def list_of(item: Type) -> Type:
    return Type("list", item)


def common(a: Type, b: Type) -> Type | None:
    """The type that holds the values of both, if there is one. Quoted words give way to enums and players."""
    optional = a.optional or b.optional
    for one, other in ((a, b), (b, a)):
        if one.kind == "unknown":
            return other
        if one.kind == "none" or (one.kind == "text" and other.kind in ("enum", "player")):
            return replace(other, optional=optional)
    if a.kind != b.kind or a.table != b.table:
        return None
    if a.enum and b.enum and a.enum is not b.enum:
        ours, theirs = a.enum.members.keys(), b.enum.members.keys()
        if ours.isdisjoint(theirs):
            return None
        wider = a.enum if ours >= theirs else b.enum if theirs >= ours else Enum.of([*ours, *theirs])
        return Type("enum", enum=wider, optional=optional)
    if a.kind == "list":
        item = common(a.element, b.element)
        return item and Type("list", item, optional=optional)
    words = tuple(dict.fromkeys(a.words + b.words)) if a.words and b.words else ()
    return replace(a, optional=optional, words=words)


@dataclass(frozen=True, eq=False)
class Declaration(Named):
    type: Type = UNKNOWN
    #: None if there is no default, or if the default is none.
    default: Any = None
    min: int | None = None
    max: int | None = None
    #: For a list of plain values.
    item: Declaration | None = None
    #: For a list of records.
    fields: Mapping[str, Declaration] | None = None
    suggest: tuple[str, ...] = ()
    when_lost: Text | None = None

    @property
    def needs_value(self) -> bool:
        return self.default is None and not self.type.optional

    @cached_property
    def spelt(self) -> dict[str, str]:
        return by_spelling(self.fields or {})

    @cached_property
    def columns(self) -> dict[str, int]:
        """Where each field stands in a record's row."""
        return {name: column for column, name in enumerate(self.fields or ())}
