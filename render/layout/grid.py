"""A grid says what stands above and beside what. It has no coordinates yet.

Boxes stand in layers. A column is a vertical run of boxes and of the wires between them, like a block in the
method of Brandes and Köpf. The channel between two layers holds horizontal tracks, as in channel routing.

Columns keep their left-to-right order in every layer, so a line can run down its column or along a track
without ever meeting a box. That keeps the main line straight and all corners square.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from ..diagram import Arrow, Box


class Side(IntEnum):
    """A side is left or right. Its value is the sign of a step that way."""

    LEFT = -1
    RIGHT = 1


@dataclass(eq=False)
class Column:
    """A column is a run of boxes and wires with one `x`. The spine is the column of the main line."""

    is_left_of_spine: bool = False
    #: Such a column belongs to something on its right, and keeps as close to that as it can.
    leans_right: bool = False
    has_boxes: bool = False


@dataclass(eq=False)
class Track:
    """A track is a horizontal line in the channel between two layers."""

    columns: list[Column]
    #: Tracks with the same purpose may lie at one height, as their wires become one anyway.
    purpose: Hashable


#: A `forward` wire runs down to its box. A `loop` runs up to it, and a `turning` one goes down just far
#: enough to get to such a loop. A `fan` has left its box, and branches in the next channel.
WireKind = Literal["forward", "loop", "turning", "fan"]


@dataclass(eq=False)
class Wire:
    """A wire is a vertical line in one column, which the arrows to one box share."""

    kind: WireKind
    column: Column
    box: Box
    #: The wire began in the layer with this number.
    since: int
    #: The wire turns onto this track, and goes on as that wire. If this is None, it ends at its box.
    onward: tuple[Track, Wire] | None = None


class Port(NamedTuple):
    """A port says where an arrow leaves its box, and on which wire."""

    #: The side is None for the bottom of the box.
    side: Side | None
    #: The wire is None for a flat edge, whose target stands right beside its source.
    wire: Wire | None


@dataclass
class Layer:
    """A layer is one row of boxes, with the channel above it."""

    #: Of two tracks that are in each other's way, the later one lies lower.
    tracks: list[Track] = field(default_factory=list)
    #: The columns go from left to right, and include those whose wire only passes through.
    columns: list[Column] = field(default_factory=list)
    boxes: dict[Column, Box] = field(default_factory=dict)


@dataclass
class Grid:
    """A grid is the result of a sweep."""

    layers: list[Layer] = field(default_factory=list)
    ports: dict[Arrow, Port] = field(default_factory=dict)
    crossings: int = 0
