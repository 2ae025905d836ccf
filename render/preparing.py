"""Lays charts out beforehand, for a machine that is to draw them without the search and the fonts' files."""

from __future__ import annotations

from collections.abc import Iterable

from .diagram import Diagram
from .layout.fitting import free_layout
from .memos import Results, all_results, forget_all
from .text.metrics import read_fonts


def prepared_for(diagrams: Iterable[Diagram]) -> Results:
    """What `take_over` takes. It tells of no other chart."""
    forget_all()
    read_fonts()
    for diagram in diagrams:
        free_layout(diagram)
    return all_results()
