"""Sets the panels of a plot one below the other, and has a backend write them."""

from __future__ import annotations

from typing import assert_never

from ..backends import Drawing
from ..formats import FORMATS
from ..styles import FAINT_INK
from .bars_and_lines import draw_bar_chart, draw_histogram, draw_line_chart
from .canvas import Canvas
from .heat_maps import draw_heat_map
from .panels import BarChart, HeatMap, Histogram, LineChart, Panel, Plot

_TITLE_SIZE = 17.0
_HEADING_SIZE = 12.0
_NOTE_SIZE = 8.5
_ROOM_ABOVE_PANEL = 16
_ROOM_BELOW_HEADING = 8


def draw_plot(plot: Plot, format: str) -> Drawing:
    """Returns the plot in a format that is written from a picture, such as `svg`."""
    canvas = Canvas(plot.title, plot.lang, "; ".join(panel.heading for panel in plot.panels))
    canvas.paragraph(plot.title, size=_TITLE_SIZE, bold=True)
    for panel in plot.panels:
        canvas.height += _ROOM_ABOVE_PANEL
        canvas.paragraph(panel.heading, size=_HEADING_SIZE, bold=True)
        canvas.height += _ROOM_BELOW_HEADING
        _draw_panel(canvas, panel)
    canvas.height += _ROOM_BELOW_HEADING
    for note in plot.notes:
        canvas.paragraph(note, size=_NOTE_SIZE, colour=FAINT_INK)
    write = FORMATS[format].from_picture
    assert write
    return write(canvas)


def _draw_panel(canvas: Canvas, panel: Panel) -> None:
    match panel:
        case BarChart():
            draw_bar_chart(canvas, panel)
        case Histogram():
            draw_histogram(canvas, panel)
        case LineChart():
            draw_line_chart(canvas, panel)
        case HeatMap():
            draw_heat_map(canvas, panel)
        case _:
            assert_never(panel)
