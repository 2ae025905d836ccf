"""Declared bounds: the starting states that `explore` and `diff` try."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..findings import Finding
from .types import Value


@dataclass(frozen=True)
class RecordBounds:
    """Any `least` to `most` records, each of one of the sorts."""

    least: int
    most: int
    #: A sort lists the values of some fields, as plain data.
    sorts: tuple[Mapping[str, Sequence[Value]], ...]
    #: For a reference field, the records that point by it to each of these.
    carried: Mapping[str, RecordBounds]


@dataclass(frozen=True)
class Bounds:
    #: For plain state, its values as plain data.
    values: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    #: For a list of records, groups of records that add up.
    records: Mapping[str, tuple[RecordBounds, ...]] = field(default_factory=dict)
    #: What is wrong with them. That stops only the commands that need bounds.
    faults: tuple[Finding, ...] = ()
