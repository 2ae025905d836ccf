"""The horizontal measures of a layout: where each strand stands, and where each loop runs in its margin."""

from __future__ import annotations

from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import pairwise

from .blocks import block_of
from .diagram import Box
from .grid import Grid, Row, Strand
from .loops import Loop, Side
from .metrics import text_width, widest

_STRAND_GAP = 14.0
_LOOP_GAP = 12
#: What a side arrow needs beyond the width of its label.
_SIDE_ARROW_ROOM = 19
#: Yes and No both get the room of this word, so that the boxes beside questions line up.
_WIDEST_ANSWER = "Nein"


class Columns:
    """Each strand stands as far left as its neighbours in all rows allow."""

    def __init__(self, grid: Grid, loops: list[Loop], box_width: float) -> None:
        self._grid = grid
        self.blocks = {box: block_of(box, box_width) for box in grid.graph.order}
        self.strand_x = self._place_strands()
        self.loop_x = self._place_loops(loops)

        left_edges = [self.box_x(box) - block.width / 2 for box, block in self.blocks.items()]
        right_edges = [self._outer_edge(row, Side.RIGHT) for row in grid.rows]
        self.left = min([*left_edges, *self.loop_x.values()])
        self.right = max([*right_edges, *self.loop_x.values()])

    @property
    def width(self) -> float:
        return self.right - self.left

    def box_x(self, box: Box) -> float:
        """Where its middle is."""
        return self.strand_x[self._grid.strand_of[box]]

    def _place_strands(self) -> dict[Strand, float]:
        # For each strand, how far it must be from each strand that is its left neighbour in some row.
        distances: dict[Strand, dict[Strand, float]] = {}
        for row in self._grid.rows:
            for strand in row.strands:
                distances.setdefault(strand, {})
            for left, right in pairwise(row.strands):
                needed = self._least_distance(row, left, right)
                distances[right][left] = max(distances[right].get(left, 0), needed)

        strand_x: dict[Strand, float] = {}
        for strand in TopologicalSorter(distances).static_order():
            limits = [strand_x[left] + distance for left, distance in distances[strand].items()]
            strand_x[strand] = max(limits, default=0)
        return strand_x

    def _least_distance(self, row: Row, left: Strand, right: Strand) -> float:
        gap = _STRAND_GAP
        side_arrow = row.sideways.get(right)
        if side_arrow and side_arrow.label:
            gap = widest([side_arrow.label, _WIDEST_ANSWER]) + _SIDE_ARROW_ROOM
        past_box = self._half_width(row, left) + gap
        past_labels = self._reach_of_labels(row, left, clearance=10) + 4
        return max(past_box, past_labels) + self._half_width(row, right)

    def _half_width(self, row: Row, strand: Strand) -> float:
        if strand not in row.boxes:
            return 0
        return self.blocks[row.boxes[strand]].width / 2

    def _reach_of_labels(self, row: Row, strand: Strand, *, clearance: float) -> float:
        """How far the labels below a box reach to the right of its strand."""
        if strand not in row.boxes:
            return 0
        arrows = self._grid.downward_arrows(row.boxes[strand])
        return max((text_width(arrow.label) + clearance for arrow in arrows), default=0)

    def _outer_edge(self, row: Row, side: Side) -> float:
        if side == Side.LEFT:
            first = row.strands[0]
            return self.strand_x[first] - self._half_width(row, first)
        last = row.strands[-1]
        reach = max(self._half_width(row, last), self._reach_of_labels(row, last, clearance=6))
        return self.strand_x[last] + reach

    def _place_loops(self, loops: list[Loop]) -> dict[Loop, float]:
        loop_x: dict[Loop, float] = {}
        for side in Side:
            if on_this_side := [loop for loop in loops if loop.side == side]:
                loop_x |= self._fill_margin(side, on_this_side)
        return loop_x

    def _fill_margin(self, side: Side, loops: list[Loop]) -> dict[Loop, float]:
        """Short loops run nearest to the boxes."""
        row_of = self._grid.row_of
        # How far out each row is taken up. With `side` as a factor, larger is farther out in both margins.
        taken_up = [side * self._outer_edge(row, side) for row in self._grid.rows]
        for loop in loops:
            if loop.is_direct:
                taken_up[row_of[loop.arrow.source]] += text_width(loop.arrow.label)

        loop_x: dict[Loop, float] = {}
        for bundle in self._bundles(loops):
            longest = bundle[-1].arrow
            top = row_of[longest.target]
            bottom = row_of[longest.source]
            # The line turns in the channels above and below, so it must clear the rows past them too.
            distance = max(taken_up[max(top - 1, 0) : bottom + 2]) + _LOOP_GAP
            for row_number in range(top, bottom + 1):
                taken_up[row_number] = distance
            for loop in bundle:
                loop_x[loop] = side * distance
        return loop_x

    def _bundles(self, loops: list[Loop]) -> list[list[Loop]]:
        """Loops to one box share their line. The shortest come first, among bundles and within each."""
        by_target: dict[Box, list[Loop]] = defaultdict(list)
        for loop in loops:
            by_target[loop.arrow.target].append(loop)
        return sorted(by_target.values(), key=lambda bundle: self._grid.rows_climbed(bundle[-1].arrow))
