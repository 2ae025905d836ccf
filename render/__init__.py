"""Draws charts. Internal: programs use the `trampel` package itself."""

from pathlib import Path

from trampel.engine.messages import include_catalogue

from .booklet import draw_booklet
from .formats import SUFFIXES, draw
from .from_model import diagram_of
from .memos import Results, all_results, take_over
from .painter import Drawing, DrawingError

__all__ = [
    "SUFFIXES",
    "Drawing",
    "DrawingError",
    "Results",
    "all_results",
    "diagram_of",
    "draw",
    "draw_booklet",
    "take_over",
]

include_catalogue(Path(__file__).with_name("locale"))
