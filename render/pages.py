"""Splits a diagram into pages where a card turns over. Lettered connectors lead from page to page."""

from __future__ import annotations

from dataclasses import replace
from string import ascii_uppercase

from trampel.engine.messages import Message, translate

from .connectors import cut_short, entrance
from .diagram import Arrow, Box, Diagram
from .layout import graph_of


def pages_of(diagram: Diagram) -> list[Diagram]:
    splitter = _PageSplitter(diagram)
    for box in diagram.boxes:
        splitter.add_box(box)
    for arrow in diagram.arrows:
        splitter.add_arrow(arrow)
    pages = splitter.pages
    if len(pages) == 1:
        return [pages[1]]
    return [_with_page_number(page, number, len(pages)) for number, page in pages.items()]


def _page_numbers(diagram: Diagram) -> dict[Box, int]:
    """A box marked `turn_over` begins a page, and takes all that follows it along."""
    graph = graph_of(diagram)
    numbers: dict[Box, int] = {}
    for box in graph.order:
        earlier = [numbers[arrow.source] for arrow in graph.entering[box]]
        if not earlier:
            numbers[box] = 1
        elif box.turn_over:
            numbers[box] = max(earlier) + 1
        else:
            numbers[box] = max(earlier)
    return numbers


class _PageSplitter:
    def __init__(self, diagram: Diagram) -> None:
        self._lang = diagram.lang
        self._number_of = _page_numbers(diagram)
        #: The boxes that arrows from other pages lead to.
        self._letters: dict[Box, str] = {}
        last = max(self._number_of.values())
        self.pages = {number: replace(diagram, boxes=[], arrows=[]) for number in range(1, last + 1)}

    def add_box(self, box: Box) -> None:
        self._page_of(box).boxes.append(box)

    def add_arrow(self, arrow: Arrow) -> None:
        page = self._page_of(arrow.source)
        if self._page_of(arrow.target) is page:
            page.arrows.append(arrow)
            return
        if arrow.target not in self._letters:
            self._add_entrance(arrow)
        message = Message(
            "drawing-to-page", letter=self._letters[arrow.target], page=self._number_of[arrow.target]
        )
        way_out = cut_short(arrow, translate(message, self._lang))
        page.boxes.append(way_out.target)
        page.arrows.append(way_out)

    def _page_of(self, box: Box) -> Diagram:
        return self.pages[self._number_of[box]]

    def _add_entrance(self, arrow: Arrow) -> None:
        letter = _letter(len(self._letters))
        self._letters[arrow.target] = letter
        message = Message("drawing-from-page", letter=letter, page=self._number_of[arrow.source])
        way_in = entrance(arrow.target, part="entry", text=translate(message, self._lang), taken=arrow.taken)

        page = self._page_of(arrow.target)
        page.arrows.append(way_in)
        # A diagram's first box is its start, which a way back from a later page must not become.
        if self._number_of[arrow.source] < self._number_of[arrow.target]:
            page.boxes.insert(0, way_in.source)
        else:
            page.boxes.append(way_in.source)


def _letter(index: int) -> str:
    """A to Z, then AA, BB and so on."""
    rounds, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] * (rounds + 1)


def _with_page_number(page: Diagram, number: int, total: int) -> Diagram:
    text = translate(Message("drawing-page", page=number, pages=total), page.lang)
    return replace(page, footer=f"{page.footer} · {text}")
