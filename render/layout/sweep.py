"""Builds a grid from the top. Between two rows, lines turn back, join, return to the spine and fan out."""

from __future__ import annotations

from collections import defaultdict, deque
from itertools import pairwise

from ..diagram import Arrow, Box
from .choices import Chooser
from .front import Front
from .grid import Departure, Grid, Line, Row, Side, Strand, Track
from .plan import Plan
from .row_filler import RowFiller


def sweep(plan: Plan, chooser: Chooser) -> Grid:
    return _Sweep(Front(plan, chooser)).run()


class _Sweep:
    def __init__(self, front: Front) -> None:
        self._front = front
        self._plan = plan = front.plan
        self._choose = front.chooser.choose
        self._turning: dict[Line, Arrow] = {}
        self._roots: deque[Box] = deque()
        #: Connectors that come in right above the box that they lead to.
        self._entrances: dict[Box, list[Box]] = defaultdict(list)
        for root in plan.roots:
            if self._roots and self._is_entrance(root):
                self._entrances[plan.leaving[root][0].target].append(root)
            else:
                self._roots.append(root)

    def _is_entrance(self, root: Box) -> bool:
        if root.kind != "connector" or not self._plan.leaving[root]:
            return False
        others = self._plan.graph.entering[self._plan.leaving[root][0].target]
        return any(arrow.source.kind != "connector" for arrow in others)

    def run(self) -> Grid:
        front = self._front
        while front.lines or self._roots:
            front.grid.rows.append(Row())
            self._turn_back()
            self._let_starts_in()
            ready = self._ready_boxes()
            self._join(ready)
            self._return_to_the_spine(ready)
            ready |= self._fan_out()
            self._turning = RowFiller(front).fill(ready)
        return front.grid

    def _turn_back(self) -> None:
        """The shortest way first."""
        front = self._front
        pairs = [(line, front.loop_of[arrow]) for line, arrow in self._turning.items()]
        for line, loop in sorted(pairs, key=lambda pair: len(front.between(pair))):
            front.merge([line], loop, "turn")
            front.awaited[loop].remove(self._turning[line])
            front.close_loops()

    def _let_starts_in(self) -> None:
        """Each comes as late as it can."""
        front = self._front
        for box, lines in front.forward_lines().items():
            if front.missing[box] == len(self._entrances.get(box, ())):
                for entrance in self._entrances.pop(box, ()):
                    self._add_root(entrance, front.lines.index(lines[-1]) + 1)
        can_go_on = any(
            line.kind == "fan" or (line.kind == "forward" and not front.missing[line.box])
            for line in front.lines
        )
        if self._roots and not can_go_on:
            self._add_root(self._roots.popleft(), len(front.lines))

    def _add_root(self, root: Box, place: int) -> None:
        front = self._front
        place -= self._choose("start moves left by", root, options=place + 1)
        is_left = any(
            line.strand is front.spine or line.strand.is_left_of_spine for line in front.lines[place:]
        )
        front.lines.insert(place, Line("forward", Strand(is_left, is_left), root, front.row_number))

    def _ready_boxes(self) -> set[Box]:
        lines = self._front.forward_lines()
        complete = {box: lines[box] for box in lines if not self._front.missing[box]}
        return {box for box in complete if not self._waits(box, complete)}

    def _waits(self, box: Box, complete: dict[Box, list[Line]]) -> bool:
        """What lies between its lines may come to an end, and then needs no crossing."""
        if len(complete[box]) == 1:
            return False
        inside = self._front.between(complete[box])
        can_go_on = any(
            line.kind == "fan" or (line.box in complete and set(complete[line.box]) <= set(inside))
            for line in inside
        )
        return can_go_on and bool(self._choose("join waits for what it encloses", box))

    def _join(self, ready: set[Box]) -> None:
        front = self._front
        joins = {box: lines for box, lines in front.forward_lines().items() if len(lines) > 1}
        for box, lines in sorted(joins.items(), key=lambda join: len(front.between(join[1]))):
            if box in ready:
                front.merge(lines, self._place_of_join(box, lines), "join")
                continue
            kept = lines[0]
            for line in lines[1:]:
                pair = [kept, line]
                kept = line
                if front.joins_now(box, front.between(pair), len(lines)):
                    kept = min(pair, key=lambda line: line.since)
                    front.merge(pair, kept, "join")

    def _place_of_join(self, box: Box, lines: list[Line]) -> Line:
        """By default on the spine, or else below other boxes and as near to the spine as can be."""
        outward = lines[::-1] if lines[-1].strand.is_left_of_spine else lines
        preferred = sorted(
            outward, key=lambda line: (line.strand is not self._front.spine, not line.strand.has_boxes)
        )
        is_open = any(len(self._front.between(pair)) for pair in pairwise(lines))
        return preferred[self._choose("join stands on", box, options=len(lines) if is_open else 1)]

    def _return_to_the_spine(self, ready: set[Box]) -> None:
        """Where that is free, a box next to it moves onto it, or a long chart would drift sideways."""
        front = self._front
        if any(line.strand is front.spine for line in front.lines):
            return
        middle = sum(line.strand.is_left_of_spine for line in front.lines)
        for line in front.lines[middle : middle + 1] + front.lines[:middle][-1:]:
            if line.kind != "forward" or line.box not in ready:
                continue
            if not self._plan.graph.entering[line.box]:
                line.strand = front.spine
                return
            if self._plan.leaving[line.box] or len(front.lines) == 1:
                onward = Line("forward", front.spine, line.box, front.row_number)
                front.lead([line], onward, "join")
                front.lines[front.lines.index(line)] = onward
                return

    def _fan_out(self) -> set[Box]:
        """Gives the boxes on the new branches."""
        front = self._front
        lines = []
        boxes: set[Box] = set()
        for line in front.lines:
            branches = self._branches(line) if line.kind == "fan" else []
            lines += branches or [line]
            boxes.update(branch.box for branch in branches)
        front.lines = lines
        return boxes

    def _branches(self, fan: Line) -> list[Line]:
        """The first goes straight on."""
        front = self._front
        track = Track([], ("fan", fan.box))
        front.grid.rows[-1].tracks.append(track)
        branches: list[Line] = []
        for arrow in self._in_order(self._plan.leaving[fan.box]):
            strand = front.strand_beside(fan.strand, Side.RIGHT) if branches else fan.strand
            branches.append(Line("forward", strand, arrow.target, front.row_number))
            track.strands.append(strand)
            stem = Line("forward", fan.strand, arrow.target, fan.since, onward=(track, branches[-1]))
            front.grid.departures[arrow] = Departure(None, stem)
        return branches

    def _in_order(self, arrows: list[Arrow]) -> list[Arrow]:
        """Cases keep the order of the file, as the first that holds may count."""
        if any(arrow.target.kind == "case" for arrow in arrows):
            return arrows
        ordered: list[Arrow] = []
        for arrow in arrows:
            steps = self._choose("answer moves left by", arrow, options=len(ordered) + 1)
            ordered.insert(len(ordered) - steps, arrow)
        return ordered
