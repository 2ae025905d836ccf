"""Reads a drawn chart back."""

import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

NS = "{http://www.w3.org/2000/svg}"
#: Coordinates are rounded, so things that only touch may seem to overlap by this much.
SLACK = 0.3


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Bounds:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points):
        xs = [point.x for point in points]
        ys = [point.y for point in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self):
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def overlaps(self, other):
        across = self.left < other.right - SLACK and other.left < self.right - SLACK
        down = self.top < other.bottom - SLACK and other.top < self.bottom - SLACK
        return across and down

    def distance_to(self, point):
        return max(self.left - point.x, point.x - self.right, self.top - point.y, point.y - self.bottom)


@dataclass(frozen=True)
class Area:
    """What a box or a label covers."""

    group: ElementTree.Element
    bounds: Bounds

    @property
    def id(self):
        return self.group.get("id")


@dataclass(frozen=True)
class Line:
    group: ElementTree.Element
    points: list[Point]

    @property
    def id(self):
        return self.group.get("id")

    @property
    def start(self):
        return self.points[0]

    @property
    def end(self):
        return self.points[-1]


@dataclass(frozen=True)
class Segment:
    """A straight piece of a line."""

    line: Line
    bounds: Bounds


def groups(data, kind):
    every_group = ElementTree.fromstring(data).iter(f"{NS}g")
    return [group for group in every_group if group.get("class").split()[0] == kind]


def points_of(element):
    points = []
    for pair in element.get("points").split():
        x, y = pair.split(",")
        points.append(Point(float(x), float(y)))
    return points


def text_bounds(text):
    left = float(text.get("x"))
    baseline = float(text.get("y"))
    return Bounds(left, baseline - 7.5, left + float(text.get("textLength")), baseline + 2)


def box_bounds(group):
    outline = group.find(f"{NS}polygon")
    if outline is None:
        # `else` is nothing but its word.
        return text_bounds(group.find(f"{NS}text"))
    return Bounds.around(points_of(outline))


def boxes(data):
    return [Area(group, box_bounds(group)) for group in groups(data, "node")]


def labels(data):
    return [Area(edge, text_bounds(text)) for edge in groups(data, "edge") for text in edge.iter(f"{NS}text")]


def lines(data):
    arrows = groups(data, "edge") + groups(data, "line")
    return [Line(arrow, points_of(arrow.find(f"{NS}polyline"))) for arrow in arrows]


def segments(data):
    return [Segment(line, Bounds.around(ends)) for line in lines(data) for ends in pairwise(line.points)]


def collisions(data):
    """Boxes and labels that lie on each other, or that a line runs through."""
    areas = boxes(data) + labels(data)
    found = [(one.id, other.id) for one, other in combinations(areas, 2) if one.bounds.overlaps(other.bounds)]
    for segment in segments(data):
        found += [(segment.line.id, area.id) for area in areas if segment.bounds.overlaps(area.bounds)]
    return found


def crossings(data):
    """Lines that cross, other than those that join on their way to one box."""
    return [
        (one.bounds, other.bounds)
        for one, other in combinations(segments(data), 2)
        if one.line.end != other.line.end
        and one.line.start != other.line.start
        and one.bounds.overlaps(other.bounds)
    ]


def merged_lines(data):
    """Lines that run across on top of each other, or too close to tell apart, though they share no end."""
    least_gap = 5
    level = [segment for segment in segments(data) if segment.bounds.top == segment.bounds.bottom]
    found = []
    for one, other in combinations(level, 2):
        if one.line.start == other.line.start or one.line.end == other.line.end:
            continue
        side_by_side = one.bounds.left <= other.bounds.right and other.bounds.left <= one.bounds.right
        if side_by_side and abs(one.bounds.top - other.bounds.top) < least_gap:
            found.append((one.line.id, other.line.id))
    return found


def node_at(point, areas, reach):
    distance, node_id = min((area.bounds.distance_to(point), area.group.get("data-node")) for area in areas)
    assert distance <= reach
    return node_id


def drawn_graph(data):
    """The nodes, and the edges as they are drawn: from where each line begins to where it ends."""
    areas = boxes(data)
    edges = []
    for line in lines(data):
        exit_id = line.group.get("data-exit")
        if not exit_id:
            continue
        source = node_at(line.start, areas, reach=5)
        # A line ends at the base of its head.
        target = node_at(line.end, areas, reach=8.2)
        edges.append((source, exit_id, target))
    named = [
        (edge.get("data-from"), edge.get("data-exit"), edge.get("data-to")) for edge in groups(data, "edge")
    ]
    assert edges == named
    return {area.group.get("data-node") for area in areas}, sorted(edges)
