"""This step makes the graph acyclic. The back edges that it picks are drawn as loops that run upward."""

from __future__ import annotations

from graphlib import TopologicalSorter
from heapq import heappop, heappush
from itertools import count

from trampel.engine.api import reachable

from ..diagram import Arrow, Box, Diagram
from ..graphs import depth_first_trees, edges_by

#: This gives, for each box, the boxes that it leads to.
_Successors = dict[Box, dict[Box, None]]


class AcyclicGraph:
    """An `AcyclicGraph` is a diagram's graph with its back edges set aside."""

    def __init__(self, diagram: Diagram, order: list[Box], back_edges: set[Arrow]) -> None:
        #: This is a topological order: each box comes before those that it leads forward to.
        self.order = order
        self.back_edges = [arrow for arrow in diagram.arrows if arrow in back_edges]
        forward = [arrow for arrow in diagram.arrows if arrow not in back_edges]
        self.leaving = edges_by(lambda arrow: arrow.source, forward)
        self.entering = edges_by(lambda arrow: arrow.target, forward)

    def in_degrees(self) -> dict[Box, int]:
        return {box: len(self.entering[box]) for box in self.order}

    def is_join(self, box: Box) -> bool:
        """Returns whether several forward arrows meet at the box."""
        return len(self.entering[box]) > 1


def acyclic_by_search(diagram: Diagram) -> AcyclicGraph:
    """Returns the graph without the back edges of a depth-first search from the start."""
    trees = depth_first_trees(diagram.boxes, _successors(diagram).__getitem__)
    order = [box for tree in trees for box in tree][::-1]
    ranks = {box: rank for rank, box in enumerate(order)}
    return AcyclicGraph(diagram, order, set(_upward(diagram, ranks)))


def acyclic_by_file_order(diagram: Diagram) -> AcyclicGraph:
    """Returns the graph without the arrows that close a loop and lead up in the file's order.

    Where a loop can be entered at several boxes, its author often knew best which of them is its top.
    """
    successors = _successors(diagram)
    ranks = _ranks_by_file(diagram, successors)
    upward = _upward(diagram, ranks)
    for arrow in upward:
        successors[arrow.source].pop(arrow.target, None)
    back_edges = set()
    for arrow in sorted(upward, key=lambda arrow: ranks[arrow.source] - ranks[arrow.target]):
        if arrow.source in reachable([arrow.target], successors.__getitem__):
            back_edges.add(arrow)
        else:
            successors[arrow.source][arrow.target] = None
    sorter: TopologicalSorter[Box] = TopologicalSorter(dict.fromkeys(successors, ()))
    for source, targets in successors.items():
        for target in targets:
            sorter.add(target, source)
    return AcyclicGraph(diagram, list(sorter.static_order()), back_edges)


def _successors(diagram: Diagram) -> _Successors:
    successors: _Successors = {box: {} for box in diagram.boxes}
    for arrow in diagram.arrows:
        successors[arrow.source][arrow.target] = None
    return successors


def _upward(diagram: Diagram, ranks: dict[Box, int]) -> list[Arrow]:
    return [arrow for arrow in diagram.arrows if ranks[arrow.target] <= ranks[arrow.source]]


def _ranks_by_file(diagram: Diagram, successors: _Successors) -> dict[Box, int]:
    """Ranks the boxes by a best-first search, in which the box that comes first in the file wins.

    A case counts as standing where its node does.
    """
    places: dict[str, int] = {}
    for box in diagram.boxes:
        places.setdefault(box.node_id, len(places))
    ranks: dict[Box, int] = {}
    tickets = count()
    for root in diagram.boxes:
        waiting = [(0, 0, root)]
        while waiting:
            box = heappop(waiting)[2]
            if box not in ranks:
                ranks[box] = len(ranks)
                for target in successors[box]:
                    heappush(waiting, (places[target.node_id], next(tickets), target))
    return ranks
