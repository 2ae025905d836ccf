"""Holds the graph routines that layout, paging and import share.

They use no networkx, so that a phone can lay a chart out, and no recursion, so that a chart may be long.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Vertex = TypeVar("Vertex")
Edge = TypeVar("Edge")


def edges_by(end: Callable[[Edge], Vertex], edges: Iterable[Edge]) -> dict[Vertex, list[Edge]]:
    """Returns adjacency lists: the edges that have each vertex as their `end`. Any other vertex has none."""
    lists = defaultdict(list)
    for edge in edges:
        lists[end(edge)].append(edge)
    return lists


def depth_first_trees(
    roots: Iterable[Vertex], successors: Callable[[Vertex], Iterable[Vertex]]
) -> Iterator[list[Vertex]]:
    """Yields each tree of a depth-first search, as its vertices in postorder."""
    seen: set[Vertex] = set()
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        postorder = []
        path = [(root, iter(successors(root)))]
        while path:
            vertex = next((vertex for vertex in path[-1][1] if vertex not in seen), None)
            if vertex is None:
                postorder.append(path.pop()[0])
            else:
                seen.add(vertex)
                path.append((vertex, iter(successors(vertex))))
        yield postorder
