"""Draws charts. Internal: programs use the `trampel` package itself."""

from pathlib import Path

from trampel.engine.messages import include_catalogue

from .backends.booklet import draw_booklet
from .backends.painter import Drawing, DrawingError
from .backends.seals import is_sealed, sealed
from .diagram.builder import diagram_of
from .formats import SUFFIXES, draw
from .memos import Results, take_over
from .preparing import prepared_for

__all__ = [
    "SUFFIXES",
    "Drawing",
    "DrawingError",
    "Results",
    "diagram_of",
    "draw",
    "draw_booklet",
    "is_sealed",
    "prepared_for",
    "sealed",
    "take_over",
]

include_catalogue(Path(__file__).with_name("locale"))
