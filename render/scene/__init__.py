"""A scene is a laid-out chart as plain shapes and lines of text, which SVG, PDF and PNG all paint alike."""

from __future__ import annotations

from functools import cached_property

from ..geometry import Point
from ..layout import Layout
from ..text.metrics import FONT_SIZE
from ..text.wrapping import wrap
from .arrows import arrow_shapes, junction_shapes
from .boxes import box_shapes, outline
from .legend import Legend
from .shapes import Group, Picture, Shape, TextLine
from .tables import drawings_of, place_tables

#: Outlines reach a little beyond their frames.
_MARGIN = 2.0
#: A scene is at least this wide, so that the legend of a narrow chart does not get long.
LEAST_WIDTH = 480
_TITLE_SIZE = 17.0
_TITLE_SPACING = 1.2
_ROOM_BELOW_TITLE = 14
_ROOM_ABOVE_LEGEND = 10


class Scene(Picture):
    """A scene is the picture of a chart with its title, tables and legend.

    Paging measures many scenes and paints few, so the shapes are only made when they are asked for.
    """

    #: A scene is this much wider than its chart.
    MARGINS = 2 * _MARGIN
    largest_scale = 1.15

    def __init__(self, layout: Layout, least_width: float = LEAST_WIDTH) -> None:
        super().__init__(layout.diagram.title, layout.diagram.lang, layout.diagram.description)
        self.layout = layout
        self.diagram = layout.diagram
        tables = [part for table in self.diagram.tables for part in drawings_of(table)]
        width = max(layout.width, least_width, *(table.width for table in tables))
        self._tables, bottom = place_tables(tables, Point(layout.left, layout.height), width)
        self._title_lines = wrap(self.diagram.title, width * FONT_SIZE / _TITLE_SIZE, bold=True)
        self._legend = Legend(self.diagram, Point(layout.left, bottom + _ROOM_ABOVE_LEGEND), width)

        self.left = layout.left - _MARGIN
        self.top = -len(self._title_lines) * _TITLE_SIZE * _TITLE_SPACING - _ROOM_BELOW_TITLE
        self.width = width + self.MARGINS
        self.height = self._legend.bottom - self.top + _MARGIN

    @cached_property
    def shapes(self) -> list[Shape]:
        layout = self.layout
        return [
            Group(None, _title(self._title_lines, Point(layout.left, self.top))),
            *(Group(key, outline("key", layout.frames[key])) for key in layout.frames if key.kind == "key"),
            *_arrow_groups(layout),
            *(Group(junction, junction_shapes(junction)) for junction in layout.junctions),
            *_box_groups(layout),
            *(Group(table.table, table.shapes(corner)) for table, corner in self._tables.items()),
            Group(None, self._legend.shapes),
        ]


def _title(lines: list[str], top_left: Point) -> list[Shape]:
    words: list[Shape] = []
    for index, line in enumerate(lines):
        baseline = top_left.y + (index + 0.8) * _TITLE_SIZE * _TITLE_SPACING
        words.append(TextLine(Point(top_left.x, baseline), bold=line, size=_TITLE_SIZE))
    return words


def _arrow_groups(layout: Layout) -> list[Group]:
    """Returns the arrows, with a run's path last, so that it lies on top where arrows share a line."""
    arrows = sorted(layout.diagram.arrows, key=lambda arrow: arrow.taken)
    return [Group(arrow, arrow_shapes(arrow, layout.routes[arrow])) for arrow in arrows]


def _box_groups(layout: Layout) -> list[Group]:
    """Returns the boxes in reading order, which a screen reader and a text search follow."""
    frames = layout.frames
    boxes = [box for box in frames if box.kind != "key"]
    boxes.sort(key=lambda box: (frames[box].centre_y, frames[box].centre_x))
    return [Group(box, box_shapes(box, layout.measured[box], frames[box])) for box in boxes]
