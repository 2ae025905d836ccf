"""The line of each arrow, corner by corner, once boxes and tracks have their places."""

from __future__ import annotations

from dataclasses import dataclass

from .channels import Channels
from .columns import Columns
from .diagram import Arrow, Box
from .geometry import Frame, Point, is_vertical
from .grid import Grid
from .loops import Loop, Side
from .metrics import text_width

#: From a line that leaves sideways up to its label's baseline, and from the box to that label.
_SIDE_LABEL_GAP = 4
#: From a line that leaves downward to its label, and from the box down to that label's baseline.
_LOWER_LABEL_GAP = 5
_LOWER_LABEL_DROP = 12


@dataclass(frozen=True)
class Route:
    points: list[Point]
    #: The left end of its label's baseline.
    label_at: Point
    #: Where it meets other lines in a cross, which without a dot would look like a mere crossing.
    joint: Point | None = None


@dataclass(frozen=True)
class Router:
    grid: Grid
    columns: Columns
    channels: Channels
    frames: dict[Box, Frame]

    def forward(self, arrow: Arrow) -> Route:
        source = self.frames[arrow.source]
        if not self.grid.is_sideways(arrow):
            start = Point(source.centre_x, source.bottom)
            return self._to_target(arrow, [start], _label_below(start))

        start = Point(source.right, source.centre_y)
        if self.grid.is_level(arrow):
            end = Point(self.frames[arrow.target].left, start.y)
            return Route([start, end], _label_to_the_right(start))
        strand_x = self.columns.strand_x[self.grid.strand_of_arrow[arrow]]
        return self._to_target(arrow, [start, Point(strand_x, start.y)], _label_to_the_right(start))

    def back(self, loop: Loop) -> Route:
        if loop.is_direct:
            return self._back_from_the_side(loop)
        return self._back_from_below(loop)

    def _back_from_the_side(self, loop: Loop) -> Route:
        source = self.frames[loop.arrow.source]
        if loop.side == Side.RIGHT:
            start = Point(source.right, source.centre_y)
            label_at = _label_to_the_right(start)
        else:
            start = Point(source.left, source.centre_y)
            label_width = text_width(loop.arrow.label)
            label_at = Point(start.x - _SIDE_LABEL_GAP - label_width, start.y - _SIDE_LABEL_GAP)
        in_margin = Point(self.columns.loop_x[loop], start.y)
        return self._to_target(loop.arrow, [start, in_margin], label_at)

    def _back_from_below(self, loop: Loop) -> Route:
        source = self.frames[loop.arrow.source]
        start = Point(self.channels.port_x(loop), source.bottom)
        track_y = self.channels.track_to_margin(loop).y
        points = [start, Point(start.x, track_y), Point(self.columns.loop_x[loop], track_y)]

        label_at = _label_below(start)
        label_width = text_width(loop.arrow.label)
        # Near the right corner a label would stick out, so it goes inward if it then clears the middle one.
        has_room_inward = source.width > 2 * label_width + 100
        if start.x > source.centre_x and has_room_inward:
            label_at = Point(start.x - _LOWER_LABEL_GAP - label_width, label_at.y)
        return self._to_target(loop.arrow, points, label_at)

    def _to_target(self, arrow: Arrow, so_far: list[Point], label_at: Point) -> Route:
        """Goes on vertically to the arrow's last track, along that, and down into the target."""
        track = self.channels.last_track(arrow)
        target = self.frames[arrow.target]
        onto_track = Point(so_far[-1].x, track.y)
        off_track = Point(target.centre_x, track.y)

        points = list(so_far)
        if not is_vertical(onto_track, off_track):
            points += [onto_track, off_track]
        points.append(Point(target.centre_x, target.top))
        if track.is_crossroads(off_track.x):
            return Route(points, label_at, joint=off_track)
        return Route(points, label_at)


def _label_below(start: Point) -> Point:
    return Point(start.x + _LOWER_LABEL_GAP, start.y + _LOWER_LABEL_DROP)


def _label_to_the_right(start: Point) -> Point:
    return Point(start.x + _SIDE_LABEL_GAP, start.y - _SIDE_LABEL_GAP)
