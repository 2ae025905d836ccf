"""Bounds declare the initial states that `explore` and `diff` try."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..findings import Finding
from .types import Value


@dataclass(frozen=True)
class RecordBounds:
    """RecordBounds allow from `least` to `most` records, each of which is of one of the sorts."""

    least: int
    most: int
    #: A sort lists the values of some fields, as plain data.
    sorts: tuple[Mapping[str, Sequence[Value]], ...]
    #: For a reference field, these bound the records that point by it to each record of this group.
    carried: Mapping[str, RecordBounds]


@dataclass(frozen=True)
class Bounds:
    """Bounds are one entry under `bounds`."""

    #: These are the values to try for each part of the state that is no record list, as plain data.
    values: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    #: Each record list is made of these groups of records together.
    records: Mapping[str, tuple[RecordBounds, ...]] = field(default_factory=dict)
    #: These faults stop only the commands that need bounds.
    faults: tuple[Finding, ...] = ()
