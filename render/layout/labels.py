"""This step turns a label into a dummy vertex, if there is no room for it beside its line."""

from __future__ import annotations

from dataclasses import replace

from ..diagram import Arrow, Box, BoxKind, Diagram
from ..text.metrics import text_width

_WIDEST_BESIDE_A_LINE = 75


def with_label_boxes(diagram: Diagram) -> Diagram:
    labels = []
    arrows = []
    for arrow in diagram.arrows:
        if not _needs_room(arrow):
            arrows.append(arrow)
            continue
        label = label_box(arrow, "label")
        labels.append(label)
        arrows.append(Arrow(arrow.source, label, taken=arrow.taken, is_gone=arrow.is_gone))
        arrows.append(replace(arrow, source=label, word="", mark=None))
    return replace(diagram, boxes=diagram.boxes + labels, arrows=arrows)


def label_box(arrow: Arrow, kind: BoxKind) -> Box:
    marks = (arrow.mark,) if arrow.mark else ()
    part = f"label-{arrow.exit_id}"
    return Box(kind, arrow.source.node_id, part, text=arrow.word, marks=marks, visited=arrow.taken)


def _needs_room(arrow: Arrow) -> bool:
    if arrow.source.fans_out:
        return arrow.exit_id is not None
    return text_width(arrow.label) > _WIDEST_BESIDE_A_LINE
