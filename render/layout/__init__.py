"""Lays a diagram out as a layered graph drawing (after Sugiyama), with orthogonal edges.

1. `answer_lists`, `keys`, `labels` and `connectors` rewrite the diagram.
2. `cycle_removal` finds the back edges, and `plan` classifies the other edges.
3. `sweep` assigns layers and orders them in one pass from the top, which gives a `Grid`.
4. `crossing_minimisation` repeats the sweep with other `choices`.
5. `x_coordinates` and `y_coordinates` place the boxes, whose sizes come from `box_sizes`.
6. `routing` and `junctions` give the lines, with their dots and bridges.

`fitting` runs these steps for several widths of box, and picks the best result.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from ..diagram import Arrow, Diagram
from .crossing_minimisation import best_grid
from .grid import Grid, Port, Side
from .junctions import Junction, junctions_of
from .plan import Plan
from .routing import Route, route_of
from .x_coordinates import Constraints, XCoordinates
from .y_coordinates import YCoordinates

__all__ = ["Constraints", "Grid", "Junction", "Layout", "Plan", "Route", "best_grid"]

_ROOM_BELOW_CHART = 8


class Layout:
    """A layout is a grid with coordinates. The top of the chart is at 0."""

    def __init__(self, diagram: Diagram, constraints: Constraints, box_width: float) -> None:
        self._rows = [row for box in diagram.boxes for row in box.rows]
        cells = [cell for row in self._rows for cell in (row.source, row.target)]
        self.diagram = replace(diagram, boxes=diagram.boxes + cells, arrows=diagram.arrows + self._rows)
        self.box_width = box_width
        self._grid = grid = constraints.grid
        self._xs = XCoordinates(constraints, box_width)
        self._ys = YCoordinates(grid, self._xs)
        self.measured = self._xs.measured
        self.frames = self._ys.frames
        for key, measured in self._xs.keys.items():
            self.measured.update(measured.cells)
            self.frames.update(measured.frames_within(self.frames[key]))
        self.crossings = grid.crossings
        self.left = self._xs.left
        self.width = self._xs.width
        self.height = self._ys.bottom + _ROOM_BELOW_CHART

    @cached_property
    def routes(self) -> dict[Arrow, Route]:
        ports = self._grid.ports | dict.fromkeys(self._rows, Port(Side.RIGHT, wire=None))
        return {arrow: route_of(arrow, port, self._xs, self._ys) for arrow, port in ports.items()}

    @cached_property
    def junctions(self) -> list[Junction]:
        return junctions_of(self.routes)
