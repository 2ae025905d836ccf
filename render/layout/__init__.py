"""Lays a diagram out: a `Plan`, then a `Grid` by a sweep and a search, then its measures and its routes."""

from __future__ import annotations

from functools import cached_property

from ..diagram import Arrow, Diagram
from .crossing_minimisation import best_grid
from .grid import Grid
from .junctions import Junction, junctions_of
from .plan import Plan
from .routing import Route, route_of
from .x_coordinates import XCoordinates
from .y_coordinates import YCoordinates

__all__ = ["Grid", "Junction", "Layout", "Plan", "Route", "best_grid"]

_ROOM_BELOW_CHART = 8


class Layout:
    """A grid with measures. The chart's top is at 0."""

    def __init__(self, diagram: Diagram, grid: Grid, box_width: float) -> None:
        self.diagram = diagram
        self.box_width = box_width
        self._grid = grid
        self._xs = XCoordinates(grid, box_width)
        self._ys = YCoordinates(grid, self._xs)
        self.measured = self._xs.measured
        self.frames = self._ys.frames
        self.crossings = grid.crossings
        self.left = self._xs.left
        self.width = self._xs.width
        self.height = self._ys.bottom + _ROOM_BELOW_CHART

    @cached_property
    def routes(self) -> dict[Arrow, Route]:
        ports = self._grid.ports.items()
        return {arrow: route_of(arrow, port, self._xs, self._ys) for arrow, port in ports}

    @cached_property
    def junctions(self) -> list[Junction]:
        return junctions_of(self.routes)
