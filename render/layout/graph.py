"""Tells the arrows of a diagram that lead forward from those that lead back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from .diagram import Arrow, Box, Diagram


@dataclass(frozen=True)
class Graph:
    #: Each box comes before those that it leads forward to.
    order: list[Box]
    #: The forward arrows out of each box.
    leaving: dict[Box, list[Arrow]]
    #: The forward arrows into each box.
    entering: dict[Box, list[Arrow]]
    back_arrows: list[Arrow]

    def is_join(self, box: Box) -> bool:
        """Whether several forward arrows meet there."""
        return len(self.entering[box]) > 1


def graph_of(diagram: Diagram) -> Graph:
    search = _DepthFirstSearch(diagram.arrows)
    for box in diagram.boxes:
        search.start_at(box)
    order = search.finished[::-1]

    leaving: dict[Box, list[Arrow]] = {box: [] for box in order}
    entering: dict[Box, list[Arrow]] = {box: [] for box in order}
    back_arrows = []
    for arrow in diagram.arrows:
        if arrow in search.back_arrows:
            back_arrows.append(arrow)
        else:
            leaving[arrow.source].append(arrow)
            entering[arrow.target].append(arrow)
    return Graph(order, leaving, entering, back_arrows)


@dataclass(frozen=True)
class _Visit:
    box: Box
    arrows_left: Iterator[Arrow]


class _DepthFirstSearch:
    """Keeps a stack of its own, as a long chart would overflow Python's."""

    def __init__(self, arrows: list[Arrow]) -> None:
        self.finished: list[Box] = []
        self.back_arrows: set[Arrow] = set()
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
                self.back_arrows.add(arrow)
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
