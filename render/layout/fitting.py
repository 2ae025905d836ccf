"""Lays a diagram out in several variants and widths of box, and picks the best layout."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..diagram import Diagram
from ..memos import Memo, MemoTables, forget_all, saved_memos
from ..text.metrics import read_fonts
from . import Constraints, Layout, Plan, best_grid
from .answer_lists import with_answer_lists
from .connectors import with_far_loops_cut, with_start_marked, with_wanted_connectors
from .keys import with_keys
from .labels import with_label_boxes
from .plan import Packing

MOST_SIDE_BY_SIDE = 5
#: At this size a chart's text is still 8 points on A4.
_FULL_WIDTH = 678.0
_FULL_HEIGHT = 900.0
_BOX_WIDTHS = (260, 230, 200, 175, 150, 130, 110)
#: A chart with this many boxes fits no page anyway, so it is spared the search for a width.
_MANY_BOXES = 200
_BOX_WIDTH_FOR_MANY = 200
#: Wide boxes read better, so a layout with wider boxes may have this many times the least area.
_AREA_TO_SPARE = 1.25
#: A chart is flat, and is folded, if it is too wide for a page and this many times as wide as high.
_FLAT = 1.5
#: Nothing is gained by making a chart narrower than this.
_NARROW_ENOUGH = 260


class Variant(NamedTuple):
    """A variant says how many answers may stand side by side, and how the plan is packed."""

    most_side_by_side: int
    packing: Packing


#: Each variant tends to be narrower than the one before it.
VARIANTS = [
    Variant(MOST_SIDE_BY_SIDE, Packing()),
    Variant(MOST_SIDE_BY_SIDE, Packing(is_narrow=True)),
    Variant(2, Packing(is_folded=True)),
    Variant(2, Packing(is_narrow=True, is_folded=True)),
]

#: The best variant and width of box are cached, as the web page draws again after each tap.
_best_fits: Memo[tuple[Variant, float]] = Memo("fits")


def layouts_of(diagram: Diagram, variant: Variant, effort: float = 1) -> Iterator[Layout]:
    """Yields a layout for each width of box, the widest first. `effort` is a share of a full search."""
    prepared, constraints = _gridded(diagram, variant, effort)
    for box_width in _BOX_WIDTHS if len(prepared.boxes) < _MANY_BOXES else [_BOX_WIDTH_FOR_MANY]:
        yield Layout(prepared, constraints, box_width)


def _gridded(diagram: Diagram, variant: Variant, effort: float) -> tuple[Diagram, Constraints]:
    prepared = with_answer_lists(with_wanted_connectors(diagram), variant.most_side_by_side)
    prepared = with_start_marked(with_label_boxes(with_keys(prepared)))
    grid = best_grid(prepared, variant.packing, effort=effort)
    if grid.crossings and (shortened := with_far_loops_cut(prepared, Plan(prepared))):
        return shortened, Constraints(best_grid(shortened, variant.packing, effort=effort))
    return prepared, Constraints(grid)


def free_layout(diagram: Diagram) -> Layout:
    """Returns the best layout for a chart that does not have to fit a page."""
    if len(diagram.boxes) >= _MANY_BOXES and not _is_flat(plain := next(layouts_of(diagram, VARIANTS[0]))):
        return plain
    key = (diagram.structure, diagram.texts)
    if known := _best_fits.known(key):
        variant, box_width = known
        return Layout(*_gridded(diagram, variant, effort=1), box_width)
    variant, layout = _best_fit(diagram)
    _best_fits.keep(key, (variant, layout.box_width))
    return layout


def _best_fit(diagram: Diagram) -> tuple[Variant, Layout]:
    variants: dict[Layout, Variant] = {}

    def add(variant: Variant) -> None:
        most_crossings = next((layout.crossings for layout in variants), math.inf)
        layouts = layouts_of(diagram, variant)
        variants.update({layout: variant for layout in layouts if layout.crossings <= most_crossings})

    add(VARIANTS[0])
    if all(layout.width > _FULL_WIDTH for layout in variants):
        add(VARIANTS[1])
    best = _most_compact([layout for layout in variants if layout.width <= _FULL_WIDTH] or list(variants))
    if _is_flat(best):
        for variant in VARIANTS[2:]:
            add(variant)
        best = _largest_on_a_page(list(variants))
    return variants[best], best


def _is_flat(layout: Layout) -> bool:
    return layout.width > max(_FULL_WIDTH, _FLAT * layout.height)


def _most_compact(layouts: list[Layout]) -> Layout:
    areas = {layout: max(layout.width, _NARROW_ENOUGH) * layout.height for layout in layouts}
    return next(layout for layout in layouts if areas[layout] <= min(areas.values()) * _AREA_TO_SPARE)


def _largest_on_a_page(layouts: list[Layout]) -> Layout:
    scales = {layout: min(1, _FULL_WIDTH / layout.width, _FULL_HEIGHT / layout.height) for layout in layouts}
    return max(layouts, key=scales.__getitem__)


def precompute_layouts(diagrams: Iterable[Diagram]) -> MemoTables:
    """Returns the memos with which a phone draws these charts without a search and without the font files.

    The memos hold nothing of any other chart.
    """
    forget_all()
    read_fonts()
    for diagram in diagrams:
        free_layout(diagram)
    return saved_memos()
