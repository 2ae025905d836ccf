"""Draws the chart beside the text, and says where each of its boxes is written."""

from __future__ import annotations

from pathlib import Path
from typing import TypedDict

from trampel.engine.api import Procedure, Span
from trampel.engine.api.assistance import Workspace, outline
from trampel.render import diagram_of, draw

from .charts import FolderCharts


class Lines(TypedDict):
    """These are the lines of a file that define a box."""

    path: str
    first: int
    last: int
    #: This is the text of the first line, by which it is found again after an edit.
    text: str


class Preview(TypedDict):
    """A Preview is a chart as SVG, with the lines of each box by its id."""

    svg: str
    boxes: dict[str, Lines]


def preview(charts: FolderCharts, procedure: Procedure, lang: str) -> Preview:
    svg = draw(diagram_of(procedure.presenter(None, lang)), "svg").data.decode()
    workspace = Workspace(charts.root, charts.finder, lang)
    nodes = procedure.rules.chart.nodes
    files = {Path(node.span.source.name) for node in nodes.values()}
    spans = {
        box.key: box.span
        for file in files
        for section in outline(workspace, file)
        for box in section.children
    }
    return {"svg": svg, "boxes": {id: _lines(spans.get(node.span, node.span)) for id, node in nodes.items()}}


def _lines(span: Span) -> Lines:
    path = Path(span.source.name).resolve().as_posix()
    return {"path": path, "first": span.line, "last": span.end_line, "text": span.source.lines[span.line - 1]}
