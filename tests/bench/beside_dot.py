"""Lays a flow out with Graphviz's dot, and measures both that and our own drawing."""

import json
from dataclasses import dataclass
from itertools import combinations, pairwise

import pygraphviz

from trampel.render import diagram_of
from trampel.render.layout.fitting import free_layout
from trampel.render.text.metrics import FONT_SIZE
from trampel.render.text.wrapping import wrap

DOTS_FONT_SIZE = 14
#: At our size of text.
TEXT_WIDTH = 190
STEPS_PER_CURVE = 12


@dataclass(frozen=True)
class Measures:
    crossings: int
    #: In square points, with text of our size.
    area: float


def diagram(flow):
    return diagram_of(flow._procedure.presenter(None, "en"))


def ours(flow):
    layout = free_layout(diagram(flow))
    crossings = sum(not junction.is_join for junction in layout.junctions)
    return Measures(crossings, layout.width * layout.height)


def dot_graph(flow):
    """With dot's own defaults, and boxes for all shapes. It may draw an end once, where we draw copies."""
    chart = diagram(flow)
    names = {box: box.node_id if box.kind == "end" else f"{box.node_id} {box.part}" for box in chart.boxes}
    graph = pygraphviz.AGraph(directed=True, strict=False)
    for box in chart.boxes:
        shape = "box" if box.lines else "point"
        graph.add_node(names[box], label=_label(box.lines), shape=shape, fontname="Helvetica")
    for arrow in chart.arrows:
        graph.add_edge(
            names[arrow.source], names[arrow.target], label=_label([arrow.label]), fontname="Helvetica"
        )
    return graph


def _label(texts):
    return "\\n".join(line.replace("\\", "\\\\") for text in texts for line in wrap(text, TEXT_WIDTH))


def dots(flow):
    """Arrows that share a box are not held against each other."""
    layout = json.loads(dot_graph(flow).draw(format="json", prog="dot"))
    _, _, width, height = map(float, layout["bb"].split(","))
    edges = [({edge["tail"], edge["head"]}, _polyline(edge)) for edge in layout.get("edges", ())]
    crossings = sum(
        _crossings(line, other)
        for (ends, line), (others, other) in combinations(edges, 2)
        if not ends & others
    )
    return Measures(crossings, width * height * (FONT_SIZE / DOTS_FONT_SIZE) ** 2)


def _polyline(edge):
    controls = [complex(*point) for part in edge["_draw_"] if part["op"] == "b" for point in part["points"]]
    points = controls[:1]
    for start in range(0, len(controls) - 3, 3):
        first, second, third, fourth = controls[start : start + 4]
        for step in range(1, STEPS_PER_CURVE + 1):
            done = step / STEPS_PER_CURVE
            left = 1 - done
            points.append(
                left**3 * first + 3 * left * done * (left * second + done * third) + done**3 * fourth
            )
    return points


def _crossings(line, other):
    return sum(_cross(*piece, *other_piece) for piece in pairwise(line) for other_piece in pairwise(other))


def _cross(start, end, other_start, other_end):
    def is_left_of(origin, towards, point):
        return ((towards - origin).conjugate() * (point - origin)).imag > 0

    parts_the_other = is_left_of(start, end, other_start) != is_left_of(start, end, other_end)
    return parts_the_other and is_left_of(other_start, other_end, start) != is_left_of(
        other_start, other_end, end
    )
