"""The channels between rows, and the tracks in them on which lines run across."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from .columns import Columns
from .diagram import Arrow, Box
from .geometry import TOLERANCE
from .grid import Grid
from .loops import Loop

#: Below the last track of a channel, for the heads of its arrows.
ARROW_ROOM = 13.0
_TRACK_GAP = 9.0
#: Above the first track, for the labels below the boxes. A straight line also has its head's room for them.
_LABEL_ROOM = 16.0
_STRAIGHT_LABEL_ROOM = 9.0
_STRAIGHT_ROOM = 4.0
#: How far from the corner of its box a loop leaves, if it cannot have the middle.
_PORT_INSET = 14


@dataclass(eq=False)
class Track:
    """A horizontal line that arrows share. Its lists hold the `x` of each line that meets it."""

    from_above: list[float] = field(default_factory=list)
    to_below: list[float] = field(default_factory=list)
    in_margins: list[float] = field(default_factory=list)
    y: float = 0.0

    @property
    def left(self) -> float:
        return min(self.from_above + self.to_below + self.in_margins)

    @property
    def right(self) -> float:
        return max(self.from_above + self.to_below + self.in_margins)

    @property
    def has_length(self) -> bool:
        """Without, its lines go straight down."""
        return self.right - self.left > TOLERANCE

    def is_crossroads(self, x: float) -> bool:
        """Whether a line comes down at `x` while the track goes on to both sides."""
        return self.left < x < self.right and x in self.from_above


@dataclass
class Channel:
    """The space above a row."""

    is_first: bool
    #: A box in the row above has a label below it.
    has_labels: bool = False
    tracks: list[Track] = field(default_factory=list)

    def add(self, track: Track) -> None:
        if track not in self.tracks:
            self.tracks.append(track)

    def place_tracks(self, top: float) -> float:
        """Gives each track its height, and returns where the room for arrow heads begins."""
        tracks = _top_down([track for track in self.tracks if track.has_length])
        if not tracks:
            return top + self._room_for_straight_lines()
        highest = top + (_LABEL_ROOM if self.has_labels else _TRACK_GAP)
        _separate(tracks, highest)
        return max(track.y for track in tracks)

    def _room_for_straight_lines(self) -> float:
        if self.has_labels:
            return _STRAIGHT_LABEL_ROOM
        if self.is_first:
            # No arrow comes into the first row, so it gives the room for heads back.
            return -ARROW_ROOM
        return _STRAIGHT_ROOM


def _top_down(tracks: list[Track]) -> list[Track]:
    """A line that comes down must turn off before another goes down from the same place."""
    must_be_higher = {}
    for track in tracks:
        exits = set(track.to_below)
        must_be_higher[track] = [
            other for other in tracks if other is not track and not exits.isdisjoint(other.from_above)
        ]
    try:
        return list(TopologicalSorter(must_be_higher).static_order())
    except CycleError:
        return tracks


def _separate(tracks: list[Track], highest: float) -> None:
    """Puts each track below the earlier ones that it would touch, as the two would read as one line."""
    for index, track in enumerate(tracks):
        track.y = highest
        for earlier in tracks[:index]:
            if earlier.left < track.right + _TRACK_GAP and track.left < earlier.right + _TRACK_GAP:
                track.y = max(track.y, earlier.y + _TRACK_GAP)


class Channels:
    """Puts every arrow that is not level on its tracks."""

    def __init__(self, grid: Grid, loops: list[Loop], columns: Columns) -> None:
        self._grid = grid
        self._columns = columns
        #: One more than there are rows: loops leave the last row through the channel below it.
        self.above_row = [Channel(is_first=number == 0) for number in range(len(grid.rows) + 1)]
        self._into_box: dict[Box, Track] = defaultdict(Track)
        self._out_of_fork: dict[Box, Track] = defaultdict(Track)
        self._to_margin: dict[Loop, Track] = {}
        for arrow in grid.strand_of_arrow:
            if not grid.is_level(arrow):
                self._add_forward_arrow(arrow)
        for loop in loops:
            self._add_loop(loop)

    def last_track(self, arrow: Arrow) -> Track:
        """Arrows into one box share a track, and so do those from a fork to its cases."""
        if arrow.source.fans_out:
            return self._out_of_fork[arrow.source]
        return self._into_box[arrow.target]

    def track_to_margin(self, loop: Loop) -> Track:
        """Only a loop that is not direct has one."""
        return self._to_margin[loop]

    def _above(self, box: Box) -> Channel:
        return self.above_row[self._grid.row_of[box]]

    def _below(self, box: Box) -> Channel:
        return self.above_row[self._grid.row_of[box] + 1]

    def _add_forward_arrow(self, arrow: Arrow) -> None:
        strand = self._grid.strand_of_arrow[arrow]
        if arrow.source.fans_out:
            strand = self._grid.strand_of[arrow.source]
        track = self.last_track(arrow)
        track.from_above.append(self._columns.strand_x[strand])
        track.to_below.append(self._columns.box_x(arrow.target))
        self._above(arrow.target).add(track)
        if arrow.label and not self._grid.is_sideways(arrow):
            self._below(arrow.source).has_labels = True

    def _add_loop(self, loop: Loop) -> None:
        arrow = loop.arrow
        margin_x = self._columns.loop_x[loop]
        track = self.last_track(arrow)
        track.in_margins.append(margin_x)
        track.to_below.append(self._columns.box_x(arrow.target))
        self._above(arrow.target).add(track)
        if loop.is_direct:
            return
        self._to_margin[loop] = Track(from_above=[self.port_x(loop)], in_margins=[margin_x])
        self._below(arrow.source).add(self._to_margin[loop])
        if arrow.label:
            self._below(arrow.source).has_labels = True

    def port_x(self, loop: Loop) -> float:
        """Where a loop leaves the bottom of its box: off centre, if another arrow may need the centre."""
        box = loop.arrow.source
        centre = self._columns.box_x(box)
        is_last_way_out = loop.is_second and not self._grid.graph.leaving[box]
        if box.kind != "question" or is_last_way_out:
            return centre
        return centre + loop.side * (self._columns.blocks[box].width / 2 - _PORT_INSET)
