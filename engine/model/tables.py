"""A table that rules look values up in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ..messages import Text
from ..source import Span
from .declarations import Declaration
from .types import Value


class Heading(NamedTuple):
    """Of a row or a column. Which values it stands for depends on what the table is asked."""

    written: str
    span: Span


class Cell(NamedTuple):
    value: Value
    written: str


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    title: Text
    #: What stands above the headings of the rows.
    corner: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    #: That of each cell.
    declaration: Declaration
    #: Row by row.
    cells: tuple[tuple[Cell, ...], ...]
    ruling: str | None


class CellPlace(NamedTuple):
    table: Table
    row: int
    column: int

    @property
    def cell(self) -> Cell:
        return self.table.cells[self.row][self.column]
