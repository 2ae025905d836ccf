"""Tries ways to lay a diagram out, from the roomiest to the narrowest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .connectors import with_far_loops_cut, with_start_marked, with_wanted_connectors
from .diagram import Diagram
from .labels import with_labels_set_out
from .layout import Grid, Layout, Plan, best_grid
from .lists import with_lists
from .memos import Memo

MOST_SIDE_BY_SIDE = 5
#: At this width a chart's text is still 8 points on A4.
_FULL_WIDTH = 678.0
_BOX_WIDTHS = (260, 230, 200, 175, 150, 130, 110)
#: A chart with this many boxes fits no page anyway, so it is spared the search for a width.
_MANY_BOXES = 200
_BOX_WIDTH_FOR_MANY = 200
#: Wide boxes read better, so they may cost so much more area.
_AREA_TO_SPARE = 1.25
#: Nothing is gained by making a chart narrower than this.
_NARROW_ENOUGH = 260


class Manner(NamedTuple):
    most_side_by_side: int
    is_narrow: bool


MANNERS = [
    Manner(MOST_SIDE_BY_SIDE, is_narrow=False),
    Manner(MOST_SIDE_BY_SIDE, is_narrow=True),
    Manner(3, is_narrow=False),
    Manner(2, is_narrow=True),
]

#: The manner and the width of box. The web page draws its chart again after each tap.
_best_fits: Memo[tuple[Manner, float]] = Memo("fits")


def layouts_of(diagram: Diagram, manner: Manner, effort: float = 1) -> Iterator[Layout]:
    """One for each width of box, the widest first. `effort` is the share of a full search to spend."""
    prepared, grid = _gridded(diagram, manner, effort)
    for box_width in _BOX_WIDTHS if len(prepared.boxes) < _MANY_BOXES else [_BOX_WIDTH_FOR_MANY]:
        yield Layout(prepared, grid, box_width)


def _gridded(diagram: Diagram, manner: Manner, effort: float) -> tuple[Diagram, Grid]:
    prepared = with_lists(with_wanted_connectors(diagram), manner.most_side_by_side)
    prepared = with_start_marked(with_labels_set_out(prepared))
    grid = best_grid(prepared, narrow=manner.is_narrow, effort=effort)
    if grid.crossings and (shortened := with_far_loops_cut(prepared, Plan(prepared))):
        return shortened, best_grid(shortened, narrow=manner.is_narrow, effort=effort)
    return prepared, grid


def free_layout(diagram: Diagram) -> Layout:
    """For a chart that need fit no page."""
    if len(diagram.boxes) >= _MANY_BOXES:
        return next(layouts_of(diagram, MANNERS[0]))
    manner, box_width = _best_fits.get((diagram.outline, diagram.words), lambda: _best_fit(diagram))
    return Layout(*_gridded(diagram, manner, effort=1), box_width)


def _best_fit(diagram: Diagram) -> tuple[Manner, float]:
    manners = dict.fromkeys(layouts_of(diagram, MANNERS[0]), MANNERS[0])
    layouts = list(manners)
    if all(layout.width > _FULL_WIDTH for layout in layouts):
        narrow = list(layouts_of(diagram, MANNERS[1]))
        if narrow[0].crossings <= layouts[0].crossings:
            layouts += narrow
    layouts = [layout for layout in layouts if layout.width <= _FULL_WIDTH] or layouts
    areas = {layout: max(layout.width, _NARROW_ENOUGH) * layout.height for layout in layouts}
    best = next(layout for layout in layouts if areas[layout] <= min(areas.values()) * _AREA_TO_SPARE)
    return manners.get(best, MANNERS[1]), best.box_width
