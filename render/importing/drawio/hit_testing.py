"""Finds what lies on what, as things may look joined or grouped without being so in the file."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise

from ...geometry import Frame, Point, midpoint
from .cells import MxCell

#: A text may stick out this far above the shape that it lies on.
_OVERHANG = 20


def containers_of(frames: dict[MxCell, Frame]) -> dict[MxCell, list[MxCell]]:
    """Returns the shapes that each shape belongs to or lies inside, the innermost first."""
    by_top = sorted(frames, key=lambda cell: frames[cell].top)
    tops = [frames[cell].top for cell in by_top]
    areas = {cell: area(frame) for cell, frame in frames.items()}
    around = defaultdict(list)
    for outer, frame in frames.items():
        for inner in by_top[bisect_left(tops, frame.top - _OVERHANG) : bisect_right(tops, frame.bottom)]:
            if inner.is_bare_text:
                # A text is laid over a blank shape to give it words, and often sticks out.
                is_inside = not outer.text and distance(frame, frames[inner].centre) == 0
            else:
                is_inside = 0 < areas[inner] < areas[outer] and _encloses(frame, frames[inner])
            if is_inside and not outer.is_bare_text:
                around[inner].append(outer)
    containers = {}
    for cell in frames:
        parents = [parent for parent in cell.ancestors if parent in frames and parent is not cell]
        containers[cell] = sorted(dict.fromkeys(parents + around[cell]), key=areas.__getitem__)
    return containers


def _encloses(outer: Frame, inner: Frame) -> bool:
    return (
        outer.left <= inner.left
        and inner.right <= outer.right
        and outer.top <= inner.top
        and inner.bottom <= outer.bottom
    )


def area(frame: Frame) -> float:
    return frame.width * frame.height


def distance(frame: Frame, point: Point) -> float:
    return max(frame.left - point.x, point.x - frame.right, frame.top - point.y, point.y - frame.bottom, 0)


class LinePath:
    """A `LinePath` is everywhere that a line may run. The file lacks the corners that draw.io adds."""

    def __init__(self, points: list[Point], *, has_corners: bool) -> None:
        self._segments: list[tuple[Point, Point]] = []
        for start, end in pairwise(points):
            for path in _paths_with_corners(start, end) if has_corners else [[start, end]]:
                self._segments += pairwise(path)
        xs, ys = [point.x for point in points], [point.y for point in points]
        self._bounds = Frame((min(xs) + max(xs)) / 2, min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def distance(self, point: Point, within: float) -> float:
        """Returns infinity for a point that is farther away than `within`."""
        if distance(self._bounds, point) > within:
            return math.inf
        nearest = min(_distance_to_segment(point, start, end) for start, end in self._segments)
        return nearest if nearest <= within else math.inf


def _paths_with_corners(start: Point, end: Point) -> list[list[Point]]:
    """Returns the ways that a right-angled line can take. It turns once, or twice at half way."""
    middle = midpoint(start, end)
    return [
        [start, Point(start.x, end.y), end],
        [start, Point(end.x, start.y), end],
        [Point(start.x, middle.y), Point(end.x, middle.y)],
        [Point(middle.x, start.y), Point(middle.x, end.y)],
    ]


def _distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end.x - start.x, end.y - start.y
    share = ((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy or 1)
    share = min(max(share, 0), 1)
    return math.hypot(start.x + share * dx - point.x, start.y + share * dy - point.y)
