"""Lays a diagram out in several variants and widths of box, and picks the best layout."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..diagram import Diagram
from ..memos import Memo, MemoTables, forget_all, saved_memos
from ..text.metrics import read_fonts
from . import Grid, Layout, Plan, best_grid
from .answer_lists import with_answer_lists
from .connectors import with_far_loops_cut, with_start_marked, with_wanted_connectors
from .labels import with_label_boxes

MOST_SIDE_BY_SIDE = 5
#: At this width a chart's text is still 8 points on A4.
_FULL_WIDTH = 678.0
_BOX_WIDTHS = (260, 230, 200, 175, 150, 130, 110)
#: A chart with this many boxes fits no page anyway, so it is spared the search for a width.
_MANY_BOXES = 200
_BOX_WIDTH_FOR_MANY = 200
#: Wide boxes read better, so a layout with wider boxes may have this many times the least area.
_AREA_TO_SPARE = 1.25
#: Nothing is gained by making a chart narrower than this.
_NARROW_ENOUGH = 260


class Variant(NamedTuple):
    """A variant says how many answers may stand side by side, and whether the plan is narrow."""

    most_side_by_side: int
    is_narrow: bool


VARIANTS = [
    Variant(MOST_SIDE_BY_SIDE, is_narrow=False),
    Variant(MOST_SIDE_BY_SIDE, is_narrow=True),
    Variant(3, is_narrow=False),
    Variant(2, is_narrow=True),
]

#: The best variant and width of box are cached, as the web page draws again after each tap.
_best_fits: Memo[tuple[Variant, float]] = Memo("fits")


def layouts_of(diagram: Diagram, variant: Variant, effort: float = 1) -> Iterator[Layout]:
    """Yields a layout for each width of box, the widest first. `effort` is a share of a full search."""
    prepared, grid = _gridded(diagram, variant, effort)
    for box_width in _BOX_WIDTHS if len(prepared.boxes) < _MANY_BOXES else [_BOX_WIDTH_FOR_MANY]:
        yield Layout(prepared, grid, box_width)


def _gridded(diagram: Diagram, variant: Variant, effort: float) -> tuple[Diagram, Grid]:
    prepared = with_answer_lists(with_wanted_connectors(diagram), variant.most_side_by_side)
    prepared = with_start_marked(with_label_boxes(prepared))
    grid = best_grid(prepared, narrow=variant.is_narrow, effort=effort)
    if grid.crossings and (shortened := with_far_loops_cut(prepared, Plan(prepared))):
        return shortened, best_grid(shortened, narrow=variant.is_narrow, effort=effort)
    return prepared, grid


def free_layout(diagram: Diagram) -> Layout:
    """Returns the best layout for a chart that does not have to fit a page."""
    if len(diagram.boxes) >= _MANY_BOXES:
        return next(layouts_of(diagram, VARIANTS[0]))
    variant, box_width = _best_fits.get((diagram.structure, diagram.texts), lambda: _best_fit(diagram))
    return Layout(*_gridded(diagram, variant, effort=1), box_width)


def _best_fit(diagram: Diagram) -> tuple[Variant, float]:
    variants = dict.fromkeys(layouts_of(diagram, VARIANTS[0]), VARIANTS[0])
    layouts = list(variants)
    if all(layout.width > _FULL_WIDTH for layout in layouts):
        narrow = list(layouts_of(diagram, VARIANTS[1]))
        if narrow[0].crossings <= layouts[0].crossings:
            layouts += narrow
    layouts = [layout for layout in layouts if layout.width <= _FULL_WIDTH] or layouts
    areas = {layout: max(layout.width, _NARROW_ENOUGH) * layout.height for layout in layouts}
    best = next(layout for layout in layouts if areas[layout] <= min(areas.values()) * _AREA_TO_SPARE)
    return variants.get(best, VARIANTS[1]), best.box_width


def precompute_layouts(diagrams: Iterable[Diagram]) -> MemoTables:
    """Returns the memos with which a phone draws these charts without a search and without the font files.

    The memos hold nothing of any other chart.
    """
    forget_all()
    read_fonts()
    for diagram in diagrams:
        free_layout(diagram)
    return saved_memos()
