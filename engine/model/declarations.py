"""How state, settings, vars and the fields of records are declared."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from .. import limits
from ..messages import Text
from .types import UNKNOWN, EnumType, Named, PlayerType, RecordType, Type, Value, by_spelling, innermost

#: A run's memory is a row of slots. These come first; those of the variables follow.
FUEL = 0  # the work done since the last request
ROWS = 1  # for each record, the values of its fields
ROSTER = 2  # for each record, who it is
OUTCOME = 3  # that of the chart which ended last
FIRST_FREE_SLOT = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class Declaration(Named):
    type: Type = UNKNOWN
    #: None if there is no default, or if the default is none.
    default: Value = None
    #: The limits of a number, or of a list's length.
    min: int | None = None
    max: int | None = None
    #: For a list of plain values, its items.
    item: Declaration | None = None
    #: For a player, names to offer.
    suggest: tuple[str, ...] = ()
    #: For a reference, what to say when its target is removed.
    when_lost: Text | None = None

    @property
    def needs_value(self) -> bool:
        return self.default is None and not self.type.optional

    @cached_property
    def least_and_most(self) -> tuple[int, int]:
        """That a number may be."""
        least = limits.SMALLEST_INT if self.min is None else max(self.min, limits.SMALLEST_INT)
        most = limits.LARGEST_INT if self.max is None else min(self.max, limits.LARGEST_INT)
        return least, most

    @cached_property
    def numbers(self) -> range:
        least, most = self.least_and_most
        return range(least, most + 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class RecordList(Declaration):
    """A list of records in the state. Vars and references only point to its records."""

    fields: Mapping[str, Declaration]

    @cached_property
    def by_spelling(self) -> dict[str, str]:
        return by_spelling(self.fields)

    @cached_property
    def columns(self) -> dict[str, int]:
        """Where each field stands in a record's row."""
        return {name: column for column, name in enumerate(self.fields)}

    @cached_property
    def references(self) -> dict[int, Declaration]:
        """The fields that point to records, by column."""
        columns = enumerate(self.fields.values())
        return {column: field for column, field in columns if isinstance(field.type, RecordType)}

    def required_fields(self, kind: type[Type]) -> tuple[Declaration, ...]:
        """The fields of one type that every entry must give. Records are named after these."""
        return self._required_by_kind.get(kind, ())

    @cached_property
    def _required_by_kind(self) -> dict[type[Type], tuple[Declaration, ...]]:
        found: dict[type[Type], tuple[Declaration, ...]] = {}
        for field in self.fields.values():
            if field.needs_value:
                found[type(field.type)] = (*found.get(type(field.type), ()), field)
        return found


#: A `temporary` is a name that `as` gives. An `internal` one belongs to trampel itself.
Role = Literal["state", "var", "temporary", "internal"]


@dataclass(frozen=True, eq=False)
class Variable:
    """Something that a run can change, and its slot in the memory."""

    slot: int
    declaration: Declaration
    role: Role

    @classmethod
    def internal(cls, slot: int, name: str, type: Type) -> Variable:
        return cls(slot, Declaration(name=name, label=Text.plain(name), type=type), "internal")


def declarations_within(declaration: Declaration) -> Iterator[Declaration]:
    """The declaration, and those of its fields, items and enum attributes."""
    yield declaration
    inner: list[Declaration] = []
    if isinstance(declaration, RecordList):
        inner += declaration.fields.values()
    if declaration.item:
        inner.append(declaration.item)
    if isinstance(declaration.type, EnumType):
        inner += declaration.type.enum.attributes.values()
    for found in inner:
        yield from declarations_within(found)


def has_players(declaration: Declaration) -> bool:
    """Whether its value names players: itself, its items or its records' fields."""
    if isinstance(declaration, RecordList):
        return any(map(has_players, declaration.fields.values()))
    return isinstance(innermost(declaration.type), PlayerType)
