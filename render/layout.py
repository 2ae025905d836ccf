"""Gives the grid its measures: a frame for each box and a route for each arrow."""

from __future__ import annotations

from dataclasses import dataclass

from .blocks import Block
from .channels import ARROW_ROOM, Channel, Channels
from .columns import Columns
from .diagram import Arrow, Box, Diagram
from .geometry import Frame
from .grid import Grid
from .loops import Loop, loops_of
from .metrics import LINE_HEIGHT
from .routes import Route, Router

#: At this width a chart's text is still 8 points on A4. Boxes get as wide as that allows.
_FULL_WIDTH = 678.0
_BOX_WIDTHS = range(260, 119, -10)
#: A chart with this many boxes fits no page anyway, so it is spared the search for a width.
_MANY_BOXES = 200
_BOX_WIDTH_FOR_MANY = 200
#: The line into a fork has no head, so a row of nothing but dots moves closer to the rows around it.
_ROOM_ABOVE_DOTS = 6
_SAVED_BELOW_DOTS = 2
_ROOM_BELOW_CHART = 8


@dataclass(frozen=True)
class Layout:
    """The chart's top is at 0."""

    blocks: dict[Box, Block]
    frames: dict[Box, Frame]
    routes: dict[Arrow, Route]
    left: float
    width: float
    height: float


def lay_out(diagram: Diagram) -> Layout:
    grid = Grid(diagram)
    loops = loops_of(grid)
    columns = _widest_that_fit(grid, loops)
    channels = Channels(grid, loops, columns)
    stack = _Stack(columns)
    for row, channel in zip(grid.rows, channels.above_row, strict=False):
        stack.add_channel(channel)
        stack.add_row(list(row.boxes.values()))
    stack.add_channel(channels.above_row[-1])

    router = Router(grid, columns, channels, stack.frames)
    routes = {arrow: router.forward(arrow) for arrow in grid.strand_of_arrow}
    for loop in loops:
        routes[loop.arrow] = router.back(loop)
    return Layout(
        blocks=columns.blocks,
        frames=stack.frames,
        routes=routes,
        left=columns.left,
        width=columns.width,
        height=stack.bottom + _ROOM_BELOW_CHART,
    )


def _widest_that_fit(grid: Grid, loops: list[Loop]) -> Columns:
    """Where no width of box fits the page, the narrowest."""
    if len(grid.graph.order) >= _MANY_BOXES:
        return Columns(grid, loops, _BOX_WIDTH_FOR_MANY)
    for box_width in _BOX_WIDTHS:
        columns = Columns(grid, loops, box_width)
        if columns.width <= _FULL_WIDTH:
            break
    return columns


class _Stack:
    """The vertical measures: channels and rows in turn, from the top down."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self.frames: dict[Box, Frame] = {}
        self.bottom = 0.0

    def add_channel(self, channel: Channel) -> None:
        self.bottom = channel.place_tracks(self.bottom)

    def add_row(self, boxes: list[Box]) -> None:
        blocks = self._columns.blocks
        height = max((blocks[box].height for box in boxes), default=0)
        has_only_dots = height < LINE_HEIGHT
        if has_only_dots:
            top = self.bottom + _ROOM_ABOVE_DOTS
            self.bottom = top + (height - _SAVED_BELOW_DOTS)
        else:
            top = self.bottom + ARROW_ROOM
            self.bottom = top + height
        for box in boxes:
            block = blocks[box]
            self.frames[box] = Frame(
                centre_x=self._columns.box_x(box),
                top=top + (height - block.height) / 2,
                width=block.width,
                height=block.height,
            )
