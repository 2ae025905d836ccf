"""This step routes each arrow orthogonally along its wires and tracks, once they have coordinates."""

from __future__ import annotations

from dataclasses import dataclass

from ..diagram import Arrow
from ..geometry import TOLERANCE, Point
from ..text.metrics import text_width
from .grid import Port, Side
from .x_coordinates import XCoordinates
from .y_coordinates import YCoordinates

#: The label of a side edge keeps this distance from its line and from its box.
_SIDE_LABEL_GAP = 4
#: The label of a downward edge stands this far from its line, and its baseline this far below the box.
_LOWER_LABEL_GAP = 5
_LOWER_LABEL_DROP = 12


@dataclass(frozen=True)
class Route:
    """A route is the line of an arrow, corner by corner, and the position of its label."""

    points: list[Point]
    #: This is the left end of the label's baseline.
    label_at: Point


def route_of(arrow: Arrow, port: Port, xs: XCoordinates, ys: YCoordinates) -> Route:
    source = ys.frames[arrow.source]
    target = ys.frames[arrow.target]
    side, wire = port
    start = Point(source.centre_x, source.bottom)
    if side:
        start = Point(source.centre_x + side * source.width / 2, source.centre_y)
    label_at = _place_of_label(arrow.label, start, side)
    if side and wire is None:
        return Route([start, Point(target.centre_x - side * target.width / 2, start.y)], label_at)

    points = [start]
    y = start.y
    while wire:
        x = xs.column_x[wire.column]
        points.append(Point(x, y))
        if wire.onward is None:
            break
        track, wire = wire.onward
        y = ys.track_y[track]
        points.append(Point(x, y))
    return Route(_corners([*points, Point(target.centre_x, target.top)]), label_at)


def _place_of_label(label: str, start: Point, side: Side | None) -> Point:
    if side is None:
        return Point(start.x + _LOWER_LABEL_GAP, start.y + _LOWER_LABEL_DROP)
    if side == Side.RIGHT:
        return Point(start.x + _SIDE_LABEL_GAP, start.y - _SIDE_LABEL_GAP)
    return Point(start.x - _SIDE_LABEL_GAP - text_width(label), start.y - _SIDE_LABEL_GAP)


def _corners(points: list[Point]) -> list[Point]:
    """Returns the points without those that lie in line with their neighbours."""
    corners: list[Point] = []
    for point in points:
        while len(corners) > 1 and _are_in_line(*corners[-2:], point):
            corners.pop()
        corners.append(point)
    return corners


def _are_in_line(*points: Point) -> bool:
    first, *others = points
    is_level = all(abs(point.y - first.y) < TOLERANCE for point in others)
    return is_level or all(abs(point.x - first.x) < TOLERANCE for point in others)
