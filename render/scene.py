"""A laid-out chart as plain shapes and lines of text, which SVG, PDF and PNG then paint alike."""

from __future__ import annotations

from dataclasses import dataclass

from .arrow_shapes import arrow_shapes, junction_shapes
from .box_shapes import box_shapes
from .diagram import Arrow, Box, Diagram, PrintedTable
from .geometry import Point
from .layout import Junction, Layout
from .legend import Legend
from .metrics import FONT_SIZE
from .shapes import Shape, Words
from .table_shapes import TableDrawing, place_tables
from .wrapping import wrap

#: Outlines reach a little beyond their frames.
_MARGIN = 2.0
#: The key below the chart needs this much.
_LEAST_WIDTH = 480
_TITLE_SIZE = 17.0
_TITLE_SPACING = 1.2
_ROOM_BELOW_TITLE = 14
_ROOM_ABOVE_LEGEND = 10


@dataclass(frozen=True)
class Group:
    #: What it shows; None for the title, legend and footer.
    subject: Box | Arrow | Junction | PrintedTable | None
    shapes: list[Shape]


@dataclass(frozen=True)
class Scene:
    diagram: Diagram
    #: Later ones lie on top.
    groups: list[Group]
    left: float
    top: float
    width: float
    height: float

    @property
    def shapes(self) -> list[Shape]:
        return [shape for group in self.groups for shape in group.shapes]


def scene_of(layout: Layout) -> Scene:
    diagram = layout.diagram
    tables = [TableDrawing(table) for table in diagram.tables]
    width = max(layout.width, _LEAST_WIDTH, *(table.width for table in tables))
    corners, bottom = place_tables(tables, Point(layout.left, layout.height), width)

    title_lines = wrap(diagram.title, width * FONT_SIZE / _TITLE_SIZE, bold=True)
    top = -len(title_lines) * _TITLE_SIZE * _TITLE_SPACING - _ROOM_BELOW_TITLE
    title = _title(title_lines, Point(layout.left, top))
    legend = Legend(diagram, Point(layout.left, bottom + _ROOM_ABOVE_LEGEND), width)

    groups = [Group(None, [*title, *legend.shapes])]
    groups += _arrow_groups(diagram, layout)
    groups += [Group(junction, junction_shapes(junction)) for junction in layout.junctions]
    groups += _box_groups(layout)
    groups += [Group(table.table, table.shapes(corner)) for table, corner in corners.items()]
    return Scene(
        diagram,
        groups,
        left=layout.left - _MARGIN,
        top=top,
        width=width + 2 * _MARGIN,
        height=legend.bottom - top + _MARGIN,
    )


def _title(lines: list[str], top_left: Point) -> list[Words]:
    words = []
    for index, line in enumerate(lines):
        baseline = top_left.y + (index + 0.8) * _TITLE_SIZE * _TITLE_SPACING
        words.append(Words(Point(top_left.x, baseline), bold=line, size=_TITLE_SIZE))
    return words


def _arrow_groups(diagram: Diagram, layout: Layout) -> list[Group]:
    """The path of a run comes last, so that it lies on top where arrows share a line."""
    arrows = sorted(diagram.arrows, key=lambda arrow: arrow.taken)
    return [Group(arrow, arrow_shapes(arrow, layout.routes[arrow])) for arrow in arrows]


def _box_groups(layout: Layout) -> list[Group]:
    """In reading order, which a screen reader and a text search follow."""
    frames = layout.frames
    boxes = sorted(layout.blocks, key=lambda box: (frames[box].centre_y, frames[box].centre_x))
    return [Group(box, box_shapes(box, layout.blocks[box], frames[box])) for box in boxes]
