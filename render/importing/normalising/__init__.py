"""This step brings a sketch into the form that a flow needs: every box has text, and can be reached."""

from __future__ import annotations

import networkx as nx

from trampel.engine.api import limits
from trampel.engine.messages import Message

from ..labels.plain_text import tidied
from ..sketch import Sketch, SketchBox, short
from .junctions import dissolve_junctions

_NO_WORDS = "…"
_START_WORDS = ("start", "begin", "beginn", "anfang")


def normalise(sketch: Sketch) -> None:
    for box in sketch.boxes:
        box.text = _within_the_limit(tidied(box.text), box.line, sketch)
    for arrow in sketch.arrows:
        arrow.label = " ".join(tidied(arrow.label).split())
    dissolve_junctions(sketch)
    sketch.title = _within_the_limit(" ".join(tidied(sketch.title).split()), 1, sketch)
    for arrow in sketch.arrows:
        _within_the_limit(arrow.label, arrow.line, sketch)

    graph: nx.DiGraph[SketchBox] = nx.DiGraph()
    graph.add_nodes_from(sketch.boxes)
    graph.add_edges_from((arrow.source, arrow.target) for arrow in sketch.arrows)
    _give_words_to_blank_boxes(sketch, graph)
    _find_starts(sketch, graph)
    _warn_of_what_is_left(sketch, graph)


def _within_the_limit(text: str, line: int, sketch: Sketch) -> str:
    if len(text) > limits.TEXT:
        raise sketch.error(line, Message("import-text-too-long", limit=limits.TEXT), id="limit")
    return text


def _give_words_to_blank_boxes(sketch: Sketch, graph: nx.DiGraph[SketchBox]) -> None:
    for box in sketch.boxes:
        if box.text or box.shape == "cases":
            continue
        if box.shape == "dot" and not graph.in_degree(box):
            box.text = sketch.words(Message("import-start"))
        elif box.shape in ("dot", "terminal") and not graph.out_degree(box):
            box.text = sketch.words(Message("import-end"))
        else:
            box.text = _NO_WORDS
        sketch.warn(box.line, Message("import-box-without-words", text=box.text))


def _find_starts(sketch: Sketch, graph: nx.DiGraph[SketchBox]) -> None:
    """Gives a start to each part of the chart that no arrow enters. Boxes without arrows come last."""
    if sketch.starts:
        return
    sketch.starts = dict.fromkeys(sketch.marked_starts or _boxes_named_start(sketch, graph)[:1], "")
    parts = nx.attracting_components(graph.reverse(copy=False))
    firsts = {_first_of(part, sketch) for part in parts if part.isdisjoint(sketch.starts)}
    for box in sorted((box for box in sketch.boxes if box in firsts), key=lambda box: not graph.degree(box)):
        if sketch.starts:
            sketch.warn(box.line, Message("import-another-start", text=short(box.text)))
        sketch.starts[box] = ""


def _boxes_named_start(sketch: Sketch, graph: nx.DiGraph[SketchBox]) -> list[SketchBox]:
    """Returns the boxes that say "Start", if every arrow into them comes back from a loop."""
    loops = {box: loop for loop in nx.strongly_connected_components(graph) for box in loop}
    named = (box for box in sketch.boxes if box.text.lower() in _START_WORDS and graph.out_degree(box))
    return [box for box in named if loops[box].issuperset(graph.predecessors(box))]


def _warn_of_what_is_left(sketch: Sketch, graph: nx.DiGraph[SketchBox]) -> None:
    if sketch.styled_line:
        sketch.warn(sketch.styled_line, Message("import-styles"))
    for arrow in sketch.arrows:
        if not arrow.has_head:
            source, target = short(arrow.source.text), short(arrow.target.text)
            sketch.warn(arrow.line, Message("import-no-head", source=source, target=target))
    groups_with_boxes = {title for box in sketch.boxes for title in box.groups}
    for title, line in sketch.groups.items():
        if title in groups_with_boxes:
            sketch.warn(line, Message("import-group", title=short(title)))
        else:
            sketch.add_note(title, line)
    for loop in nx.attracting_components(graph):
        first = _first_of(loop, sketch)
        if graph.out_degree(first):
            sketch.warn(first.line, Message("import-no-exit", text=short(first.text)))


def _first_of(boxes: set[SketchBox], sketch: Sketch) -> SketchBox:
    if len(boxes) == 1:
        return next(iter(boxes))
    return next(box for box in sketch.boxes if box in boxes)
