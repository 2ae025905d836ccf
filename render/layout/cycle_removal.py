"""Tells the arrows of a diagram that lead forward from those that lead back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from itertools import count

from ..diagram import Arrow, Box, Diagram

#: For each box, those that it leads to. This is no networkx graph, so that a phone can lay a chart out.
_Links = dict[Box, dict[Box, None]]


@dataclass(frozen=True)
class AcyclicGraph:
    #: Each box comes before those that it leads forward to.
    order: list[Box]
    #: The forward arrows out of each box.
    leaving: dict[Box, list[Arrow]]
    #: The forward arrows into each box.
    entering: dict[Box, list[Arrow]]
    back_edges: list[Arrow]

    def is_join(self, box: Box) -> bool:
        """Whether several forward arrows meet there."""
        return len(self.entering[box]) > 1


def acyclic_by_search(diagram: Diagram) -> AcyclicGraph:
    """An arrow leads back if it closes a loop on the way down from the start."""
    search = _DepthFirstSearch(diagram.arrows)
    for box in diagram.boxes:
        search.start_at(box)
    return _graph(diagram, search.finished[::-1], search.back_edges)


def acyclic_by_file_order(diagram: Diagram) -> AcyclicGraph:
    """BookletPlace a loop, an arrow leads back if the file has its target first.

    Where a loop can be entered at several boxes, its author often knew best which of them is its top.
    """
    links: _Links = {box: {} for box in diagram.boxes}
    for arrow in diagram.arrows:
        links[arrow.source][arrow.target] = None
    ranks = _ranks_by_file(diagram, links)
    upward = [arrow for arrow in diagram.arrows if ranks[arrow.target] <= ranks[arrow.source]]
    for arrow in upward:
        links[arrow.source].pop(arrow.target, None)
    back_edges = set()
    for arrow in sorted(upward, key=lambda arrow: ranks[arrow.source] - ranks[arrow.target]):
        if _leads_to(links, arrow.target, arrow.source):
            back_edges.add(arrow)
        else:
            links[arrow.source][arrow.target] = None
    sorter: TopologicalSorter[Box] = TopologicalSorter(dict.fromkeys(links, ()))
    for source, targets in links.items():
        for target in targets:
            sorter.add(target, source)
    return _graph(diagram, list(sorter.static_order()), back_edges)


def _leads_to(links: _Links, start: Box, goal: Box) -> bool:
    seen = {start}
    pending = [start]
    while pending and goal not in seen:
        new = links[pending.pop()].keys() - seen
        seen |= new
        pending += new
    return goal in seen


def _ranks_by_file(diagram: Diagram, links: _Links) -> dict[Box, int]:
    """Of the boxes that are in reach, the first in the file comes next. A case counts as its node."""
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
                for target in links[box]:
                    heappush(waiting, (places[target.node_id], next(tickets), target))
    return ranks


def _graph(diagram: Diagram, order: list[Box], leading_back: set[Arrow]) -> AcyclicGraph:
    leaving: dict[Box, list[Arrow]] = {box: [] for box in order}
    entering: dict[Box, list[Arrow]] = {box: [] for box in order}
    back_edges = []
    for arrow in diagram.arrows:
        if arrow in leading_back:
            back_edges.append(arrow)
        else:
            leaving[arrow.source].append(arrow)
            entering[arrow.target].append(arrow)
    return AcyclicGraph(order, leaving, entering, back_edges)


@dataclass(frozen=True)
class _Visit:
    box: Box
    arrows_left: Iterator[Arrow]


class _DepthFirstSearch:
    """Keeps a stack of its own, as a long chart would overflow Python's."""

    def __init__(self, arrows: list[Arrow]) -> None:
        self.finished: list[Box] = []
        self.back_edges: set[Arrow] = set()
        self._seen: set[Box] = set()
        self._on_path: set[Box] = set()
        self._path: list[_Visit] = []
        self._leaving: dict[Box, list[Arrow]] = defaultdict(list)
        for arrow in arrows:
            self._leaving[arrow.source].append(arrow)

    def start_at(self, root: Box) -> None:
        if root not in self._seen:
            self._enter(root)
        while self._path:
            arrow = next(self._path[-1].arrows_left, None)
            if arrow is None:
                self._finish()
            elif arrow.target in self._on_path:
                self.back_edges.add(arrow)
            elif arrow.target not in self._seen:
                self._enter(arrow.target)

    def _enter(self, box: Box) -> None:
        self._seen.add(box)
        self._on_path.add(box)
        self._path.append(_Visit(box, iter(self._leaving[box])))

    def _finish(self) -> None:
        box = self._path.pop().box
        self._on_path.remove(box)
        self.finished.append(box)
