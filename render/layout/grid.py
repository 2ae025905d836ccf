"""What stands above and beside what, with no measures yet.

Boxes stand in rows. A strand is a vertical run of boxes and of the lines between them. Strands keep their
left-to-right order in every row, so a line can run down its strand, or along a track between two rows,
without ever meeting a box. That is what keeps the main line straight and all corners square.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from ..diagram import Arrow, Box


class Side(IntEnum):
    """Its value is the sign of a step that way."""

    LEFT = -1
    RIGHT = 1


@dataclass(eq=False)
class Strand:
    """The spine is the strand of the start, and the main line returns to it."""

    is_left_of_spine: bool = False
    #: It belongs to something on its right, and so keeps as close to that as it can.
    leans_right: bool = False
    has_boxes: bool = False


@dataclass(eq=False)
class Track:
    """A horizontal line between two rows."""

    strands: list[Strand]
    #: Tracks with the same purpose may lie at one height, as their lines become one anyway.
    purpose: Hashable


#: A `forward` line runs down to its box. A `loop` runs up to it, and a `turning` one goes down just far
#: enough to get to such a loop. A `fan` has left its box, and branches in the next channel.
LineKind = Literal["forward", "loop", "turning", "fan"]


@dataclass(eq=False)
class Line:
    """A stretch of one strand, which the arrows to one box share."""

    kind: LineKind
    strand: Strand
    box: Box
    #: The row in which it began.
    since: int
    #: Where it turns off. Without, it ends at its box.
    onward: tuple[Track, Line] | None = None


class Departure(NamedTuple):
    #: None for the bottom of the box.
    side: Side | None
    #: None if the arrow's target stands right there.
    line: Line | None


@dataclass
class Row:
    #: Those above it. One that comes later lies lower, where the two are in each other's way.
    tracks: list[Track] = field(default_factory=list)
    #: From left to right, with those whose line only passes through.
    strands: list[Strand] = field(default_factory=list)
    boxes: dict[Strand, Box] = field(default_factory=dict)


@dataclass
class Grid:
    rows: list[Row] = field(default_factory=list)
    departures: dict[Arrow, Departure] = field(default_factory=dict)
    crossings: int = 0
