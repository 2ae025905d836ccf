"""Holds points and rectangles. Lengths are in typographic points, and `y` grows downward."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

#: Coordinates that differ by less are the same but for rounding.
TOLERANCE = 0.01
_STEPS_PER_CORNER = 6


class Point(NamedTuple):
    """A point is a position in a picture."""

    x: float
    y: float


class Size(NamedTuple):
    """A size is the width and height of a sheet of paper."""

    width: float
    height: float


class Frame(NamedTuple):
    """A frame is the rectangle that a box fills."""

    centre_x: float
    top: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.centre_x - self.width / 2

    @property
    def right(self) -> float:
        return self.centre_x + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.top + self.height / 2

    @property
    def centre(self) -> Point:
        return Point(self.centre_x, self.centre_y)

    @property
    def bottom(self) -> float:
        return self.top + self.height


def midpoint(one: Point, other: Point) -> Point:
    return Point((one.x + other.x) / 2, (one.y + other.y) / 2)


def rectangle(corner: Point, opposite: Point) -> list[Point]:
    return [corner, Point(opposite.x, corner.y), opposite, Point(corner.x, opposite.y)]


def rounded_rectangle(top_left: Point, bottom_right: Point, radius: float) -> list[Point]:
    """Returns a polygon whose corners are made of many short sides, clockwise from the lower right."""
    centres = rectangle(
        Point(bottom_right.x - radius, bottom_right.y - radius),
        Point(top_left.x + radius, top_left.y + radius),
    )
    return [
        Point(x + radius * cos, y + radius * sin)
        for corner, (x, y) in enumerate(centres)
        for cos, sin in _quarter_circle(corner)
    ]


@cache
def _quarter_circle(corner: int) -> list[Point]:
    steps = range(corner * _STEPS_PER_CORNER, (corner + 1) * _STEPS_PER_CORNER + 1)
    angles = [step * math.pi / (2 * _STEPS_PER_CORNER) for step in steps]
    return [Point(math.cos(angle), math.sin(angle)) for angle in angles]
