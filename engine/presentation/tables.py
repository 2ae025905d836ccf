"""Words tables, and the lookups that a run makes in them."""

from __future__ import annotations

from dataclasses import dataclass

from ..messages import Message, Translatable, translate
from ..model.declarations import Declaration
from ..model.expressions import Lookup, RatioAxis, TableAxis
from ..model.tables import Cell, Heading
from ..model.types import IntType
from ..running.context import TableRead
from .presenter import Presenter


@dataclass(frozen=True)
class WordedTable:
    """A table with all its headings and cells in words."""

    title: str
    header: list[str]
    #: Each row begins with its heading.
    rows: list[list[str]]


def worded_table(lookup: Lookup, presenter: Presenter) -> WordedTable:
    """Words the table of a lookup. Only a lookup tells which values the headings stand for."""
    table = lookup.table
    rows = []
    for heading, cells in zip(_headings(table.rows, lookup.row, presenter), table.cells, strict=True):
        rows.append([heading, *(_cell(cell, table.declaration, presenter) for cell in cells)])
    header = [table.corner, *_headings(table.columns, lookup.column, presenter)]
    return WordedTable(table.title(presenter.lang), header, rows)


def _headings(
    headings: tuple[Heading, ...], axis: TableAxis | RatioAxis | None, presenter: Presenter
) -> list[str]:
    if not isinstance(axis, TableAxis):
        return [heading.written for heading in headings]
    return [translate(key.label, presenter.lang) for key in axis.keys.keys]


def _cell(cell: Cell, declaration: Declaration, presenter: Presenter) -> str:
    if cell.value is None:
        return "–"
    if isinstance(declaration.type, IntType):
        # A modifier keeps its plus sign.
        return cell.written
    return presenter.value(declaration.type, cell.value)


def reading_in_words(reading: TableRead, presenter: Presenter) -> Message:
    table = reading.lookup.table
    cell = _cell(reading.place.cell, table.declaration, presenter)
    pairs = zip(reading.lookup.parts, reading.asked, strict=True)
    asked: list[Translatable] = [presenter.value(expression.type, value) for expression, value in pairs]
    if isinstance(reading.lookup.column, RatioAxis):
        asked[1:] = [_column_by_strengths(reading)]
    if len(asked) == 1:
        return Message("cell-in-a-list", title=table.title, key=asked[0], cell=cell)
    return Message("cell-in-a-grid", title=table.title, row=asked[0], column=asked[1], cell=cell)


def _column_by_strengths(reading: TableRead) -> Message:
    column = reading.lookup.table.columns[reading.place.column].written
    _, attack, defence, shift = reading.asked
    if not shift:
        return Message("column-by-strengths", column=column, attack=attack, defence=defence)
    signed = f"{shift:+}".replace("-", "−")
    return Message("column-by-strengths-shifted", column=column, attack=attack, defence=defence, shift=signed)
