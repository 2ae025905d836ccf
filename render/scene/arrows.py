"""Makes the shapes of arrows, with a dot where lines join and a bridge where they cross."""

from __future__ import annotations

import math
from itertools import pairwise

from ..diagram import Arrow
from ..geometry import Point, rounded_rectangle
from ..layout import Junction, Route
from ..styles import HIGHLIGHT, PAPER
from .shapes import GONE_PEN, Pen, Polygon, Polyline, Shape, TextLine

_DOT_RADIUS = 2
_BRIDGE_RADIUS = 3.2
_STEPS_OF_A_BRIDGE = 8
#: A head's tip and base are this far from the box. The gap at the tip leaves room for both outlines.
_TO_TIP = 1.6
_TO_BASE = 8
_HALF_BASE = 2.8


def arrow_shapes(arrow: Arrow, route: Route) -> list[Shape]:
    pen = GONE_PEN if arrow.is_gone else _pen(taken=arrow.taken)
    shapes: list[Shape] = []
    if arrow.label:
        shapes.append(TextLine(route.label_at, regular=arrow.label, colour=pen.colour))
    shapes += _line_with_head(route.points, pen) if arrow.has_head else [Polyline(route.points, pen)]
    if arrow.is_self_loop:
        shapes += _heads_on_the_way_up(route.points, pen)
    return shapes


def junction_shapes(junction: Junction) -> list[Shape]:
    x = junction.place.x
    y = junction.place.y
    if junction.is_join:
        colour = _pen(taken=junction.is_taken_across or junction.is_taken_down).colour
        top_left = Point(x - _DOT_RADIUS, y - _DOT_RADIUS)
        circle = rounded_rectangle(top_left, Point(x + _DOT_RADIUS, y + _DOT_RADIUS), _DOT_RADIUS)
        return [Polygon(circle, colour, Pen(colour))]

    across = _pen(taken=junction.is_taken_across)
    angles = [math.pi * step / _STEPS_OF_A_BRIDGE for step in range(_STEPS_OF_A_BRIDGE + 1)]
    arch = [
        Point(x + _BRIDGE_RADIUS * math.cos(angle), y - _BRIDGE_RADIUS * math.sin(angle)) for angle in angles
    ]
    # The horizontal line is wiped out below the arch, and the vertical one mended.
    wiped = [Point(x + side * (_BRIDGE_RADIUS - across.width / 2), y) for side in (-1, 1)]
    mended = [Point(x, y + side * _BRIDGE_RADIUS) for side in (-1, 1)]
    return [
        Polyline(wiped, Pen(PAPER, across.width + 1.5)),
        Polyline(mended, _pen(taken=junction.is_taken_down)),
        Polyline(arch, across),
    ]


def _pen(*, taken: bool) -> Pen:
    return Pen(HIGHLIGHT, width=2.4) if taken else Pen()


def _heads_on_the_way_up(points: list[Point], pen: Pen) -> list[Shape]:
    """Returns a head for the line on which a loop rises, as it shares its last head with other arrows."""
    heads = []
    for lower, upper in pairwise(points):
        if upper.y < lower.y - _TO_BASE:
            _, head = _line_with_head([lower, Point(upper.x, (lower.y + upper.y - _TO_BASE) / 2)], pen)
            heads.append(head)
    return heads


def _line_with_head(points: list[Point], pen: Pen) -> list[Shape]:
    *before, end = points
    length = math.hypot(end.x - before[-1].x, end.y - before[-1].y)
    step_x = (end.x - before[-1].x) / length
    step_y = (end.y - before[-1].y) / length
    tip = Point(end.x - _TO_TIP * step_x, end.y - _TO_TIP * step_y)
    base = Point(end.x - _TO_BASE * step_x, end.y - _TO_BASE * step_y)
    corners = [Point(base.x + half * step_y, base.y + half * step_x) for half in (-_HALF_BASE, _HALF_BASE)]
    return [Polyline([*before, base], pen), Polygon([tip, *corners], pen.colour, Pen(pen.colour))]
