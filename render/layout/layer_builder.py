"""The half of the sweep that builds a layer, and gives each arrow of its boxes a port."""

from __future__ import annotations

from typing import NamedTuple

from ..diagram import Arrow, Box
from .frontier import Frontier
from .grid import Column, Port, Side, Wire


class _Corner(NamedTuple):
    """A corner is where an arrow that leaves sideways turns down, unless it reaches a wire to its box."""

    arrow: Arrow
    side: Side
    #: If such an arrow reaches no wire, it leaves the bottom of its box instead.
    is_only_a_try: bool


class LayerBuilder:
    """A `LayerBuilder` places one layer's boxes, their flat neighbours, loops and outgoing wires."""

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._plan = frontier.plan
        self._layer = frontier.grid.layers[-1]
        #: These are the layer's wires from left to right. A box is represented by the wire that ends at it.
        self._wires: list[Wire] = []
        self._corners: dict[Wire, _Corner] = {}
        self._new_loops: dict[Wire, Side] = {}
        #: Arrows from the side have crossed the first set of wires, and have ended at the second.
        self._crossed: set[Wire] = set()
        self._reached: set[Wire] = set()
        self._turning: dict[Wire, Arrow] = {}

    def fill(self, ready: set[Box]) -> dict[Wire, Arrow]:
        """Places the ready boxes. Returns the wires that turn back below the layer, each with its arrow."""
        frontier = self._frontier
        for wire in frontier.wires:
            self._wires += self._unit(wire) if wire.kind == "forward" and wire.box in ready else [wire]
        for wire, corner in self._corners.items():
            self._settle(wire, corner)
        self._layer.columns = [wire.column for wire in self._wires]
        onward = [self._below(wire) if wire.column in self._layer.boxes else wire for wire in self._wires]
        frontier.wires = [wire for wire in onward if wire]
        frontier.close_loops()
        return self._turning

    def _unit(self, wire: Wire) -> list[Wire]:
        """Returns the wires of a box and of all that belongs beside it, from left to right."""
        loops = self._open_loops(wire)
        arrow = self._side_edge(wire.box)
        side = self._side_of(arrow, wire) if arrow else Side.RIGHT
        chain = self._chain(wire, side)[::side]
        return [*loops[Side.LEFT][::-1], *chain, *loops[Side.RIGHT]]

    def _open_loops(self, wire: Wire) -> dict[Side, list[Wire]]:
        """Opens the loops into a box, and returns the wires on each side of it from the inside out.

        The back edges on one side share a wire. A self-loop has its own, so that it is a closed ring.
        """
        frontier = self._frontier
        loops: dict[Side, dict[bool, Wire]] = {Side.LEFT: {}, Side.RIGHT: {}}
        for arrow in sorted(
            self._plan.loops_into.get(wire.box, ()), key=lambda arrow: not arrow.is_self_loop
        ):
            side = self._plan.usual_side_of(arrow)
            if frontier.chooser.choose("loop takes the other side", arrow):
                side = Side(-side)
            loop = loops[side].get(arrow.is_self_loop)
            if loop is None:
                loop = Wire(
                    "loop", frontier.column_beside(wire.column, side), wire.box, frontier.layer_number
                )
                frontier.lead([loop], wire, "join")
                frontier.awaited[loop] = set()
                loops[side][arrow.is_self_loop] = loop
                self._new_loops[loop] = side
            frontier.loop_of[arrow] = loop
            frontier.awaited[loop].add(arrow)
        return {side: list(wires.values()) for side, wires in loops.items()}

    def _side_edge(self, box: Box) -> Arrow | None:
        """Returns the arrow that should leave a box sideways, or None. An action's only back edge does so."""
        arrows = self._plan.leaving[box]
        if box.kind in ("action", "call", "case") and len(arrows) == 1 and arrows[0] in self._plan.back_edges:
            return arrows[0]
        return self._plan.side_edges.get(box)

    def _side_of(self, arrow: Arrow, wire: Wire) -> Side:
        frontier = self._frontier
        if loop := frontier.loop_of.get(arrow):
            if loop in self._new_loops:
                return self._new_loops[loop]
            return Side.LEFT if frontier.wires.index(loop) < frontier.wires.index(wire) else Side.RIGHT
        return Side.LEFT if frontier.chooser.choose("side arrow goes left", arrow.source) else Side.RIGHT

    def _chain(self, wire: Wire, side: Side) -> list[Wire]:
        """Returns the wires of a box, of the boxes that stand flat beside it, and of the last corner."""
        frontier = self._frontier
        chain = [wire]
        while True:
            column = chain[-1].column
            box = self._layer.boxes[column] = chain[-1].box
            column.has_boxes = True
            arrow = self._side_edge(box)
            if arrow is None:
                return chain
            chain.append(self._wire_for(arrow, frontier.column_beside(column, side)))
            if arrow not in self._plan.flat_edges:
                self._corners[chain[-1]] = _Corner(arrow, side, box not in self._plan.side_edges)
                return chain
            frontier.grid.ports[arrow] = Port(side, None)

    def _wire_for(self, arrow: Arrow, column: Column) -> Wire:
        is_back = arrow in self._plan.back_edges
        return Wire("turning" if is_back else "forward", column, arrow.target, self._frontier.layer_number)

    def _settle(self, wire: Wire, corner: _Corner) -> None:
        frontier = self._frontier
        goal = self._wire_in_reach(wire, corner)
        if goal or corner.is_only_a_try:
            self._wires.remove(wire)
        if goal and goal.kind == "loop":
            frontier.awaited[goal].remove(corner.arrow)
        if goal or not corner.is_only_a_try:
            self._depart(corner.arrow, corner.side, goal or wire)

    def _wire_in_reach(self, wire: Wire, corner: _Corner) -> Wire | None:
        """Returns a wire to the arrow's target that lies straight ahead, or None. Counts the crossings."""
        frontier = self._frontier
        place = self._wires.index(wire)
        ahead = self._wires[place + 1 :] if corner.side == Side.RIGHT else self._wires[:place][::-1]
        between: list[Wire] = []
        for wire in ahead:
            if wire.column in self._layer.boxes or wire in self._corners or wire in self._crossed:
                return None
            if self._is_goal(wire, corner.arrow):
                wires_apart = sum(other.box is wire.box for other in self._wires)
                if wire.kind != "loop" and not frontier.joins_now(wire.box, between, wires_apart):
                    return None
                frontier.cross(between, wire.box)
                self._crossed.update(between)
                self._reached.add(wire)
                return wire
            if wire in self._reached:
                return None
            between.append(wire)
        return None

    def _is_goal(self, wire: Wire, arrow: Arrow) -> bool:
        if arrow in self._plan.back_edges:
            return wire is self._frontier.loop_of[arrow]
        return wire.kind == "forward" and wire.box is arrow.target

    def _below(self, wire: Wire) -> Wire | None:
        """Returns the wire that leaves the bottom of a box, or None if no arrow is left to leave it."""
        frontier = self._frontier
        arrows = [arrow for arrow in self._plan.leaving[wire.box] if arrow not in frontier.grid.ports]
        if not arrows:
            return None
        if wire.box.fans_out:
            return Wire("fan", wire.column, wire.box, frontier.layer_number)
        wire = self._wire_for(arrows[0], wire.column)
        self._depart(arrows[0], None, wire)
        return wire

    def _depart(self, arrow: Arrow, side: Side | None, wire: Wire) -> None:
        self._frontier.grid.ports[arrow] = Port(side, wire)
        if wire.kind == "forward":
            self._frontier.missing[arrow.target] -= 1
        elif wire.kind == "turning":
            self._turning[wire] = arrow
