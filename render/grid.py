"""Decides what stands above and beside what, with no measures yet.

Boxes stand in rows. A strand is a vertical run of boxes and of the lines between them. Strands keep their
left-to-right order in every row, so a line can run down its strand or along the channel between two rows
without ever meeting a box. That is what keeps the main line straight, cases in order, and all corners square.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from .diagram import Arrow, Box, Diagram

#: A branch that rejoins within this many boxes is a detour beside the main line.
_DETOUR = 3


@dataclass(eq=False)
class Strand:
    #: Where its line is going, while it is between boxes.
    target: Box | None = None
    x: float = 0.0


@dataclass
class Row:
    strands: list[Strand]
    boxes: dict[Strand, Box]
    #: Arrows that leave a box sideways, by the strand that they reach.
    sideways: dict[Strand, Arrow] = field(default_factory=dict)


@dataclass(frozen=True)
class Loop:
    arrow: Arrow
    #: -1 for the left margin, 1 for the right.
    side: int
    #: It can leave its box sideways; otherwise it drops into the channel below.
    is_direct: bool
    #: Another loop leaves the same box for the same margin.
    is_second: bool
    crossings: int


def flow_order(diagram: Diagram) -> tuple[list[Box], set[Arrow]]:
    """The boxes, each before those that it leads to, and the arrows that lead back all the same."""
    leaving = defaultdict(list)
    for arrow in diagram.arrows:
        leaving[arrow.source].append(arrow)
    order: list[Box] = []
    back, is_open = set(), dict[Box, bool]()
    for root in diagram.boxes:
        stack, found = [] if root in is_open else [(root, iter(leaving[root]))], []
        is_open.setdefault(root, True)
        while stack:
            onward = next(stack[-1][1], None)
            if onward is None:
                found.append(stack.pop()[0])
                is_open[found[-1]] = False
            elif onward.target not in is_open:
                is_open[onward.target] = True
                stack.append((onward.target, iter(leaving[onward.target])))
            elif is_open[onward.target]:
                back.add(onward)
        order += found
    return order[::-1], back


class Grid:
    def __init__(self, diagram: Diagram) -> None:
        order, back = flow_order(diagram)
        self.leaving: dict[Box, list[Arrow]] = {box: [] for box in order}
        self.entering: dict[Box, list[Arrow]] = {box: [] for box in order}
        for arrow in [arrow for arrow in diagram.arrows if arrow not in back]:
            self.leaving[arrow.source].append(arrow)
            self.entering[arrow.target].append(arrow)
        self._looped = {arrow.target for arrow in back}
        self._depth: dict[Box, int] = {}
        for box in reversed(order):
            self._depth[box] = max((self._depth[a.target] + 1 for a in self.leaving[box]), default=0)
        #: For a question with two ways forward, the one that leaves sideways.
        self.side = {
            box: self._side_arrow(box) for box in order if box.kind == "question" and self.leaving[box][1:]
        }
        self.row_of: dict[Box, int] = {}
        for box in order:
            self.row_of[box] = max(
                (self.row_of[a.source] + (not self.is_level(a)) for a in self.entering[box]), default=0
            )
        self.rows: list[Row] = []
        self.strand_of: dict[Box, Strand] = {}
        #: The strand that each arrow runs down.
        self.lane: dict[Arrow, Strand] = {}
        self._sweep([box for box in diagram.boxes if not self.entering[box]])
        self.loops: list[Loop] = []
        for arrow in sorted(
            (a for a in diagram.arrows if a in back),
            key=lambda a: self.row_of[a.source] - self.row_of[a.target],
        ):
            self.loops.append(
                min((self._loop(arrow, side) for side in (-1, 1)), key=lambda loop: loop.crossings)
            )

    def is_level(self, arrow: Arrow) -> bool:
        """Its target stands right beside its source."""
        target = arrow.target
        alone = len(self.entering[target]) == 1 and target not in self._looped and target.kind != "fork"
        return alone and self.side.get(arrow.source) is arrow

    def _side_arrow(self, box: Box) -> Arrow:
        yes, no = self.leaving[box]
        for detour, main in ((no, yes), (yes, no)):
            if len(self.entering[detour.target]) == 1 and self._rejoins(box, detour.target, main.target):
                return detour
        return yes if self._depth[yes.target] < self._depth[no.target] else no

    def _rejoins(self, box: Box, start: Box, join: Box) -> bool:
        """Whether the branch soon gets to `join` or ends, and nothing else leads there."""
        front, passed = {start}, {box}
        for _ in range(_DETOUR):
            passed |= front
            front = {arrow.target for inner in front for arrow in self.leaving[inner]} - {join}
        is_own = self.entering[join][1:] and all(arrow.source in passed for arrow in self.entering[join])
        return bool(is_own) and not any(self.leaving[inner] for inner in front)

    def _sweep(self, roots: list[Box]) -> None:
        alive = [Strand(root) for root in roots]
        for number in range(max(self.row_of.values()) + 1):
            row = Row([], {})
            # Last first, so that a box's side exit goes in before the strands that were to its right.
            pending, following = alive[::-1], list[Strand]()
            while pending:
                strand = pending.pop()
                box = strand.target
                assert box
                if self.row_of[box] > number:
                    row.strands.append(strand)
                    following.append(strand)
                elif box not in self.strand_of:
                    # Where lines meet at the far left, a fresh strand lets the main line return to its place.
                    strand = Strand() if self.entering[box][1:] and not row.strands else strand
                    row.strands.append(strand)
                    row.boxes[strand], self.strand_of[box] = box, strand
                    following += self._leave(box, strand, row, pending)
            self.rows.append(row)
            alive = following

    def _leave(self, box: Box, strand: Strand, row: Row, pending: list[Strand]) -> list[Strand]:
        """The strands that go on below a box. One that starts beside it is added to `pending`."""
        if side := self.side.get(box):
            shares = pending and pending[-1].target is side.target and not self.is_level(side)
            pending += [] if shares else [Strand(side.target)]
            self.lane[side], row.sideways[pending[-1]] = pending[-1], side
        below: list[Strand] = []
        for arrow in [arrow for arrow in self.leaving[box] if arrow is not side]:
            below.append(Strand() if below else strand)
            below[-1].target, self.lane[arrow] = arrow.target, below[-1]
        return below

    def _loop(self, arrow: Arrow, side: int) -> Loop:
        def beyond(box: Box) -> list[Strand]:
            strands = self.rows[self.row_of[box]].strands
            place = strands.index(self.strand_of[box])
            return strands[:place] if side < 0 else strands[place + 1 :]

        top, bottom = self.row_of[arrow.target], self.row_of[arrow.source]
        row, rivals = self.rows[bottom], [loop for loop in self.loops[-200:] if loop.side == side]
        is_second = any(loop.arrow.source is arrow.source for loop in rivals)
        is_direct = not beyond(arrow.source) and not is_second and arrow.source.kind != "otherwise"
        going_on = [s for s in beyond(arrow.source) if s not in row.boxes or self.leaving[row.boxes[s]]]
        level = {s for s, a in self.rows[top].sideways.items() if self.row_of[a.source] == top}
        crossings = len(going_on) + len([s for s in beyond(arrow.target) if s not in level])
        for other in [loop.arrow for loop in rivals if loop.arrow.target is not arrow.target]:
            upper, lower = self.row_of[other.target], self.row_of[other.source]
            crossings += upper < top <= lower < bottom or top < upper <= bottom < lower
        return Loop(arrow, side, is_direct, is_second, crossings)
