"""This step classifies the edges, before anything has a position.

A back edge leads up to an earlier layer. A side edge leaves its box sideways, and it is a flat edge if its
target stands in the same layer. All other edges leave the bottom of their box.
"""

from __future__ import annotations

from typing import NamedTuple

from ..diagram import Arrow, Box, Diagram
from ..graphs import edges_by
from .cycle_removal import AcyclicGraph, acyclic_by_file_order, acyclic_by_search
from .grid import Side

#: A branch that rejoins within this many boxes is a detour beside the main line.
_LONGEST_DETOUR = 3


class Packing(NamedTuple):
    """A packing says how a plan saves width."""

    #: In a narrow plan, only a box that leads nowhere may end a flat edge.
    is_narrow: bool = False
    #: In a folded plan, branches stand below each other like the levels of an outline.
    is_folded: bool = False


_LOOSE = Packing()


class Plan:
    """A plan is a diagram's acyclic graph, with the class of each edge and the depth of each box."""

    def __init__(self, diagram: Diagram, packing: Packing = _LOOSE, *, by_file_order: bool = False) -> None:
        self.is_folded = packing.is_folded
        self.graph = graph = acyclic_by_file_order(diagram) if by_file_order else acyclic_by_search(diagram)
        self.roots = [box for box in diagram.boxes if not graph.entering[box]]
        #: Unlike the graph's lists, these include the back edges.
        self.leaving = edges_by(lambda arrow: arrow.source, diagram.arrows)
        self.back_edges = set(graph.back_edges)
        self.loops_into = edges_by(lambda arrow: arrow.target, graph.back_edges)

        #: A box's depth is the length of the longest path to it, as in longest-path layering.
        self.depth: dict[Box, int] = {}
        for box in graph.order:
            self.depth[box] = max((self.depth[arrow.source] + 1 for arrow in graph.entering[box]), default=0)
        self.side_edges = self._side_edges()
        self.flat_edges = {
            arrow for arrow in self.side_edges.values() if self._can_be_level(arrow, packing.is_narrow)
        }
        self._main_line_end: dict[Box, Box] = {}
        for box in reversed(graph.order):
            below = self.box_below(box)
            self._main_line_end[box] = self._main_line_end[below] if below else box

    def usual_side_of(self, back_edge: Arrow) -> Side:
        """Returns a loop's default side. Branches go right, so a loop of the main line goes left."""
        is_from_main_line = self._main_line_end[back_edge.source] is self._main_line_end[back_edge.target]
        return Side.LEFT if is_from_main_line else Side.RIGHT

    def _side_edges(self) -> dict[Box, Arrow]:
        graph = self.graph
        boxes_to_go: dict[Box, int] = {}
        for box in reversed(graph.order):
            boxes_to_go[box] = max((boxes_to_go[arrow.target] + 1 for arrow in graph.leaving[box]), default=0)
        side_edges = {}
        for box in graph.order:
            arrows = self.leaving[box]
            if _is_listed(box, graph):
                side_edges[box] = next(arrow for arrow in arrows if not arrow.is_rail)
            elif box.kind == "question" and len(graph.leaving[box]) == 2:
                side_edges[box] = _side_branch(graph, box, boxes_to_go)
            elif box.kind == "question" and len(arrows) == 2:
                side_edges[box] = next(arrow for arrow in reversed(arrows) if arrow in self.back_edges)
            elif _stands_beside_a_list(box, graph):
                side_edges[box] = arrows[0]
        return side_edges

    def _can_be_level(self, arrow: Arrow, narrow: bool) -> bool:
        target = arrow.target
        # Lines join above a box and a fork fans out below, which both need a layer of their own.
        if self.graph.is_join(target) or target in self.loops_into or target.kind == "fork":
            return False
        return not (narrow and self.leaving[target] and target.kind != "label")

    def box_below(self, box: Box) -> Box | None:
        """Returns the box that the line out of the bottom of `box` leads forward to, or None."""
        downward = (arrow for arrow in self.graph.leaving[box] if arrow is not self.side_edges.get(box))
        return next((arrow.target for arrow in downward), None)


def _is_listed(box: Box, graph: AcyclicGraph) -> bool:
    """Returns whether a box is one of the answers that stand below each other."""
    return box.kind == "case" and any(arrow.is_rail for arrow in graph.entering[box])


def _stands_beside_a_list(box: Box, graph: AcyclicGraph) -> bool:
    """Returns whether a box is an action whose arrow would run down past all later answers."""
    if box.kind not in ("action", "call") or len(graph.entering[box]) != 1 or not graph.leaving[box]:
        return False
    return _is_listed(graph.entering[box][0].source, graph) and graph.is_join(graph.leaving[box][0].target)


def _side_branch(graph: AcyclicGraph, question: Box, boxes_to_go: dict[Box, int]) -> Arrow:
    """Returns the branch that goes to the side: a detour, or else the shorter way."""
    yes, no = graph.leaving[question]
    if _is_detour(graph, no, rejoining=yes.target):
        return no
    if _is_detour(graph, yes, rejoining=no.target):
        return yes
    if boxes_to_go[yes.target] < boxes_to_go[no.target]:
        return yes
    return no


def _is_detour(graph: AcyclicGraph, branch: Arrow, *, rejoining: Box) -> bool:
    """Returns whether all ways along a branch soon end or reach `rejoining`, which nothing else enters."""
    if graph.is_join(branch.target) or not graph.is_join(rejoining):
        return False
    passed = {branch.source}
    frontier = {branch.target}
    for _ in range(_LONGEST_DETOUR):
        passed |= frontier
        frontier = _following(graph, frontier) - {rejoining}
    if _following(graph, frontier):
        return False
    return all(arrow.source in passed for arrow in graph.entering[rejoining])


def _following(graph: AcyclicGraph, boxes: set[Box]) -> set[Box]:
    return {arrow.target for box in boxes for arrow in graph.leaving[box]}
