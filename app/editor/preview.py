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
    lines: dict[Span, Lines] = {}
    for source in {node.span.source for node in nodes.values()}:
        file = Path(source.name)
        path = file.resolve().as_posix()
        lines |= {node.span: _lines(path, node.span) for node in nodes.values() if node.span.source is source}
        for section in outline(workspace, file):
            lines |= {box.key: _lines(path, box.span) for box in section.children}
    return {"svg": svg, "boxes": {id: lines[node.span] for id, node in nodes.items()}}


def _lines(path: str, span: Span) -> Lines:
    return {"path": path, "first": span.line, "last": span.end_line, "text": span.source.lines[span.line - 1]}
