"""Draws heat maps."""

from __future__ import annotations

import math

from ..geometry import Point
from ..styles import FAINT_INK, INK, PAPER
from ..text.metrics import FONT_SIZE, LINE_HEIGHT, widest
from ..text.wrapping import wrap
from .canvas import WIDTH, Canvas
from .panels import HeatMap

_GAP = 6
_WIDEST_ROW_LABEL = 130
_WIDEST_CELL = 90
_ROW_HEIGHT = 20
_TALLEST = 480
_SMALLEST_FONT = 6
#: The colours get steadily darker from the least value to the highest, so they also work in grey.
_LIGHTEST = (244, 248, 252)
_DARKEST = (8, 64, 129)
_DARK_FROM = 0.55
_KEY_STEP_WIDTH = 44


def draw_heat_map(canvas: Canvas, panel: HeatMap) -> None:
    row_lines = [wrap(label, _WIDEST_ROW_LABEL) or [""] for label in panel.row_labels]
    left = widest(line for lines in row_lines for line in lines) + _GAP
    width = min((WIDTH - left) / len(panel.column_labels), _WIDEST_CELL)
    label_height = max(map(len, row_lines)) * LINE_HEIGHT
    height = min(max(_ROW_HEIGHT, label_height + _GAP), _TALLEST / len(row_lines))
    middles = [left + (number + 0.5) * width for number in range(len(panel.column_labels))]
    canvas.paragraph(panel.axes, colour=FAINT_INK)
    canvas.height += _GAP
    canvas.labels_in_a_row(panel.column_labels, middles, max(width, _WIDEST_CELL / 2))

    ticks = panel.scale.ticks(panel.values)
    size = min(FONT_SIZE, FONT_SIZE * (width - 2) / widest(panel.texts), height - 2)
    for place, (value, text) in enumerate(zip(panel.values, panel.texts, strict=True)):
        row, column = divmod(place, len(middles))
        middle = Point(middles[column], canvas.height + (row + 0.5) * height)
        shown = text if size >= _SMALLEST_FONT else ""
        _draw_cell(canvas, middle, Point(width, height), _share(value, ticks), shown, size)
    every = math.ceil(label_height / height)
    for row, lines in list(enumerate(row_lines))[::every]:
        first = canvas.height + (row + 0.5) * height - (len(lines) - 1) * LINE_HEIGHT / 2
        for number, line in enumerate(lines):
            canvas.words(line, Point(left - _GAP, first + number * LINE_HEIGHT), "right")
    canvas.height += len(row_lines) * height
    if size < _SMALLEST_FONT:
        _draw_key(canvas, panel, ticks, left)


def _share(value: float | None, ticks: list[float]) -> float | None:
    return None if value is None else (value - ticks[0]) / (ticks[-1] - ticks[0])


def _draw_cell(
    canvas: Canvas, middle: Point, extent: Point, share: float | None, text: str, size: float
) -> None:
    if share is not None:
        mixed = [
            round(light + (dark - light) * share) for light, dark in zip(_LIGHTEST, _DARKEST, strict=True)
        ]
        corner = Point(middle.x - extent.x / 2, middle.y - extent.y / 2)
        canvas.rectangle(corner, Point(corner.x + extent.x, corner.y + extent.y), f"#{bytes(mixed).hex()}")
    if text:
        canvas.words(text, middle, colour=PAPER if (share or 0) > _DARK_FROM else INK, size=size)


def _draw_key(canvas: Canvas, panel: HeatMap, ticks: list[float], left: float) -> None:
    """Draws a key to the colours, for cells that are too small to hold their numbers."""
    extent = Point(_KEY_STEP_WIDTH, _ROW_HEIGHT)
    for number, tick in enumerate(ticks):
        middle = Point(left + (number + 0.5) * extent.x, canvas.height + _GAP + extent.y / 2)
        _draw_cell(canvas, middle, extent, _share(tick, ticks), panel.scale.label(tick), FONT_SIZE)
    canvas.height += _GAP + extent.y
