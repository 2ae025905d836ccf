"""Graphviz's dot lays a chart out from the DOT export, in place of `render/layout/`.

Only SVG is asked of dot. The usual backends make PDF and PNG of it, so those have trampel's fonts and limits.
"""

from __future__ import annotations

import re

from trampel.engine.api import Finding
from trampel.engine.messages import Message

from ..diagram import Diagram
from ..layout.connectors import with_start_marked
from ..scene.shapes import Picture, SvgFragment
from ..text.wrapping import wrap_all
from . import DrawingError
from .dot import dot_source

_LEGEND_WIDTH = 600
_DOCUMENT = re.compile(r'viewBox="\S+ \S+ (?P<width>\S+) (?P<height>[^"]+)"[^>]*>(?P<content>.*)</svg>', re.S)
#: dot names each box in a comment and in a tooltip, but only by the id that the export made up.
_MADE_UP_NAME = re.compile(r"(?:<!--.*?-->|<title>.*?</title>)\n?")


def laid_out_by_dot(diagram: Diagram) -> Picture:
    """Returns dot's picture. It gets none of the export's hints, which would only copy trampel's layout."""
    diagram = with_start_marked(diagram)
    source = dot_source(diagram, wrap_all(diagram.closing_lines, _LEGEND_WIDTH), columns={}, flat_edges=())
    drawn = _DOCUMENT.search(_run_dot(source))
    assert drawn, "dot has ended well, so it has written an SVG document"
    picture = Picture(diagram.title, diagram.lang, diagram.description)
    picture.width = float(drawn["width"])
    picture.height = float(drawn["height"])
    picture.shapes.append(SvgFragment(_MADE_UP_NAME.sub("", drawn["content"]).strip()))
    return picture


def _run_dot(source: str) -> str:
    import graphviz

    try:
        return str(graphviz.pipe_string("dot", "svg", source, encoding="utf-8", quiet=True))
    except graphviz.ExecutableNotFound:
        raise DrawingError(Finding("no-graphviz", Message("drawing-needs-graphviz"))) from None
    except graphviz.CalledProcessError as error:
        cause = " ".join(error.stderr.split())
        raise DrawingError(Finding("drawing-failed", Message("drawing-dot-failed", cause=cause))) from None
