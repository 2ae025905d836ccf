"""Draws charts. Internal: programs use the `trampel` package itself."""

from .diagram import diagram_of
from .formats import SUFFIXES, Drawing, draw
from .paint import DrawingError

__all__ = ["SUFFIXES", "Drawing", "DrawingError", "diagram_of", "draw"]
