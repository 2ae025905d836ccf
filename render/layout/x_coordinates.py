"""This step assigns `x` coordinates, by longest-path compaction of the constraints between columns."""

from __future__ import annotations

from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import pairwise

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


class XCoordinates:
    """An `XCoordinates` holds the size of each box and the `x` of each column."""

    def __init__(self, grid: Grid, box_width: float) -> None:
        self._layers = grid.layers
        self.column_of = {box: column for layer in grid.layers for column, box in layer.boxes.items()}
        self.keys = {box: MeasuredKey(box, box_width) for box in self.column_of if box.kind == "key"}
        self.measured = self._measured_boxes(
            box_width, {arrow.target for arrow in grid.ports if arrow.is_rail}
        )
        #: These say how far labels reach sideways from a box's edge, and below it from its middle.
        self._side_room: dict[tuple[Box, Side], float] = {}
        self._lower_reach: dict[Box, float] = {}
        for arrow, (side, wire) in grid.ports.items():
            if side:
                label = widest([arrow.label, _WIDEST_ANSWER]) if arrow.label else 0
                self._side_room[arrow.source, side] = label + (_ROOM_WITHOUT if wire else _ROOM_WITH_A_HEAD)
            elif arrow.label:
                self._lower_reach[arrow.source] = text_width(arrow.label) + _BESIDE_A_LOWER_LABEL

        self.column_x = self._place_columns()
        filled = [(layer, layer.columns[0], layer.columns[-1]) for layer in grid.layers if layer.columns]
        self.left = min(self.column_x[first] - self._half_width(layer, first) for layer, first, _ in filled)
        right = max(self.column_x[last] + self._reach(layer, last) for layer, _, last in filled)
        self.width = right - self.left

    def _measured_boxes(self, box_width: float, listed: set[Box]) -> dict[Box, MeasuredBox]:
        """Measures the boxes. A column has one width for its listed answers, and one for other boxes."""
        measured = {
            box: self.keys[box].size if box in self.keys else measure_box(box, box_width)
            for box in self.column_of
        }
        groups = {
            box: (self.column_of[box], box in listed) for box in measured if BOX_STYLES[box.kind].is_aligned
        }
        widths: dict[tuple[Column, bool], float] = defaultdict(float)
        for box, group in groups.items():
            widths[group] = max(widths[group], measured[box].width)
        return measured | {box: measured[box]._replace(width=widths[group]) for box, group in groups.items()}

    def _place_columns(self) -> dict[Column, float]:
        """Puts each column as far left as it can go, and then moves up those that lean right."""
        to_the_left: dict[Column, dict[Column, float]] = {}
        to_the_right: dict[Column, dict[Column, float]] = defaultdict(dict)
        half_widths: dict[Column, float] = defaultdict(float)
        for layer in self._layers:
            for column in layer.columns:
                to_the_left.setdefault(column, {})
                half_widths[column] = max(half_widths[column], self._half_width(layer, column))
            for left, right in pairwise(layer.columns):
                distance = max(to_the_left[right].get(left, 0), self._least_distance(layer, left, right))
                to_the_left[right][left] = to_the_right[left][right] = distance

        order = list(TopologicalSorter(to_the_left).static_order())
        x: dict[Column, float] = {}
        for column in order:
            x[column] = max(
                [half_widths[column], *(x[left] + gap for left, gap in to_the_left[column].items())]
            )
        for column in reversed(order):
            if column.leans_right and to_the_right[column]:
                x[column] = min(x[right] - gap for right, gap in to_the_right[column].items())
        return x

    def _least_distance(self, layer: Layer, left: Column, right: Column) -> float:
        gap = _GAP_BESIDE_A_BOX if left in layer.boxes or right in layer.boxes else _GAP_BETWEEN_LINES
        for column, side in ((left, Side.RIGHT), (right, Side.LEFT)):
            if column in layer.boxes:
                gap = max(gap, self._side_room.get((layer.boxes[column], side), 0))
        beside_left = max(self._half_width(layer, left) + gap, self._reach(layer, left))
        return beside_left + self._half_width(layer, right)

    def _half_width(self, layer: Layer, column: Column) -> float:
        if column not in layer.boxes:
            return 0
        return self.measured[layer.boxes[column]].width / 2

    def _reach(self, layer: Layer, column: Column) -> float:
        """Returns how far a box and the label below it reach to the right of their column."""
        if column not in layer.boxes:
            return 0
        return max(self._half_width(layer, column), self._lower_reach.get(layer.boxes[column], 0))
