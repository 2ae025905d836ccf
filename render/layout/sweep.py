"""This step assigns layers and orders them in a single sweep from the top, which builds a grid.

In each channel, wires turn back, join, return to the spine and fan out. A `LayerBuilder` then fills the layer
below it. A box is placed once all its forward arrows have arrived, as in Kahn's topological sort.
"""

from __future__ import annotations

from collections import defaultdict, deque
from itertools import pairwise

from ..diagram import Arrow, Box
from .choices import Chooser
from .frontier import Frontier
from .grid import Column, Grid, Layer, Port, Side, Track, Wire
from .layer_builder import LayerBuilder
from .plan import Plan


def sweep(plan: Plan, chooser: Chooser) -> Grid:
    return _Sweep(Frontier(plan, chooser)).run()


class _Sweep:
    """A `_Sweep` moves the frontier down one channel and one layer at a time."""

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._plan = plan = frontier.plan
        self._choose = frontier.chooser.choose
        self._turning: dict[Wire, Arrow] = {}
        self._roots: deque[Box] = deque()
        #: These connectors come in right above the box that they lead to.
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
        frontier = self._frontier
        while frontier.wires or self._roots:
            frontier.grid.layers.append(Layer())
            self._turn_back()
            self._let_starts_in()
            ready = self._ready_boxes()
            self._join(ready)
            self._return_to_the_spine(ready)
            ready |= self._fan_out()
            self._turning = LayerBuilder(frontier).fill(ready)
        return frontier.grid

    def _turn_back(self) -> None:
        """Leads each turning wire into its loop, beginning with those that cross the fewest others."""
        frontier = self._frontier
        pairs = [(wire, frontier.loop_of[arrow]) for wire, arrow in self._turning.items()]
        for wire, loop in sorted(pairs, key=lambda pair: len(frontier.between(pair))):
            frontier.merge([wire], loop, "turn")
            frontier.awaited[loop].remove(self._turning[wire])
            frontier.close_loops()

    def _let_starts_in(self) -> None:
        """Adds the boxes that no arrow leads to, each as late as possible."""
        frontier = self._frontier
        for box, wires in frontier.forward_wires().items():
            if frontier.missing[box] == len(self._entrances.get(box, ())):
                for entrance in self._entrances.pop(box, ()):
                    self._add_root(entrance, frontier.wires.index(wires[-1]) + 1)
        can_go_on = any(
            wire.kind == "fan" or (wire.kind == "forward" and not frontier.missing[wire.box])
            for wire in frontier.wires
        )
        if self._roots and not can_go_on:
            self._add_root(self._roots.popleft(), len(frontier.wires))

    def _add_root(self, root: Box, place: int) -> None:
        frontier = self._frontier
        place -= self._choose("start moves left by", root, options=place + 1)
        is_left = any(
            wire.column is frontier.spine or wire.column.is_left_of_spine for wire in frontier.wires[place:]
        )
        frontier.wires.insert(place, Wire("forward", Column(is_left, is_left), root, frontier.layer_number))

    def _ready_boxes(self) -> set[Box]:
        wires = self._frontier.forward_wires()
        complete = {box: wires[box] for box in wires if not self._frontier.missing[box]}
        ready = {box for box in complete if not self._waits(box, complete)}
        return self._of_the_last_branch(ready) if self._plan.is_folded else ready

    def _of_the_last_branch(self, ready: set[Box]) -> set[Box]:
        """Lets only the branch furthest right go on. The others take over its room once it has ended."""
        moving = [
            wire.box
            for wire in self._frontier.wires
            if wire.kind == "fan" or (wire.kind == "forward" and wire.box in ready)
        ]
        return {box for box in ready if box is moving[-1] or box.kind in ("end", "connector")}

    def _waits(self, box: Box, complete: dict[Box, list[Wire]]) -> bool:
        """Returns whether a join waits, as the wires that it encloses may end and then need no crossing."""
        if len(complete[box]) == 1:
            return False
        inside = self._frontier.between(complete[box])
        can_go_on = any(
            wire.kind == "fan" or (wire.box in complete and set(complete[wire.box]) <= set(inside))
            for wire in inside
        )
        return can_go_on and bool(self._choose("join waits for what it encloses", box))

    def _join(self, ready: set[Box]) -> None:
        frontier = self._frontier
        joins = {box: wires for box, wires in frontier.forward_wires().items() if len(wires) > 1}
        for box, wires in sorted(joins.items(), key=lambda join: len(frontier.between(join[1]))):
            if box in ready:
                frontier.merge(wires, self._place_of_join(box, wires), "join")
                continue
            kept = wires[0]
            for wire in wires[1:]:
                pair = [kept, wire]
                kept = wire
                if frontier.joins_now(box, frontier.between(pair), len(wires)):
                    kept = min(pair, key=lambda wire: wire.since)
                    frontier.merge(pair, kept, "join")

    def _place_of_join(self, box: Box, wires: list[Wire]) -> Wire:
        """Returns the wire that a join stands on: the spine, else one below boxes, near the spine."""
        outward = wires[::-1] if wires[-1].column.is_left_of_spine else wires
        preferred = sorted(
            outward, key=lambda wire: (wire.column is not self._frontier.spine, not wire.column.has_boxes)
        )
        is_open = any(len(self._frontier.between(pair)) for pair in pairwise(wires))
        return preferred[self._choose("join stands on", box, options=len(wires) if is_open else 1)]

    def _return_to_the_spine(self, ready: set[Box]) -> None:
        """Moves a neighbouring box onto the spine if that is free, so the chart does not drift."""
        frontier = self._frontier
        if any(wire.column is frontier.spine for wire in frontier.wires):
            return
        middle = sum(wire.column.is_left_of_spine for wire in frontier.wires)
        for wire in frontier.wires[middle : middle + 1] + frontier.wires[:middle][-1:]:
            if wire.kind != "forward" or wire.box not in ready:
                continue
            entering = self._plan.graph.entering[wire.box]
            if any(arrow.is_rail for arrow in entering):
                continue
            if not entering:
                wire.column = frontier.spine
                return
            if self._plan.leaving[wire.box] or len(frontier.wires) == 1:
                onward = Wire("forward", frontier.spine, wire.box, frontier.layer_number)
                frontier.lead([wire], onward, "join")
                frontier.wires[frontier.wires.index(wire)] = onward
                return

    def _fan_out(self) -> set[Box]:
        """Branches each fan, and returns the boxes on the new branches."""
        frontier = self._frontier
        wires = []
        boxes: set[Box] = set()
        for wire in frontier.wires:
            branches = self._branches(wire) if wire.kind == "fan" else []
            wires += branches or [wire]
            boxes.update(branch.box for branch in branches)
        frontier.wires = wires
        return boxes

    def _branches(self, fan: Wire) -> list[Wire]:
        """Returns the wires that a fan branches into. The first of them goes straight on."""
        frontier = self._frontier
        track = Track([], ("fan", fan.box))
        frontier.grid.layers[-1].tracks.append(track)
        branches: list[Wire] = []
        for arrow in self._in_order(self._plan.leaving[fan.box]):
            column = frontier.column_beside(fan.column, Side.RIGHT) if branches else fan.column
            branches.append(Wire("forward", column, arrow.target, frontier.layer_number))
            track.columns.append(column)
            stem = Wire("forward", fan.column, arrow.target, fan.since, onward=(track, branches[-1]))
            frontier.grid.ports[arrow] = Port(None, stem)
        return branches

    def _in_order(self, arrows: list[Arrow]) -> list[Arrow]:
        """Orders a fan's arrows. Cases keep the file's order, as the first that applies may count."""
        if any(arrow.target.kind == "case" for arrow in arrows):
            return arrows
        ordered: list[Arrow] = []
        for arrow in arrows:
            steps = self._choose("answer moves left by", arrow, options=len(ordered) + 1)
            ordered.insert(len(ordered) - steps, arrow)
        return ordered
