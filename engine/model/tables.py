"""Defines the tables that rules look values up in."""

from __future__ import annotations

from typing import NamedTuple

from ..immutable import immutable
from ..messages import Text
from ..source import Span
from .declarations import Declaration
from .types import Value


class Heading(NamedTuple):
    """A Heading names a row or a column. Which values it takes depends on what the table is asked."""

    written: str
    span: Span


class Cell(NamedTuple):
    """A Cell is one value of a table, with the text that it was read from."""

    value: Value
    written: str


@immutable()
class Table:
    """A Table is an entry under `tables`."""

    name: str
    title: Text
    #: This text stands above the headings of the rows.
    corner: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    #: This declares the value of each cell.
    declaration: Declaration
    #: The cells are listed row by row.
    cells: tuple[tuple[Cell, ...], ...]
    ruling: str | None


class CellPlace(NamedTuple):
    """A CellPlace points to one cell of a table."""

    table: Table
    row: int
    column: int

    @property
    def cell(self) -> Cell:
        return self.table.cells[self.row][self.column]
