"""Fills one row: its boxes, what stands beside them, their loops, and the arrows that leave them."""

from __future__ import annotations

from typing import NamedTuple

from ..diagram import Arrow, Box
from .front import Front
from .grid import Departure, Line, Side, Strand


class _Corner(NamedTuple):
    """Where an arrow that leaves sideways turns down, unless it can reach a line to its box."""

    arrow: Arrow
    side: Side
    #: If it reaches none, the arrow leaves the bottom of its box.
    is_only_a_try: bool


class RowFiller:
    def __init__(self, front: Front) -> None:
        self._front = front
        self._plan = front.plan
        self._row = front.grid.rows[-1]
        #: All that the row holds, from left to right. A box is the line that ends at it.
        self._cells: list[Line] = []
        self._corners: dict[Line, _Corner] = {}
        self._new_loops: dict[Line, Side] = {}
        #: The lines that an arrow from the side has crossed, and those that one has ended at.
        self._crossed: set[Line] = set()
        self._reached: set[Line] = set()
        self._turning: dict[Line, Arrow] = {}

    def fill(self, ready: set[Box]) -> dict[Line, Arrow]:
        """Gives the lines that turn back below the row, each with its arrow."""
        front = self._front
        for line in front.lines:
            self._cells += self._unit(line) if line.kind == "forward" and line.box in ready else [line]
        for line, corner in self._corners.items():
            self._settle(line, corner)
        self._row.strands = [cell.strand for cell in self._cells]
        onward = [self._below(cell) if cell.strand in self._row.boxes else cell for cell in self._cells]
        front.lines = [line for line in onward if line]
        front.close_loops()
        return self._turning

    def _unit(self, line: Line) -> list[Line]:
        """A box with all that belongs beside it."""
        loops = self._open_loops(line)
        arrow = self._side_arrow(line.box)
        side = self._side_of(arrow, line) if arrow else Side.RIGHT
        chain = self._chain(line, side)[::side]
        return [*loops[Side.LEFT], *chain, *loops[Side.RIGHT]]

    def _open_loops(self, line: Line) -> dict[Side, list[Line]]:
        """The arrows that come back to a box share one line on each side of it."""
        front = self._front
        loops: dict[Side, list[Line]] = {Side.LEFT: [], Side.RIGHT: []}
        for arrow in self._plan.loops_into.get(line.box, ()):
            side = self._plan.usual_side_of(arrow)
            if front.chooser.choose("loop takes the other side", arrow):
                side = Side(-side)
            if not loops[side]:
                loop = Line("loop", front.strand_beside(line.strand, side), line.box, front.row_number)
                front.lead([loop], line, "join")
                front.awaited[loop] = set()
                loops[side].append(loop)
                self._new_loops[loop] = side
            front.loop_of[arrow] = loops[side][0]
            front.awaited[loops[side][0]].add(arrow)
        return loops

    def _side_arrow(self, box: Box) -> Arrow | None:
        """An action that leads back would like to leave sideways too."""
        arrows = self._plan.leaving[box]
        if (
            box.kind in ("action", "call", "case")
            and len(arrows) == 1
            and arrows[0] in self._plan.back_arrows
        ):
            return arrows[0]
        return self._plan.side_arrows.get(box)

    def _side_of(self, arrow: Arrow, line: Line) -> Side:
        front = self._front
        if loop := front.loop_of.get(arrow):
            if loop in self._new_loops:
                return self._new_loops[loop]
            return Side.LEFT if front.lines.index(loop) < front.lines.index(line) else Side.RIGHT
        return Side.LEFT if front.chooser.choose("side arrow goes left", arrow.source) else Side.RIGHT

    def _chain(self, line: Line, side: Side) -> list[Line]:
        """The box, and outward from it the boxes that stand level with it and the last one's corner."""
        front = self._front
        chain = [line]
        while True:
            strand = chain[-1].strand
            box = self._row.boxes[strand] = chain[-1].box
            strand.has_boxes = True
            arrow = self._side_arrow(box)
            if arrow is None:
                return chain
            chain.append(self._line_for(arrow, front.strand_beside(strand, side)))
            if arrow not in self._plan.level_arrows:
                self._corners[chain[-1]] = _Corner(arrow, side, box not in self._plan.side_arrows)
                return chain
            front.grid.departures[arrow] = Departure(side, None)

    def _line_for(self, arrow: Arrow, strand: Strand) -> Line:
        is_back = arrow in self._plan.back_arrows
        return Line("turning" if is_back else "forward", strand, arrow.target, self._front.row_number)

    def _settle(self, line: Line, corner: _Corner) -> None:
        front = self._front
        goal = self._line_in_reach(line, corner)
        if goal or corner.is_only_a_try:
            self._cells.remove(line)
        if goal and goal.kind == "loop":
            front.awaited[goal].remove(corner.arrow)
        if goal or not corner.is_only_a_try:
            self._depart(corner.arrow, corner.side, goal or line)

    def _line_in_reach(self, line: Line, corner: _Corner) -> Line | None:
        """One to the same box that the arrow gets to by going straight on. What it crosses is noted."""
        front = self._front
        place = self._cells.index(line)
        ahead = self._cells[place + 1 :] if corner.side == Side.RIGHT else self._cells[:place][::-1]
        between: list[Line] = []
        for cell in ahead:
            if cell.strand in self._row.boxes or cell in self._corners or cell in self._crossed:
                return None
            if self._is_goal(cell, corner.arrow):
                lines_apart = sum(other.box is cell.box for other in self._cells)
                if cell.kind != "loop" and not front.joins_now(cell.box, between, lines_apart):
                    return None
                front.cross(between, cell.box)
                self._crossed.update(between)
                self._reached.add(cell)
                return cell
            if cell in self._reached:
                return None
            between.append(cell)
        return None

    def _is_goal(self, cell: Line, arrow: Arrow) -> bool:
        if arrow in self._plan.back_arrows:
            return cell is self._front.loop_of[arrow]
        return cell.kind == "forward" and cell.box is arrow.target

    def _below(self, cell: Line) -> Line | None:
        """The line that leaves the bottom of a box."""
        front = self._front
        arrows = [arrow for arrow in self._plan.leaving[cell.box] if arrow not in front.grid.departures]
        if not arrows:
            return None
        if cell.box.fans_out:
            return Line("fan", cell.strand, cell.box, front.row_number)
        line = self._line_for(arrows[0], cell.strand)
        self._depart(arrows[0], None, line)
        return line

    def _depart(self, arrow: Arrow, side: Side | None, line: Line) -> None:
        self._front.grid.departures[arrow] = Departure(side, line)
        if line.kind == "forward":
            self._front.missing[arrow.target] -= 1
        elif line.kind == "turning":
            self._turning[line] = arrow
