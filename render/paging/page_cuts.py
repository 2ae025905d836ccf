"""Cuts pages out of a diagram, and leads from page to page with lettered connectors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from trampel.engine.messages import Message, translate

from ..diagram import Arrow, Box, Diagram
from ..graphs import edges_by
from ..layout.connectors import ending_at_connector, entrance

_MOST_PAGES_NAMED = 2


class OffPageConnector(NamedTuple):
    """An off-page connector names a box that arrows from other pages lead to."""

    letter: str
    page: int
    #: The arrows come from these pages.
    coming_from: Sequence[int]


#: This is as long as any real connector, and stands in while the page numbers are unknown.
_PLACEHOLDER = OffPageConnector("WW", 999, (999, 999, 999))


class PageCutter:
    """A `PageCutter` makes the diagram of each page from the diagram of the whole chart."""

    def __init__(self, diagram: Diagram) -> None:
        self._diagram = diagram
        self._leaving = edges_by(lambda arrow: arrow.source, diagram.arrows)
        self._entering = edges_by(lambda arrow: arrow.target, diagram.arrows)

    def connectors_needed(self, boxes: Sequence[Box]) -> int:
        """Returns how many arrows would leave a page that holds these boxes."""
        on_the_page = set(boxes)
        return sum(arrow.target not in on_the_page for box in boxes for arrow in self._leaving[box])

    def connectors(self, pages: Mapping[int, Sequence[Box]]) -> dict[Box, OffPageConnector]:
        page_of = {box: number for number, boxes in pages.items() for box in boxes}
        connectors: dict[Box, OffPageConnector] = {}
        for box, page in page_of.items():
            if others := {page_of[arrow.source] for arrow in self._entering[box]} - {page}:
                connectors[box] = OffPageConnector(_letter(len(connectors)), page, sorted(others))
        return connectors

    def page(self, boxes: Sequence[Box], connectors: Mapping[Box, OffPageConnector]) -> Diagram:
        """Returns the diagram of a page that holds these boxes. The facts stand on the page of the start."""
        on_the_page = set(boxes)
        start = self._diagram.boxes[0]
        drawn = [start] if start in on_the_page else []
        arrows = []
        for box in boxes:
            if from_outside := [arrow for arrow in self._entering[box] if arrow.source not in on_the_page]:
                arrows.append(self._way_in(from_outside, connectors.get(box, _PLACEHOLDER)))
                drawn.append(arrows[-1].source)
            if box is not start:
                drawn.append(box)
            for arrow in self._leaving[box]:
                if arrow.target in on_the_page:
                    arrows.append(arrow)
                else:
                    arrows.append(self._way_out(arrow, connectors.get(arrow.target, _PLACEHOLDER)))
                    drawn.append(arrows[-1].target)
        facts = self._diagram.facts if start in on_the_page else ()
        return replace(
            self._diagram, boxes=drawn, arrows=arrows, facts=facts, has_the_start=start in on_the_page
        )

    def _way_in(self, arrows: list[Arrow], connector: OffPageConnector) -> Arrow:
        pages = ", ".join(map(str, connector.coming_from[:_MOST_PAGES_NAMED]))
        if len(connector.coming_from) > _MOST_PAGES_NAMED:
            pages += " …"
        text = translate(
            Message("drawing-from-page", letter=connector.letter, page=pages), self._diagram.lang
        )
        way_in = entrance(arrows[0].target, text, taken=any(arrow.taken for arrow in arrows))
        return replace(way_in, is_rail=arrows[0].is_rail)

    def _way_out(self, arrow: Arrow, connector: OffPageConnector) -> Arrow:
        message = Message("drawing-to-page", letter=connector.letter, page=connector.page)
        return ending_at_connector(arrow, translate(message, self._diagram.lang))


def _letter(index: int) -> str:
    """Returns the letter for an index: A to Z, then AA, AB and so on."""
    rounds, place = divmod(index, len(ascii_uppercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_uppercase[place]
