"""Finds the page breaks of a chart, and decides whether its paper is upright or turned."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.messages import Message, translate

from ..diagram import Box, Diagram
from ..geometry import Size
from ..layout.answer_lists import with_answer_lists
from ..layout.connectors import with_wanted_connectors
from ..layout.fitting import MOST_SIDE_BY_SIDE
from .page_cuts import PageCutter
from .paper import COMFORTABLE_SCALE, SMALLEST_SCALE, PaperSheet, best_fit
from .reading_order import Unit, sections_of
from .table_pages import with_large_tables_apart

#: A page may end at this share of what it could hold, if that cuts fewer arrows.
_EARLIEST_BREAK = 0.7
#: No page holds more units than this, so there is no need to try.
_MOST_UNITS_A_PAGE = 150
#: All pages of a chart together get the effort of this many full searches.
_FULL_SEARCHES = 4
#: A chart with more pages than this is not also tried on turned paper.
_MOST_PAGES_TO_COMPARE = 8


def sheets_of(
    diagram: Diagram, paper: Size, landscape: bool | None, first_page: int | None = None
) -> list[PaperSheet]:
    """Returns the pages of a chart. Unless `first_page` places it in a booklet, they say "1 of 3"."""
    turned = Size(paper.height, paper.width)
    sheets = _Paginator(diagram, turned if landscape else paper, first_page).sheets()
    is_good = len(sheets) == 1 and sheets[0].scale >= COMFORTABLE_SCALE
    if landscape is not None or is_good or len(sheets) > _MOST_PAGES_TO_COMPARE:
        return sheets
    return min(sheets, _Paginator(diagram, turned, first_page).sheets(), key=_drawbacks)


def _drawbacks(sheets: list[PaperSheet]) -> tuple[bool, int, float]:
    scale = sheets[0].scale
    return scale < SMALLEST_SCALE, len(sheets), -min(scale, COMFORTABLE_SCALE) if len(sheets) == 1 else 0


class _Paginator:
    """A `_Paginator` fills pages greedily, in reading order, for one size and direction of paper."""

    def __init__(self, diagram: Diagram, paper: Size, first_page: int | None) -> None:
        diagram, self._table_pages = with_large_tables_apart(diagram, paper)
        self._diagram = with_answer_lists(with_wanted_connectors(diagram), MOST_SIDE_BY_SIDE)
        self._paper = paper
        self._first_page = first_page
        self._cutter = PageCutter(self._diagram)

    def sheets(self) -> list[PaperSheet]:
        sections = sections_of(self._diagram)
        if whole := self._on_one_page(sections):
            return [whole]

        pages = [page for section in sections for page in self._pages_of(section)]
        connectors = self._cutter.connectors(dict(enumerate(pages, start=self._first_page or 1)))
        diagrams = [self._cutter.page(boxes, connectors) for boxes in pages] + self._table_pages
        fits = [self._final_fit(page, number, len(diagrams)) for number, page in enumerate(diagrams, start=1)]
        # One page that cannot be helped must not make the others as small.
        scale = min((fit.scale for fit in fits if fit.is_readable), default=SMALLEST_SCALE)
        return [fit._replace(scale=min(scale, fit.scale)) for fit in fits]

    def _on_one_page(self, sections: list[list[Unit]]) -> PaperSheet | None:
        """Returns the whole chart on one page, or None if it needs more pages and can be broken."""
        if len(sections) > 1 or self._table_pages or len(sections[0]) > _MOST_UNITS_A_PAGE:
            return None
        whole = best_fit(self._diagram, self._paper, effort=0)
        if whole.scale > SMALLEST_SCALE * _EARLIEST_BREAK and whole.scene.layout.crossings:
            searched = best_fit(self._diagram, self._paper, effort=1)
            whole = searched if searched.is_readable else whole
        return whole if whole.is_readable or len(sections[0]) == 1 else None

    def _final_fit(self, page: Diagram, number: int, total: int) -> PaperSheet:
        page = self._with_number(page, number, total)
        searched = best_fit(page, self._paper, effort=min(1, _FULL_SEARCHES / total))
        return searched if searched.is_readable else best_fit(page, self._paper, effort=0)

    def _with_number(self, page: Diagram, number: int, total: int) -> Diagram:
        if self._first_page or total == 1:
            return page
        text = translate(Message("drawing-page", page=number, pages=total), page.lang)
        return replace(page, footer=f"{page.footer} · {text}")

    def _pages_of(self, section: list[Unit]) -> list[list[Box]]:
        pages = []
        count = 8
        while section:
            count = self._most_that_fit(section[:_MOST_UNITS_A_PAGE], guess=count)
            taken = count if count == len(section) else self._best_break(section, count)
            pages.append(_boxes_of(section[:taken]))
            section = section[taken:]
        return pages

    def _most_that_fit(self, units: list[Unit], guess: int) -> int:
        """Returns how many units fit a page, at least one, by a galloping search from the guess."""
        fitting = 1
        too_many = len(units) + 1
        count = min(guess, len(units))
        step = 1
        while too_many - fitting > 1:
            if not fitting < count < too_many:
                count = (fitting + too_many) // 2
            if self._fits(units[:count]):
                fitting = count
                count += step
            else:
                too_many = count
                count -= step
            step *= 2
        return fitting

    def _best_break(self, section: list[Unit], most: int) -> int:
        counts = range(most, max(0, int(most * _EARLIEST_BREAK)), -1)
        best = min(counts, key=lambda count: self._cutter.connectors_needed(_boxes_of(section[:count])))
        return best if best == most or self._fits(section[:best]) else most

    def _fits(self, units: list[Unit]) -> bool:
        page = self._with_number(self._cutter.page(_boxes_of(units), {}), 999, 999)
        return best_fit(page, self._paper, effort=0).is_readable


def _boxes_of(units: list[Unit]) -> list[Box]:
    return [box for unit in units for box in unit]
