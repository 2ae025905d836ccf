"""Sets a plot's panels one below the other, and paints them."""

from __future__ import annotations

from typing import assert_never

from ..painter import Document, Drawing, paint
from ..shapes import FAINT_INK
from ..sheets import Sheet
from ..svg import plain_svg
from .canvas import Canvas
from .graphs import draw_bars, draw_columns, draw_lines
from .heat_maps import draw_heat_map
from .panels import Bars, Columns, HeatMap, Lines, Panel, Plot

_TITLE_SIZE = 17.0
_HEADING_SIZE = 12.0
_NOTE_SIZE = 8.5
_ROOM_ABOVE_PANEL = 16
_ROOM_BELOW_HEADING = 8
_PIXELS_PER_POINT = 2.5


def draw_plot(plot: Plot, format: str) -> Drawing:
    """`format` is `svg`, `png` or `pdf`."""
    canvas = Canvas()
    canvas.paragraph(plot.title, size=_TITLE_SIZE, bold=True)
    for panel in plot.panels:
        canvas.height += _ROOM_ABOVE_PANEL
        canvas.paragraph(panel.heading, size=_HEADING_SIZE, bold=True)
        canvas.height += _ROOM_BELOW_HEADING
        _draw_panel(canvas, panel)
    canvas.height += _ROOM_BELOW_HEADING
    for note in plot.notes:
        canvas.paragraph(note, size=_NOTE_SIZE, colour=FAINT_INK)
    if format == "svg":
        description = "; ".join(panel.heading for panel in plot.panels)
        return Drawing(plain_svg(canvas, plot.title, description, plot.lang).encode())
    document = Document("sheets", plot.title, plot.lang, {"sheets": [Sheet.around(canvas, 1).as_data()]})
    return paint(document, _PIXELS_PER_POINT if format == "png" else None)


def _draw_panel(canvas: Canvas, panel: Panel) -> None:
    match panel:
        case Bars():
            draw_bars(canvas, panel)
        case Columns():
            draw_columns(canvas, panel)
        case Lines():
            draw_lines(canvas, panel)
        case HeatMap():
            draw_heat_map(canvas, panel)
        case _:
            assert_never(panel)
