"""The frontier is the state of the sweep: the wires that are still open below the layers made so far."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ..diagram import Arrow, Box
from .choices import Chooser
from .grid import Column, Grid, Side, Track, Wire
from .plan import Plan

#: At most this many separate wires lead to a box, and a further one crosses over to them. The second number
#: holds if the search chooses it.
_MOST_WIRES_APART = (3, 6)


class Frontier:
    """A frontier holds the open wires from left to right. It merges them, and counts every crossing."""

    def __init__(self, plan: Plan, chooser: Chooser) -> None:
        self.plan = plan
        self.chooser = chooser
        self.grid = Grid()
        self.spine = Column()
        self.wires: list[Wire] = []
        #: This counts, for each box, the forward arrows into it that have not left their source yet.
        self.missing = plan.graph.in_degrees()
        self.loop_of: dict[Arrow, Wire] = {}
        #: This holds, for each loop, the back edges that have not reached it yet.
        self.awaited: dict[Wire, set[Arrow]] = {}

    @property
    def layer_number(self) -> int:
        return len(self.grid.layers) - 1

    def column_beside(self, column: Column, side: Side) -> Column:
        is_left = column.is_left_of_spine or (column is self.spine and side == Side.LEFT)
        return Column(is_left, leans_right=column.leans_right or side == Side.LEFT)

    def forward_wires(self) -> dict[Box, list[Wire]]:
        wires = defaultdict(list)
        for wire in self.wires:
            if wire.kind == "forward":
                wires[wire.box].append(wire)
        return wires

    def between(self, wires: Sequence[Wire]) -> list[Wire]:
        places = [self.wires.index(wire) for wire in wires]
        return [wire for wire in self.wires[min(places) + 1 : max(places)] if wire not in wires]

    def lead(self, wires: Sequence[Wire], into: Wire, purpose: str) -> None:
        """Ends the wires on a new track above the last layer."""
        track = Track([into.column, *(wire.column for wire in wires)], (purpose, into.box))
        self.grid.layers[-1].tracks.append(track)
        for wire in wires:
            wire.onward = (track, into)

    def merge(self, wires: Sequence[Wire], survivor: Wire, purpose: str) -> None:
        self.cross(self.between([survivor, *wires]), survivor.box)
        others = [wire for wire in wires if wire is not survivor]
        self.lead(others, survivor, purpose)
        self.wires = [wire for wire in self.wires if wire not in others]

    def cross(self, wires: Sequence[Wire], box: Box) -> None:
        """Counts the crossings of a line on its way to `box`. A wire that also goes there is none."""
        self.grid.crossings += sum(wire.box is not box or wire.kind == "fan" for wire in wires)

    def joins_now(self, box: Box, between: Sequence[Wire], wires_apart: int) -> bool:
        """Returns whether two wires to a box merge here, although others may lie between them."""
        if not between:
            return True
        only_as_neighbours = self.chooser.choose("wires join only as neighbours", box)
        if wires_apart > _MOST_WIRES_APART[only_as_neighbours]:
            return True
        # A wire that goes on past the box has to be crossed sooner or later.
        return not only_as_neighbours and all(self._end(wire) > self.plan.depth[box] for wire in between)

    def _end(self, wire: Wire) -> int:
        """Returns the depth at which a wire will roughly end."""
        if wire.kind == "loop":
            return max((self.plan.depth[arrow.source] for arrow in self.awaited[wire]), default=0)
        return self.plan.depth[wire.box]

    def close_loops(self) -> None:
        self.wires = [wire for wire in self.wires if wire.kind != "loop" or self.awaited[wire]]
