"""Lays a diagram out: a `Plan`, then a `Grid` by a sweep and a search, then its measures and its routes."""

from __future__ import annotations

from functools import cached_property

from ..diagram import Arrow, Diagram
from .columns import Columns
from .graph import graph_of
from .grid import Grid
from .heights import Heights
from .junctions import Junction, junctions_of
from .plan import Plan
from .routes import Route, route_of
from .search import best_grid

__all__ = ["Grid", "Junction", "Layout", "Plan", "Route", "best_grid", "graph_of"]

_ROOM_BELOW_CHART = 8


class Layout:
    """A grid with measures. The chart's top is at 0."""

    def __init__(self, diagram: Diagram, grid: Grid, box_width: float) -> None:
        self.diagram = diagram
        self.box_width = box_width
        self._grid = grid
        self._columns = Columns(grid, box_width)
        self._heights = Heights(grid, self._columns)
        self.blocks = self._columns.blocks
        self.frames = self._heights.frames
        self.crossings = grid.crossings
        self.left = self._columns.left
        self.width = self._columns.width
        self.height = self._heights.bottom + _ROOM_BELOW_CHART

    @property
    def area(self) -> float:
        return self.width * self.height

    @cached_property
    def routes(self) -> dict[Arrow, Route]:
        departures = self._grid.departures.items()
        return {
            arrow: route_of(arrow, departure, self._columns, self._heights) for arrow, departure in departures
        }

    @cached_property
    def junctions(self) -> list[Junction]:
        return junctions_of(self.routes)
