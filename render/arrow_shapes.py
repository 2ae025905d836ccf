"""How an arrow looks: its label, its line, its head, and a dot where it joins others in a cross."""

from __future__ import annotations

from .diagram import Arrow
from .geometry import Point, is_vertical, rounded_rectangle
from .routes import Route
from .shapes import HIGHLIGHT, Pen, Polygon, Polyline, Shape, Words

_JOINT_RADIUS = 2
#: From the box that it points at to a head's tip, which leaves room for the two outlines, and to its base.
_TO_TIP = 1.6
_TO_BASE = 8
_HALF_BASE = 2.8


def arrow_shapes(arrow: Arrow, route: Route) -> list[Shape]:
    pen = Pen()
    if arrow.taken:
        pen = Pen(HIGHLIGHT, width=2.4)
    shapes: list[Shape] = []
    if arrow.label:
        shapes.append(Words(route.label_at, regular=arrow.label, colour=pen.colour))
    if route.joint:
        shapes.append(_dot(route.joint, pen.colour))
    if arrow.target.kind in ("fork", "label"):
        # The line only passes through these, on its way to a real box.
        shapes.append(Polyline(route.points, pen))
    else:
        shapes += _line_with_head(route.points, pen)
    return shapes


def _dot(centre: Point, colour: str) -> Polygon:
    circle = rounded_rectangle(
        left=centre.x - _JOINT_RADIUS,
        top=centre.y - _JOINT_RADIUS,
        right=centre.x + _JOINT_RADIUS,
        bottom=centre.y + _JOINT_RADIUS,
        radius=_JOINT_RADIUS,
    )
    return Polygon(circle, colour, Pen(colour))


def _line_with_head(points: list[Point], pen: Pen) -> list[Shape]:
    """A line comes into its box from above or from the left."""
    *before, end = points
    if is_vertical(before[-1], end):
        tip = Point(end.x, end.y - _TO_TIP)
        base = Point(end.x, end.y - _TO_BASE)
        corners = [Point(base.x - _HALF_BASE, base.y), Point(base.x + _HALF_BASE, base.y)]
    else:
        tip = Point(end.x - _TO_TIP, end.y)
        base = Point(end.x - _TO_BASE, end.y)
        corners = [Point(base.x, base.y - _HALF_BASE), Point(base.x, base.y + _HALF_BASE)]
    return [Polyline([*before, base], pen), Polygon([tip, *corners], pen.colour, Pen(pen.colour))]
