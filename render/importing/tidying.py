"""Brings a sketch into the form that a flow needs: every box has words, and every box can be reached."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import networkx as nx

from trampel.engine.api import limits
from trampel.engine.messages import Message

from .markup import tidied
from .sketch import Sketch, SketchBox, short

_NO_WORDS = "…"
_START_WORDS = ("start", "begin", "beginn", "anfang")


def tidy(sketch: Sketch) -> None:
    sketch.title = " ".join(tidied(sketch.title).split())
    for box in sketch.boxes:
        box.text = _within_the_limit(tidied(box.text), box.line, sketch)
    for arrow in sketch.arrows:
        arrow.label = _within_the_limit(" ".join(tidied(arrow.label).split()), arrow.line, sketch)
    _pass_through_dots(sketch)
    for box in sketch.boxes:
        if not box.text and box.shape != "cases":
            box.text = _NO_WORDS
            sketch.warn(box.line, Message("import-box-without-words"))

    graph: nx.DiGraph[SketchBox] = nx.DiGraph()
    graph.add_nodes_from(sketch.boxes)
    graph.add_edges_from((arrow.source, arrow.target) for arrow in sketch.arrows)
    _find_starts(sketch, graph)
    for loop in nx.attracting_components(graph):
        first = _first_of(loop, sketch)
        if graph.out_degree(first):
            sketch.warn(first.line, Message("import-no-exit", text=short(first.text)))


def _within_the_limit(text: str, line: int, sketch: Sketch) -> str:
    if len(text) > limits.TEXT:
        raise sketch.refusal(line, Message("import-text-too-long", limit=limits.TEXT), id="limit")
    return text


def _pass_through_dots(sketch: Sketch) -> None:
    """A box without words where lines only meet is no step."""
    leaving = sketch.leaving()
    entered = Counter(arrow.target for arrow in sketch.arrows)
    onward = {
        box: leaving[box][0].target
        for box in sketch.boxes
        if box.shape == "dot" and not box.text and entered[box]
        if len(leaving[box]) == 1 and not leaving[box][0].label and leaving[box][0].target.text
    }
    for arrow in sketch.arrows:
        arrow.target = onward.get(arrow.target, arrow.target)
    sketch.remove(set(onward))


def _find_starts(sketch: Sketch, graph: nx.DiGraph[SketchBox]) -> None:
    """One for each part of the chart that no arrow leads into. Boxes with no arrows at all come last."""
    if sketch.starts:
        return
    parts = nx.attracting_components(graph.reverse(copy=False))
    firsts = {_first_of(part, sketch) for part in parts}
    starts = sorted((box for box in sketch.boxes if box in firsts), key=lambda box: not graph.degree(box))
    sketch.starts = dict.fromkeys([*_evident_start(sketch, graph), *starts], "")
    for box in list(sketch.starts)[1:]:
        sketch.warn(box.line, Message("import-another-start", text=short(box.text)))


def _evident_start(sketch: Sketch, graph: nx.DiGraph[SketchBox]) -> list[SketchBox]:
    """A box that says so; or else the first, if a loop leads back to it. There may be none."""
    named = [box for box in sketch.boxes if box.text.lower() in _START_WORDS and graph.out_degree(box)]
    first = sketch.boxes[0]
    is_in_a_loop = not nx.descendants(graph, first).isdisjoint(graph.predecessors(first))
    return named[:1] or ([first] if is_in_a_loop else [])


def _first_of(boxes: Iterable[SketchBox], sketch: Sketch) -> SketchBox:
    among = set(boxes)
    if len(among) == 1:
        return among.pop()
    return next(box for box in sketch.boxes if box in among)
