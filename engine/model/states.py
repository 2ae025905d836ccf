"""Defines a state as somebody wrote it, with every value checked.

A run's memory is built from it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..findings import Finding
from ..source import Span
from .types import Value


@dataclass(frozen=True)
class RecordReference:
    """A RecordReference is what a reference field says: the id of another record."""

    id: str
    #: This is true of a word like `none`, which means none unless a record has it for its id.
    may_mean_none: bool


@dataclass(frozen=True)
class RecordEntry:
    """A RecordEntry is one line of a record list. It stands for `count` records."""

    #: These fields were given. Players are as typed, and references are `RecordReference`s.
    values: Mapping[str, Value]
    id: str | None = None
    count: int = 1
    span: Span | None = field(default=None, compare=False)
    #: This says where each key of the entry was written.
    places: Mapping[str, Span] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class RecordEntries:
    """RecordEntries are the value of a record list, in a state or as its default."""

    entries: tuple[RecordEntry, ...]
    #: The faults of a default stop only the runs that fall back on it.
    faults: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class GivenState:
    """A GivenState is a state as it was given, without defaults."""

    #: These values were given. Players are as typed, and record lists are `RecordEntries`.
    values: Mapping[str, Value]
    span: Span | None = None
    places: Mapping[str, Span] = field(default_factory=dict)
    faults: tuple[Finding, ...] = ()
    #: This is false if the state lacks a value whose fault the parser has reported.
    is_whole: bool = True
