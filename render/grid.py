"""Decides what stands above and beside what, with no measures yet.

Boxes stand in rows. A strand is a vertical run of boxes and of the lines between them. Strands keep their
left-to-right order in every row, so a line can run down its strand or along the channel between two rows
without ever meeting a box. That is what keeps the main line straight, cases in order, and all corners square.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from .diagram import Arrow, Box, Diagram
from .graph import Graph, graph_of

#: A branch that rejoins within this many boxes is a detour beside the main line.
_LONGEST_DETOUR = 3


class Strand:
    """It has nothing but its identity: the rows say what stands on it."""


@dataclass
class Row:
    #: From left to right, with those whose line only passes through.
    strands: list[Strand] = field(default_factory=list)
    boxes: dict[Strand, Box] = field(default_factory=dict)
    #: Arrows that leave a box sideways, by the strand that they reach.
    sideways: dict[Strand, Arrow] = field(default_factory=dict)


@dataclass(frozen=True)
class _OpenLine:
    """A line that runs down a strand and has not reached its box yet."""

    strand: Strand
    target: Box


class Grid:
    """The places of all boxes and forward arrows. `loops.py` adds the arrows that lead back."""

    def __init__(self, diagram: Diagram) -> None:
        self.graph = graph_of(diagram)
        self._loop_targets = {arrow.target for arrow in self.graph.back_arrows}
        self._side_arrows = _side_arrows(self.graph)

        self.row_of: dict[Box, int] = {}
        for box in self.graph.order:
            self.row_of[box] = self._highest_row(box)

        self.rows: list[Row] = []
        self.strand_of: dict[Box, Strand] = {}
        #: The strand that each forward arrow runs down.
        self.strand_of_arrow: dict[Arrow, Strand] = {}
        lines = [_OpenLine(Strand(), box) for box in diagram.boxes if not self.graph.entering[box]]
        for _ in range(max(self.row_of.values()) + 1):
            lines = self._add_row(lines)

    def is_sideways(self, arrow: Arrow) -> bool:
        """It leaves its box at the right, and not at the bottom."""
        return self._side_arrows.get(arrow.source) is arrow

    def is_level(self, arrow: Arrow) -> bool:
        """Its target stands right beside its source."""
        if not self.is_sideways(arrow):
            return False
        target = arrow.target
        # Lines join above a box and a fork fans out below, which both need a row of their own.
        return not (self.graph.is_join(target) or target in self._loop_targets or target.kind == "fork")

    def downward_arrows(self, box: Box) -> list[Arrow]:
        return [arrow for arrow in self.graph.leaving[box] if not self.is_sideways(arrow)]

    def rows_climbed(self, back_arrow: Arrow) -> int:
        return self.row_of[back_arrow.source] - self.row_of[back_arrow.target]

    def _highest_row(self, box: Box) -> int:
        row = 0
        for arrow in self.graph.entering[box]:
            if self.is_level(arrow):
                row = max(row, self.row_of[arrow.source])
            else:
                row = max(row, self.row_of[arrow.source] + 1)
        return row

    def _add_row(self, from_above: list[_OpenLine]) -> list[_OpenLine]:
        """Fills the next row from left to right, and returns the lines that go on below it."""
        row = Row()
        going_on = []
        # A stack with the leftmost line on top, so that a side arrow can go in right after its box.
        waiting = from_above[::-1]
        while waiting:
            line = waiting.pop()
            box = line.target
            if self.row_of[box] > len(self.rows):
                row.strands.append(line.strand)
                going_on.append(line)
            elif box not in self.strand_of:
                self._place_box(box, line.strand, row)
                self._start_side_arrow(box, row, waiting)
                going_on += self._start_downward_arrows(box)
        self.rows.append(row)
        return going_on

    def _place_box(self, box: Box, strand: Strand, row: Row) -> None:
        if self.graph.is_join(box) and not row.strands:
            # Where lines meet at the far left, a fresh strand lets the main line return to its place.
            strand = Strand()
        row.strands.append(strand)
        row.boxes[strand] = box
        self.strand_of[box] = strand

    def _start_side_arrow(self, box: Box, row: Row, waiting: list[_OpenLine]) -> None:
        """It joins the next line to the right if that has the same target, and else gets a new strand."""
        arrow = self._side_arrows.get(box)
        if arrow is None:
            return
        can_join = bool(waiting) and waiting[-1].target is arrow.target and not self.is_level(arrow)
        if not can_join:
            waiting.append(_OpenLine(Strand(), arrow.target))
        strand = waiting[-1].strand
        self.strand_of_arrow[arrow] = strand
        row.sideways[strand] = arrow

    def _start_downward_arrows(self, box: Box) -> list[_OpenLine]:
        """The first stays on the box's strand, and each of the others gets a new one."""
        lines = []
        strand = self.strand_of[box]
        for arrow in self.downward_arrows(box):
            self.strand_of_arrow[arrow] = strand
            lines.append(_OpenLine(strand, arrow.target))
            strand = Strand()
        return lines


def _side_arrows(graph: Graph) -> dict[Box, Arrow]:
    """For each question with two ways forward, the one that leaves sideways."""
    boxes_to_go: dict[Box, int] = {}
    for box in reversed(graph.order):
        boxes_to_go[box] = max((boxes_to_go[arrow.target] + 1 for arrow in graph.leaving[box]), default=0)
    return {
        box: _side_arrow(graph, box, boxes_to_go)
        for box in graph.order
        if box.kind == "question" and len(graph.leaving[box]) > 1
    }


def _side_arrow(graph: Graph, question: Box, boxes_to_go: dict[Box, int]) -> Arrow:
    """A detour, or else the shorter way, so that the longer one is the main line."""
    yes, no = graph.leaving[question]
    if _is_detour(graph, no, rejoining=yes.target):
        return no
    if _is_detour(graph, yes, rejoining=no.target):
        return yes
    if boxes_to_go[yes.target] < boxes_to_go[no.target]:
        return yes
    return no


def _is_detour(graph: Graph, branch: Arrow, *, rejoining: Box) -> bool:
    """Whether all ways along the branch soon end or get to `rejoining`, and nothing else leads there."""
    if graph.is_join(branch.target) or not graph.is_join(rejoining):
        return False
    passed = {branch.source}
    front = {branch.target}
    for _ in range(_LONGEST_DETOUR):
        passed |= front
        front = _following(graph, front) - {rejoining}
    if _following(graph, front):
        return False
    return all(arrow.source in passed for arrow in graph.entering[rejoining])


def _following(graph: Graph, boxes: set[Box]) -> set[Box]:
    return {arrow.target for box in boxes for arrow in graph.leaving[box]}
