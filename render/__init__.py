"""Draws charts. Internal: programs use the `trampel` package itself."""

from pathlib import Path

from trampel.engine.messages import include_catalogue

from .booklet import draw_booklet
from .formats import SUFFIXES, draw
from .from_model import diagram_of
from .painter import Drawing, DrawingError

__all__ = ["SUFFIXES", "Drawing", "DrawingError", "diagram_of", "draw", "draw_booklet"]

include_catalogue(Path(__file__).with_name("locale"))
