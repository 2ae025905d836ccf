"""A state as somebody wrote it, with every value checked. A run's memory is laid out from this."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..findings import Finding
from ..source import Span
from .types import Value


@dataclass(frozen=True)
class RecordReference:
    """What a reference field says: the id of another record."""

    id: str
    #: The word is one like `none`, and means that unless a record has it for its id.
    may_mean_none: bool


@dataclass(frozen=True)
class RecordEntry:
    """One line of a list of records. It stands for `count` records."""

    #: The fields that were given. Players are as typed, and references are `Reference`s.
    values: Mapping[str, Value]
    id: str | None = None
    count: int = 1
    span: Span | None = field(default=None, compare=False)
    #: Where each of its keys was written.
    places: Mapping[str, Span] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class RecordEntries:
    """The value of a list of records, in a state or as its default."""

    entries: tuple[RecordEntry, ...]
    #: What is wrong with them. A faulty default stops only the runs that fall back on it.
    faults: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class GivenState:
    #: The values that were given. Players are as typed, and lists of records are `Entries`.
    values: Mapping[str, Value]
    span: Span | None = None
    places: Mapping[str, Span] = field(default_factory=dict)
    faults: tuple[Finding, ...] = ()
    #: False if it lacks a value whose fault the parser has reported.
    is_whole: bool = True
