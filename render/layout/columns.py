"""The horizontal measures of a layout: how wide each box is, and where each strand stands."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from graphlib import TopologicalSorter
from itertools import pairwise

from ..blocks import Block, block_of, lines_up
from ..diagram import Box
from ..metrics import text_width, widest
from .grid import Grid, Row, Side, Strand

_GAP_BESIDE_A_BOX = 12.0
_GAP_BETWEEN_LINES = 10.0
#: What an arrow that leaves sideways needs beyond the width of its label, with a head and without.
_ROOM_WITH_A_HEAD = 19
_ROOM_WITHOUT = 12
#: Yes and No both get the room of this word, so that the boxes beside questions line up.
_WIDEST_ANSWER = "Nein"
#: From a line that leaves downward to the far end of its label, apart from the label itself.
_BESIDE_A_LOWER_LABEL = 11


class Columns:
    def __init__(self, grid: Grid, box_width: float) -> None:
        self._rows = grid.rows
        self.strand_of = {box: strand for row in grid.rows for strand, box in row.boxes.items()}
        self.blocks = self._blocks(box_width)
        #: How far the labels beside a box reach from its edge, and those below it from its middle.
        self._side_room: dict[tuple[Box, Side], float] = {}
        self._lower_reach: dict[Box, float] = {}
        for arrow, (side, line) in grid.departures.items():
            if side:
                label = widest([arrow.label, _WIDEST_ANSWER]) if arrow.label else 0
                self._side_room[arrow.source, side] = label + (_ROOM_WITHOUT if line else _ROOM_WITH_A_HEAD)
            elif arrow.label:
                self._lower_reach[arrow.source] = text_width(arrow.label) + _BESIDE_A_LOWER_LABEL

        self.strand_x = self._place_strands()
        filled = [row for row in grid.rows if row.strands]
        self.left = min(
            self.strand_x[row.strands[0]] - self._half_width(row, row.strands[0]) for row in filled
        )
        self.right = max(self.strand_x[row.strands[-1]] + self._reach(row, row.strands[-1]) for row in filled)

    @property
    def width(self) -> float:
        return self.right - self.left

    def _blocks(self, box_width: float) -> dict[Box, Block]:
        """The questions and actions on one strand are equally wide."""
        blocks = {box: block_of(box, box_width) for box in self.strand_of}
        widths: dict[Strand, float] = defaultdict(float)
        lined_up = [box for box in blocks if lines_up(box.kind)]
        for box in lined_up:
            widths[self.strand_of[box]] = max(widths[self.strand_of[box]], blocks[box].width)
        return blocks | {box: replace(blocks[box], width=widths[self.strand_of[box]]) for box in lined_up}

    def _place_strands(self) -> dict[Strand, float]:
        """Each goes as far left as it can. Then those that lean right move up to their neighbours there."""
        to_the_left: dict[Strand, dict[Strand, float]] = {}
        to_the_right: dict[Strand, dict[Strand, float]] = defaultdict(dict)
        half_widths: dict[Strand, float] = defaultdict(float)
        for row in self._rows:
            for strand in row.strands:
                to_the_left.setdefault(strand, {})
                half_widths[strand] = max(half_widths[strand], self._half_width(row, strand))
            for left, right in pairwise(row.strands):
                distance = max(to_the_left[right].get(left, 0), self._least_distance(row, left, right))
                to_the_left[right][left] = to_the_right[left][right] = distance

        order = list(TopologicalSorter(to_the_left).static_order())
        x: dict[Strand, float] = {}
        for strand in order:
            x[strand] = max(
                [half_widths[strand], *(x[left] + gap for left, gap in to_the_left[strand].items())]
            )
        for strand in reversed(order):
            if strand.leans_right and to_the_right[strand]:
                x[strand] = min(x[right] - gap for right, gap in to_the_right[strand].items())
        return x

    def _least_distance(self, row: Row, left: Strand, right: Strand) -> float:
        gap = _GAP_BESIDE_A_BOX if left in row.boxes or right in row.boxes else _GAP_BETWEEN_LINES
        for strand, side in ((left, Side.RIGHT), (right, Side.LEFT)):
            if strand in row.boxes:
                gap = max(gap, self._side_room.get((row.boxes[strand], side), 0))
        return max(self._half_width(row, left) + gap, self._reach(row, left)) + self._half_width(row, right)

    def _half_width(self, row: Row, strand: Strand) -> float:
        if strand not in row.boxes:
            return 0
        return self.blocks[row.boxes[strand]].width / 2

    def _reach(self, row: Row, strand: Strand) -> float:
        """How far a box and the label below it reach to the right of its strand."""
        if strand not in row.boxes:
            return 0
        return max(self._half_width(row, strand), self._lower_reach.get(row.boxes[strand], 0))
