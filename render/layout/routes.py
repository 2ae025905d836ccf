"""The line of each arrow, corner by corner, once boxes and tracks have their places."""

from __future__ import annotations

from dataclasses import dataclass

from ..diagram import Arrow
from ..geometry import TOLERANCE, Point, is_vertical
from ..metrics import text_width
from .columns import Columns
from .grid import Departure, Side
from .heights import Heights

#: From a line that leaves sideways up to its label's baseline, and from the box to that label.
_SIDE_LABEL_GAP = 4
#: From a line that leaves downward to its label, and from the box down to that label's baseline.
_LOWER_LABEL_GAP = 5
_LOWER_LABEL_DROP = 12


@dataclass(frozen=True)
class Route:
    points: list[Point]
    #: The left end of its label's baseline.
    label_at: Point


def route_of(arrow: Arrow, departure: Departure, columns: Columns, heights: Heights) -> Route:
    source = heights.frames[arrow.source]
    target = heights.frames[arrow.target]
    side, line = departure
    start = Point(source.centre_x, source.bottom)
    if side:
        start = Point(source.centre_x + side * source.width / 2, source.centre_y)
    label_at = _place_of_label(arrow.label, start, side)
    if side and line is None:
        return Route([start, Point(target.centre_x - side * target.width / 2, start.y)], label_at)

    points = [start]
    y = start.y
    while line:
        x = columns.strand_x[line.strand]
        points.append(Point(x, y))
        if line.onward is None:
            break
        track, line = line.onward
        y = heights.track_y[track]
        points.append(Point(x, y))
    return Route(_corners([*points, Point(target.centre_x, target.top)]), label_at)


def _place_of_label(label: str, start: Point, side: Side | None) -> Point:
    if side is None:
        return Point(start.x + _LOWER_LABEL_GAP, start.y + _LOWER_LABEL_DROP)
    if side == Side.RIGHT:
        return Point(start.x + _SIDE_LABEL_GAP, start.y - _SIDE_LABEL_GAP)
    return Point(start.x - _SIDE_LABEL_GAP - text_width(label), start.y - _SIDE_LABEL_GAP)


def _corners(points: list[Point]) -> list[Point]:
    """Without those that lie in line with their neighbours."""
    corners: list[Point] = []
    for point in points:
        while len(corners) > 1 and _are_in_line(*corners[-2:], point):
            corners.pop()
        corners.append(point)
    return corners


def _are_in_line(*points: Point) -> bool:
    first, *others = points
    is_level = all(abs(point.y - first.y) < TOLERANCE for point in others)
    return is_level or all(is_vertical(first, point) for point in others)
