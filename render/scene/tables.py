"""Makes the shapes of tables, which stand side by side below the chart."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from ..diagram import PrintedTable
from ..geometry import Point, rectangle
from ..styles import BOX_STYLES, FAINT_INK, HIGHLIGHT, PAPER
from ..text.metrics import LINE_HEIGHT, text_width, widest
from ..text.wrapping import wrap
from .shapes import Pen, Polygon, Shape, TextLine

_WIDEST_CELL = 220
_SIDE_PADDING = 6
_ROW_PADDING = 5
#: The first baseline lies this far below the top of a row.
_FIRST_BASELINE = 0.78 * LINE_HEIGHT + _ROW_PADDING / 2
_ROOM_BELOW_CAPTION = 4
_GAP = 16
_MOST_ROWS = 25


class TableDrawing:
    """A `TableDrawing` is one measured table, which has no position yet."""

    def __init__(self, table: PrintedTable) -> None:
        self.table = table
        self._lines = [
            [wrap(text, _WIDEST_CELL, bold=_is_heading(row, column)) for column, text in enumerate(texts)]
            for row, texts in enumerate(table.rows)
        ]
        widths = [self._column_width(column) for column in range(len(table.rows[0]))]
        heights = [max(1, *map(len, cells)) * LINE_HEIGHT + _ROW_PADDING for cells in self._lines]
        self._caption = wrap(table.caption, max(sum(widths), _WIDEST_CELL), bold=True)
        #: These are the edges of the columns and rows, measured from the top left corner.
        self._lefts = list(accumulate(widths, initial=0.0))
        self._tops = list(accumulate(heights, initial=len(self._caption) * LINE_HEIGHT + _ROOM_BELOW_CAPTION))
        self.width = max(self._lefts[-1], widest(self._caption, bold=True))
        self.height = self._tops[-1]

    def _column_width(self, column: int) -> float:
        widths = [
            widest(cells[column], bold=_is_heading(row, column)) for row, cells in enumerate(self._lines)
        ]
        return max(widths) + 2 * _SIDE_PADDING

    def shapes(self, corner: Point) -> list[Shape]:
        shapes: list[Shape] = []
        for index, line in enumerate(self._caption):
            shapes.append(TextLine(Point(corner.x, corner.y + (index + 0.78) * LINE_HEIGHT), bold=line))
        places = [(row, column) for row, cells in enumerate(self._lines) for column in range(len(cells))]
        # Cells that were read come last, so that no neighbour covers their outline.
        for row, column in sorted(places, key=lambda place: place in self.table.read):
            shapes += self._cell(row, column, corner)
        return shapes

    def _cell(self, row: int, column: int, corner: Point) -> list[Shape]:
        left = corner.x + self._lefts[column]
        right = corner.x + self._lefts[column + 1]
        top = corner.y + self._tops[row]
        bottom = corner.y + self._tops[row + 1]
        is_heading = _is_heading(row, column)
        pen = Pen(HIGHLIGHT, width=2.4) if (row, column) in self.table.read else Pen(FAINT_INK, width=0.5)
        outline = rectangle(Point(left, top), Point(right, bottom))
        shapes: list[Shape] = [Polygon(outline, BOX_STYLES["question"].fill if is_heading else PAPER, pen)]
        for index, line in enumerate(self._lines[row][column]):
            x = (left + right - text_width(line, bold=is_heading)) / 2
            start = Point(x, top + _FIRST_BASELINE + index * LINE_HEIGHT)
            bold, regular = (line, "") if is_heading else ("", line)
            shapes.append(TextLine(start, bold, regular, is_centred=True))
        return shapes


@lru_cache(maxsize=32)
def drawings_of(table: PrintedTable) -> list[TableDrawing]:
    """Returns the drawings of a table. A long table has several parts, which can stand side by side."""
    rows = len(table.rows) - 1
    return list(map(TableDrawing, table.in_parts(math.ceil(rows / math.ceil(rows / _MOST_ROWS)))))


def _is_heading(row: int, column: int) -> bool:
    return row == 0 or column == 0


def place_tables(
    drawings: Sequence[TableDrawing], top_left: Point, width: float
) -> tuple[dict[TableDrawing, Point], float]:
    """Returns the top left corner of each table, and the `y` at which the lowest one ends."""
    corners = {}
    x = top_left.x
    top = top_left.y + _GAP
    bottom = top_left.y
    for drawing in drawings:
        if x > top_left.x and x + drawing.width > top_left.x + width:
            x = top_left.x
            top = bottom + _GAP
        corners[drawing] = Point(x, top)
        x += drawing.width + _GAP
        bottom = max(bottom, top + drawing.height)
    return corners, bottom
