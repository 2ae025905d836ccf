"""Finds the strongly connected components of a chain, by the path-based method (Gabow).

It is done by hand, since a phone would take seconds to import networkx for it.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..mdp.graph import Transition, Transitions


def components(transitions: Transitions) -> list[list[int]]:
    """Returns the components in topological order. Nodes without transitions are left out."""
    search = _Search(transitions)
    for root, outgoing in enumerate(transitions):
        if outgoing:
            search.start_at(root)
    return search.found[::-1]


class _Search:
    """The state of the depth-first search, which keeps its own stack."""

    def __init__(self, transitions: Transitions) -> None:
        self.found: list[list[int]] = []
        self._transitions = transitions
        self._is_done = [not outgoing for outgoing in transitions]
        #: The nodes that have been entered and are in no component yet, and where each stands among them.
        self._waiting: list[int] = []
        self._places: dict[int, int] = {}
        #: The places at which a component may still begin.
        self._beginnings: list[int] = []
        self._path: list[tuple[int, Iterator[Transition]]] = []

    def start_at(self, root: int) -> None:
        if not self._is_done[root]:
            self._enter(root)
        while self._path:
            node, steps_left = self._path[-1]
            for step in steps_left:
                if self._is_done[step.target]:
                    continue
                if step.target not in self._places:
                    self._enter(step.target)
                    break
                # A loop is closed, so all from its target on belong together.
                while self._beginnings[-1] > self._places[step.target]:
                    self._beginnings.pop()
            else:
                self._leave(node)

    def _enter(self, node: int) -> None:
        self._places[node] = len(self._waiting)
        self._beginnings.append(len(self._waiting))
        self._waiting.append(node)
        self._path.append((node, iter(self._transitions[node])))

    def _leave(self, node: int) -> None:
        self._path.pop()
        if self._beginnings[-1] == self._places[node]:
            first = self._beginnings.pop()
            members = sorted(self._waiting[first:])
            del self._waiting[first:]
            for member in members:
                self._is_done[member] = True
            self.found.append(members)
