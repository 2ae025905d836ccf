"""Declarations give the type and limits of state, settings, vars and the fields of records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal

from .. import limits
from ..immutable import immutable
from ..messages import Text
from ..source import Span
from .types import UNKNOWN, EnumType, Named, PlayerType, RecordType, Type, Value, by_spelling, innermost

#: A run's memory is a row of slots. These come first; those of the variables follow.
FUEL = 0  # the work done since the last request
ROWS = 1  # for each record, the values of its fields
ROSTER = 2  # for each record, who it is
OUTCOME = 3  # that of the chart which ended last
FIRST_FREE_SLOT = 4


@immutable(kw_only=True)
class Declaration(Named):
    """A Declaration says which values a name may have."""

    type: Type = UNKNOWN
    #: The default is None if there is none, or if it is `none`.
    default: Value = None
    #: These limit a number, or the length of a list.
    min: int | None = None
    max: int | None = None
    #: This declares the items of a list of plain values.
    item: Declaration | None = None
    #: These names are offered for a player.
    suggest: tuple[str, ...] = ()
    #: For a reference, this is said when its target is removed.
    when_lost: Text | None = None

    @property
    def needs_value(self) -> bool:
        return self.default is None and not self.type.optional

    @cached_property
    def least_and_most(self) -> tuple[int, int]:
        """Returns the smallest and the largest value that a number may have."""
        least = limits.SMALLEST_INT if self.min is None else max(self.min, limits.SMALLEST_INT)
        most = limits.LARGEST_INT if self.max is None else min(self.max, limits.LARGEST_INT)
        return least, most

    @cached_property
    def numbers(self) -> range:
        least, most = self.least_and_most
        return range(least, most + 1)


@immutable(kw_only=True)
class RecordList(Declaration):
    """A RecordList declares a list of records in the state. Vars and references only point into it."""

    fields: Mapping[str, Declaration]

    @cached_property
    def by_spelling(self) -> dict[str, str]:
        return by_spelling(self.fields)

    @cached_property
    def columns(self) -> dict[str, int]:
        """Returns where each field stands in a record's row."""
        return {name: column for column, name in enumerate(self.fields)}

    @cached_property
    def references(self) -> dict[int, Declaration]:
        """Returns the fields that point to records, by column."""
        columns = enumerate(self.fields.values())
        return {column: field for column, field in columns if isinstance(field.type, RecordType)}

    def required_fields(self, kind: type[Type]) -> tuple[Declaration, ...]:
        """Returns the fields of one type that every entry must give. Records are named after these."""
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


@immutable()
class Variable:
    """A Variable is something that a run can change, with its slot in the memory."""

    slot: int
    declaration: Declaration
    role: Role

    @property
    def span(self) -> Span | None:
        return self.declaration.span

    @classmethod
    def internal(cls, slot: int, name: str, type: Type) -> Variable:
        return cls(slot, Declaration(name=name, label=Text.plain(name), type=type), "internal")


def declarations_within(declaration: Declaration) -> Iterator[Declaration]:
    """Yields the declaration, and those of its fields, items and enum attributes."""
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


def with_their_fields(state: Iterable[Variable]) -> list[Declaration]:
    """Returns the declarations of the variables. That of a record list is followed by those of its fields."""
    found = []
    for variable in state:
        found.append(variable.declaration)
        if isinstance(variable.declaration, RecordList):
            found += variable.declaration.fields.values()
    return found


def has_players(declaration: Declaration) -> bool:
    """Returns whether the declared value, its items or its records' fields are players."""
    if isinstance(declaration, RecordList):
        return any(map(has_players, declaration.fields.values()))
    return isinstance(innermost(declaration.type), PlayerType)
