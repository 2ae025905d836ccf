"""This step assigns `x` coordinates, by longest-path compaction of the constraints between columns."""

from __future__ import annotations

import math
from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from ..diagram import Box
from ..styles import BOX_STYLES
from ..text.metrics import text_width, widest
from .box_sizes import MeasuredBox, measure_box
from .grid import Column, Grid, Layer, Side
from .keys import MeasuredKey

_GAP_BESIDE_A_BOX = 12.0
_GAP_BETWEEN_LINES = 10.0
#: A side edge needs this room beyond the width of its label, with a head and without one.
_ROOM_WITH_A_HEAD = 19
_ROOM_WITHOUT = 12
#: Yes and No both get the room of this word, so that the boxes beside questions line up.
_WIDEST_ANSWER = "Nein"
#: The label of a downward edge needs this room beyond its own width.
_BESIDE_A_LOWER_LABEL = 11


class _Neighbours(NamedTuple):
    """Two columns that stand side by side in a layer, each with its box in that layer, if any."""

    left: Column
    right: Column
    left_box: Box | None
    right_box: Box | None
    #: The edges of the two are at least this far apart.
    gap: float


class Constraints:
    """The `Constraints` of a grid are all that keeps its columns apart, whatever the sizes of its boxes."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.column_of = {box: column for layer in grid.layers for column, box in layer.boxes.items()}
        listed = {arrow.target for arrow in grid.ports if arrow.is_rail}
        #: A column has one width for its listed answers, and one for its other aligned boxes.
        self.of_one_width: dict[tuple[Column, bool], list[Box]] = defaultdict(list)
        for box, column in self.column_of.items():
            if BOX_STYLES[box.kind].is_aligned:
                self.of_one_width[column, box in listed].append(box)

        #: These say how far labels reach sideways from a box's edge, and below it from its middle.
        self._side_room: dict[tuple[Box | None, Side], float] = {}
        self.lower_reach: dict[Box | None, float] = {}
        for arrow, (side, wire) in grid.ports.items():
            if side:
                label = widest([arrow.label, _WIDEST_ANSWER]) if arrow.label else 0
                self._side_room[arrow.source, side] = label + (_ROOM_WITHOUT if wire else _ROOM_WITH_A_HEAD)
            elif arrow.label:
                self.lower_reach[arrow.source] = text_width(arrow.label) + _BESIDE_A_LOWER_LABEL

        neighbours = [
            self._neighbours(layer, left, right)
            for layer in grid.layers
            for left, right in pairwise(layer.columns)
        ]
        sorter: TopologicalSorter[Column] = TopologicalSorter()
        for pair in neighbours:
            sorter.add(pair.right, pair.left)
        ranks = {column: rank for rank, column in enumerate(sorter.static_order())}
        #: These are in topological order, from left to right.
        self.neighbours = sorted(neighbours, key=lambda pair: ranks[pair.left])

    def _neighbours(self, layer: Layer, left: Column, right: Column) -> _Neighbours:
        left_box = layer.boxes.get(left)
        right_box = layer.boxes.get(right)
        gap = max(
            _GAP_BESIDE_A_BOX if left_box or right_box else _GAP_BETWEEN_LINES,
            self._side_room.get((left_box, Side.RIGHT), 0),
            self._side_room.get((right_box, Side.LEFT), 0),
        )
        return _Neighbours(left, right, left_box, right_box, gap)


class XCoordinates:
    """An `XCoordinates` holds the size of each box and the `x` of each column."""

    def __init__(self, constraints: Constraints, box_width: float) -> None:
        self._constraints = constraints
        self.keys = {box: MeasuredKey(box, box_width) for box in constraints.column_of if box.kind == "key"}
        self.measured = self._measured_boxes(box_width)
        self._half_widths: dict[Box | None, float] = {None: 0}
        self._half_widths.update({box: size.width / 2 for box, size in self.measured.items()})
        self.column_x = self._place_columns()
        layers = [layer for layer in constraints.grid.layers if layer.columns]
        self.left = min(map(self._left_end, layers))
        self.width = max(map(self._right_end, layers)) - self.left

    def _measured_boxes(self, box_width: float) -> dict[Box, MeasuredBox]:
        measured = {
            box: self.keys[box].size if box in self.keys else measure_box(box, box_width)
            for box in self._constraints.column_of
        }
        for boxes in self._constraints.of_one_width.values():
            width = max(measured[box].width for box in boxes)
            for box in boxes:
                if measured[box].width < width:
                    measured[box] = measured[box]._replace(width=width)
        return measured

    def _place_columns(self) -> dict[Column, float]:
        """Puts each column as far left as it can go, and then moves up those that lean right."""
        x: dict[Column, float] = defaultdict(float)
        for box, column in self._constraints.column_of.items():
            x[column] = max(x[column], self._half_widths[box])
        distances = [(pair.left, pair.right, self._distance(pair)) for pair in self._constraints.neighbours]
        for left, right, distance in distances:
            x[right] = max(x[right], x[left] + distance)
        # From right to left, each of these moves up to the nearest of its right neighbours.
        leaning = [(left, right, distance) for left, right, distance in distances if left.leans_right]
        x.update({left: math.inf for left, _, _ in leaning})
        for left, right, distance in reversed(leaning):
            x[left] = min(x[left], x[right] - distance)
        return x

    def _distance(self, pair: _Neighbours) -> float:
        """Returns the least distance between the middles of two neighbours."""
        label = self._constraints.lower_reach.get(pair.left_box, 0)
        return max(self._half_widths[pair.left_box] + pair.gap, label) + self._half_widths[pair.right_box]

    def _left_end(self, layer: Layer) -> float:
        first = layer.columns[0]
        return self.column_x[first] - self._half_widths[layer.boxes.get(first)]

    def _right_end(self, layer: Layer) -> float:
        last = layer.columns[-1]
        box = layer.boxes.get(last)
        return self.column_x[last] + max(self._half_widths[box], self._constraints.lower_reach.get(box, 0))
