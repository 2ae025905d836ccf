"""Reads a drawn chart back."""

import xml.etree.ElementTree as ElementTree
from itertools import combinations, pairwise

NS = "{http://www.w3.org/2000/svg}"


def groups(data, kind):
    return [g for g in ElementTree.fromstring(data).iter(f"{NS}g") if g.get("class").split()[0] == kind]


def points(element):
    return [tuple(map(float, pair.split(","))) for pair in element.get("points").split()]


def bounds(found):
    xs, ys = zip(*found, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def text_bounds(text):
    x, y = float(text.get("x")), float(text.get("y"))
    return x, y - 7.5, x + float(text.get("textLength")), y + 2


def boxes(data):
    """Each box's group with its bounds; `else` has no outline."""
    return [
        (
            g,
            bounds(points(shape))
            if (shape := g.find(f"{NS}polygon")) is not None
            else text_bounds(g.find(f"{NS}text")),
        )
        for g in groups(data, "node")
    ]


def lines(data):
    return [(g, points(g.find(f"{NS}polyline"))) for g in groups(data, "edge") + groups(data, "line")]


def overlap(a, b, slack=0.3):
    return a[0] < b[2] - slack and b[0] < a[2] - slack and a[1] < b[3] - slack and b[1] < a[3] - slack


def collisions(data):
    """Boxes and labels that lie on each other, or that a line runs through."""
    labels = [(g, text_bounds(text)) for g in groups(data, "edge") for text in g.iter(f"{NS}text")]
    things = boxes(data) + labels
    found = [
        (a.get("id"), b.get("id")) for (a, one), (b, other) in combinations(things, 2) if overlap(one, other)
    ]
    segments = [(g, bounds(pair)) for g, line in lines(data) for pair in pairwise(line)]
    return found + [
        (a.get("id"), b.get("id")) for a, line in segments for b, box in things if overlap(line, box)
    ]


def crossings(data):
    """Lines that cross, other than those that join on their way to one box."""
    segments = [(line[-1], bounds(pair)) for _, line in lines(data) for pair in pairwise(line)]
    return [(a, b) for (end, a), (other, b) in combinations(segments, 2) if end != other and overlap(a, b)]


def drawn_graph(data):
    """The nodes, and the edges as they are drawn: from where each line begins to where it ends."""
    found = boxes(data)

    def node_at(x, y, reach):
        distances = [(max(b[0] - x, x - b[2], b[1] - y, y - b[3]), g.get("data-node")) for g, b in found]
        distance, node = min(distances)
        assert distance <= reach
        return node

    edges = [
        (node_at(*line[0], 5), g.get("data-exit"), node_at(*line[-1], 8.2))
        for g, line in lines(data)
        if g.get("data-exit")
    ]
    assert edges == [(g.get("data-from"), g.get("data-exit"), g.get("data-to")) for g in groups(data, "edge")]
    return {g.get("data-node") for g, _ in found}, sorted(edges)
