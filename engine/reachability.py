"""Searches graphs without a graph library.

It runs for each state of a search, and on phones, where networkx takes too long to import and to fill.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Vertex = TypeVar("Vertex")


def reachable(starts: Iterable[Vertex], neighbours: Callable[[Vertex], Iterable[Vertex]]) -> list[Vertex]:
    """Returns the starts and all that they lead to, each once and in breadth-first order."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for vertex in found:
        for neighbour in neighbours(vertex):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found


def predecessors(successors: Sequence[Iterable[int]]) -> list[list[int]]:
    """Reverses a graph whose vertices are numbered. A vertex is listed once for each of its edges."""
    sources: list[list[int]] = [[] for _ in successors]
    for source, targets in enumerate(successors):
        for target in targets:
            sources[target].append(source)
    return sources
