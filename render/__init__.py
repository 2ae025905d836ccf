"""Draws charts. It is internal: programs use the `trampel` package itself.

A flow becomes a `diagram`, which gets a `layout`, which becomes a `scene` of plain shapes. `paging` breaks a
chart into pages, and the `backends` write the files. `importing` goes the other way, from a chart to a flow.
"""

from pathlib import Path

from trampel.engine.messages import include_catalogue

from .backends import Drawing, DrawingError
from .backends.booklet import draw_booklet
from .backends.svg import svg_id_of
from .diagram.builder import diagram_of
from .diagram.changes import diagrams_of_changes
from .formats import CHART_FORMATS, FORMATS, PICTURE_FORMATS, draw, draw_changes, layout_problem
from .layout.fitting import precompute_layouts
from .memos import MemoTables, load_memos
from .paging.paper import PAPER_SIZES

__all__ = [
    "CHART_FORMATS",
    "FORMATS",
    "PAPER_SIZES",
    "PICTURE_FORMATS",
    "Drawing",
    "DrawingError",
    "MemoTables",
    "diagram_of",
    "diagrams_of_changes",
    "draw",
    "draw_booklet",
    "draw_changes",
    "layout_problem",
    "load_memos",
    "precompute_layouts",
    "svg_id_of",
]

include_catalogue(Path(__file__).with_name("locale"))
