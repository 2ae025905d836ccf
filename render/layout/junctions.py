"""This step finds where lines meet. Lines to the same box join there, and any others only cross."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..diagram import Arrow, Box
from ..geometry import Point
from .routing import Route


@dataclass(frozen=True)
class Junction:
    """A junction is a point at which a horizontal and a vertical line join or cross."""

    place: Point
    is_join: bool
    #: These say whether the run that is shown took the horizontal line, and the vertical one.
    is_taken_across: bool
    is_taken_down: bool


class _Segment(NamedTuple):
    """A segment is a straight line, which any number of arrows may share."""

    start: float
    end: float
    #: This is the box that the segment's arrows go to, or the fan that they come from.
    bundle: Hashable


class _Segments:
    """A `_Segments` indexes the horizontal segments of some arrows by `y`, and the vertical ones by `x`."""

    def __init__(self, routes: Iterable[tuple[Arrow, Route]]) -> None:
        self.across: dict[float, list[_Segment]] = defaultdict(list)
        self.down: dict[float, list[_Segment]] = defaultdict(list)
        for arrow, route in routes:
            bundle = (arrow.source,) if arrow.source.fans_out else arrow.target
            points = [(round(point.x, 1), round(point.y, 1)) for point in route.points]
            for (x, y), (next_x, next_y) in pairwise(points):
                if y == next_y:
                    self.across[y].append(_Segment(min(x, next_x), max(x, next_x), bundle))
                else:
                    self.down[x].append(_Segment(min(y, next_y), max(y, next_y), bundle))
        for segments in (*self.across.values(), *self.down.values()):
            segments[:] = _united(segments)


def junctions_of(routes: Mapping[Arrow, Route]) -> list[Junction]:
    taken = _Segments((arrow, route) for arrow, route in routes.items() if arrow.taken)
    return [
        Junction(Point(x, y), is_join, bool(_at(taken.across[y], x)), bool(_at(taken.down[x], y)))
        for x, y, is_join in _meetings(_Segments(routes.items()))
    ]


def _meetings(lines: _Segments) -> Iterator[tuple[float, float, bool]]:
    columns = sorted(lines.down)
    for y, segments in lines.across.items():
        for across in segments:
            for x in columns[bisect_left(columns, across.start) : bisect_right(columns, across.end)]:
                down = _at(lines.down[x], y)
                if down is None:
                    continue
                arms = (across.start < x) + (x < across.end) + (down.start < y) + (y < down.end)
                if down.bundle != across.bundle:
                    yield x, y, False
                elif arms > 2 and isinstance(down.bundle, Box):
                    yield x, y, True


def _united(segments: list[_Segment]) -> list[_Segment]:
    united: list[_Segment] = []
    for segment in sorted(segments, key=lambda segment: segment.start):
        if united and united[-1].bundle == segment.bundle and segment.start <= united[-1].end:
            united[-1] = united[-1]._replace(end=max(united[-1].end, segment.end))
        else:
            united.append(segment)
    return united


def _at(segments: list[_Segment], place: float) -> _Segment | None:
    index = bisect_right(segments, place, key=lambda segment: segment.start) - 1
    if index >= 0 and place <= segments[index].end:
        return segments[index]
    return None
