"""Collects the screens of each chart, and the appendix that stands below all of them."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from trampel.engine.api import (
    Chart,
    Data,
    Presenter,
    Procedure,
    WordedTable,
    reference_numbers,
    setting_values,
    status_label,
)
from trampel.engine.api.tools import Screen, screens_of
from trampel.render import diagram_of, draw

from ..i18n import translate

#: A larger table is not repeated on each screen that asks by it.
_MOST_CELLS_REPEATED = 120


@dataclass(frozen=True, eq=False)
class Appendix:
    """Holds what stands below each screen of a chart: its drawing, its large tables and its numbers."""

    number: int
    chart: Markup
    tables: list[WordedTable]
    numbers: list[str]
    #: This gives the id of each of the chart's nodes a number.
    boxes: dict[str, int]

    @property
    def highlights(self) -> Markup:
        """Returns the CSS selectors that match each box while a screen that stops at it is shown."""
        return Markup(
            ",".join(
                f".box{self.number}-{box}:target~.below{self.number} .box{box}>polygon:first-of-type"
                for box in self.boxes.values()
            )
        )


@dataclass(frozen=True, eq=False)
class Card:
    """Holds the screens of one chart, and the cards of the sub-flows that it calls."""

    title: str
    path: Path
    screens: list[Screen]
    appendix: Appendix
    sub_flows: dict[Chart, Card] = field(default_factory=dict)

    def tables_on(self, screen: Screen) -> list[WordedTable]:
        return [table for table in _tables_of(screen) if _is_small(table)]

    def has_tables_below(self, screen: Screen) -> bool:
        return not all(map(_is_small, _tables_of(screen)))


class CardBuilder:
    """Builds the card of each chart once."""

    def __init__(self, lang: str, conditions: bool, used_names: Container[str]) -> None:
        self._lang = lang
        #: Each card lists the settings among these, so that the copies of a sub-flow read the same.
        self._used_names = used_names
        self._conditions = conditions
        self._cards: dict[Chart, Card] = {}
        #: Flows that call the same sub-flow each have their own copy of it, which mostly reads the same.
        self._appendices: dict[tuple[str, ...], Appendix] = {}

    @property
    def appendices(self) -> list[Appendix]:
        return list(self._appendices.values())

    def card_for(self, procedure: Procedure, settings: Data) -> Card:
        chart = procedure.rules.chart
        if chart not in self._cards:
            screens = screens_of(procedure, settings, self._lang)
            appendix = self._appendix(procedure.presenter(settings, self._lang), screens)
            sub_flows = {called: self.card_for(procedure.called(called), settings) for called in chart.calls}
            self._cards[chart] = Card(chart.title(self._lang), chart.path, screens, appendix, sub_flows)
        return self._cards[chart]

    def _appendix(self, presenter: Presenter, screens: list[Screen]) -> Appendix:
        svg = draw(diagram_of(presenter, conditions=self._conditions), "svg").data.decode()
        numbers = _numbers_in_force(presenter, self._used_names)
        key = (svg, *numbers)
        if key not in self._appendices:
            boxes = {id: number for number, id in enumerate(presenter.rules.chart.nodes)}
            tables = {table.title: table for screen in screens for table in _tables_of(screen)}
            large = [table for table in tables.values() if not _is_small(table)]
            chart = _with_numbered_boxes(svg, boxes)
            self._appendices[key] = Appendix(len(self._appendices), chart, large, numbers, boxes)
        return self._appendices[key]


def _tables_of(screen: Screen) -> list[WordedTable]:
    return screen.request.tables if screen.request else []


def _is_small(table: WordedTable) -> bool:
    return len(table.header) * len(table.rows) <= _MOST_CELLS_REPEATED


def _numbers_in_force(presenter: Presenter, used_names: Container[str]) -> list[str]:
    lines = reference_numbers(presenter.rules.chart, presenter)
    for fact in setting_values(presenter, used_names):
        line = f"{fact.label}: {fact.value}"
        if fact.assumption:
            line += f" ({translate(status_label(fact.assumption.status), presenter.lang)})"
        if not any(line in known for known in lines):
            lines.append(line)
    return lines


def _with_numbered_boxes(svg: str, boxes: dict[str, int]) -> Markup:
    """Replaces the drawing's ids with classes, since several charts in one file would share ids."""

    def numbered(found: re.Match[str]) -> str:
        return f'<g class="{found[1]} box{boxes.get(Markup(found[2]).unescape(), "")}"'

    svg = re.sub(r'<g id="node-[^"]*" class="([^"]*)" data-node="([^"]*)"', numbered, svg)
    return Markup(re.sub(r'<g id="edge-[^>]*>', "<g>", svg))
