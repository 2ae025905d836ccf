"""What stands above and beside what, with no measures yet.

Boxes stand in layers. A column is a vertical run of boxes and of the wires between them. Strands keep their
left-to-right order in every layer, so a wire can run down its column, or along a track between two layers,
without ever meeting a box. That is what keeps the main wire straight and all corners square.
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
class Column:
    """The spine is the column of the start, and the main wire returns to it."""

    is_left_of_spine: bool = False
    #: It belongs to something on its right, and so keeps as close to that as it can.
    leans_right: bool = False
    has_boxes: bool = False


@dataclass(eq=False)
class Track:
    """A horizontal wire between two layers."""

    columns: list[Column]
    #: Tracks with the same purpose may lie at one height, as their wires become one anyway.
    purpose: Hashable


#: A `forward` wire runs down to its box. A `loop` runs up to it, and a `turning` one goes down just far
#: enough to get to such a loop. A `fan` has left its box, and branches in the next channel.
WireKind = Literal["forward", "loop", "turning", "fan"]


@dataclass(eq=False)
class Wire:
    """A segment of one column, which the arrows to one box share."""

    kind: WireKind
    column: Column
    box: Box
    #: The layer in which it began.
    since: int
    #: Where it turns off. Without, it ends at its box.
    onward: tuple[Track, Wire] | None = None


class Port(NamedTuple):
    #: None for the bottom of the box.
    side: Side | None
    #: None if the arrow's target stands right there.
    wire: Wire | None


@dataclass
class Layer:
    #: Those above it. One that comes later lies lower, where the two are in each other's way.
    tracks: list[Track] = field(default_factory=list)
    #: From left to right, with those whose wire only passes through.
    columns: list[Column] = field(default_factory=list)
    boxes: dict[Column, Box] = field(default_factory=dict)


@dataclass
class Grid:
    layers: list[Layer] = field(default_factory=list)
    ports: dict[Arrow, Port] = field(default_factory=dict)
    crossings: int = 0
