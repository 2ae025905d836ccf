"""The lines that are open below the rows so far, from left to right. All crossings are counted here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ..diagram import Arrow, Box
from .choices import Chooser
from .grid import Grid, Line, Side, Strand, Track
from .plan import Plan

#: A box may have so many lines that run apart; the next one crosses to them. The second holds by choice.
_MOST_LINES_APART = (3, 6)


class Front:
    def __init__(self, plan: Plan, chooser: Chooser) -> None:
        self.plan = plan
        self.chooser = chooser
        self.grid = Grid()
        self.spine = Strand()
        self.lines: list[Line] = []
        #: For each box, how many of its forward arrows have not left theirs yet.
        self.missing = {box: len(arrows) for box, arrows in plan.graph.entering.items()}
        self.loop_of: dict[Arrow, Line] = {}
        #: For each loop, the arrows that have not come to it yet.
        self.awaited: dict[Line, set[Arrow]] = {}

    @property
    def row_number(self) -> int:
        return len(self.grid.rows) - 1

    def strand_beside(self, strand: Strand, side: Side) -> Strand:
        is_left = strand.is_left_of_spine or (strand is self.spine and side == Side.LEFT)
        return Strand(is_left, leans_right=strand.leans_right or side == Side.LEFT)

    def forward_lines(self) -> dict[Box, list[Line]]:
        lines = defaultdict(list)
        for line in self.lines:
            if line.kind == "forward":
                lines[line.box].append(line)
        return lines

    def between(self, lines: Sequence[Line]) -> list[Line]:
        places = [self.lines.index(line) for line in lines]
        return [line for line in self.lines[min(places) + 1 : max(places)] if line not in lines]

    def lead(self, lines: Sequence[Line], into: Line, purpose: str) -> None:
        """Ends the lines on a new track above the last row."""
        track = Track([into.strand, *(line.strand for line in lines)], (purpose, into.box))
        self.grid.rows[-1].tracks.append(track)
        for line in lines:
            line.onward = (track, into)

    def merge(self, lines: Sequence[Line], survivor: Line, purpose: str) -> None:
        self.cross(self.between([survivor, *lines]), survivor.box)
        others = [line for line in lines if line is not survivor]
        self.lead(others, survivor, purpose)
        self.lines = [line for line in self.lines if line not in others]

    def cross(self, lines: Sequence[Line], box: Box) -> None:
        """On the way to a box. To meet a line that goes there too is no crossing."""
        self.grid.crossings += sum(line.box is not box or line.kind == "fan" for line in lines)

    def joins_now(self, box: Box, between: Sequence[Line], lines_apart: int) -> bool:
        """Whether two lines to a box become one here, although others lie between them."""
        if not between:
            return True
        only_as_neighbours = self.chooser.choose("lines join only as neighbours", box)
        if lines_apart > _MOST_LINES_APART[only_as_neighbours]:
            return True
        # A line that goes on past the box has to be crossed sooner or later.
        return not only_as_neighbours and all(self._end(line) > self.plan.depth[box] for line in between)

    def _end(self, line: Line) -> int:
        """About how deep down it ends."""
        if line.kind == "loop":
            return max((self.plan.depth[arrow.source] for arrow in self.awaited[line]), default=0)
        return self.plan.depth[line.box]

    def close_loops(self) -> None:
        self.lines = [line for line in self.lines if line.kind != "loop" or self.awaited[line]]
