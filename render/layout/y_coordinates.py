"""This step assigns `y` coordinates from the top down, and stacks the tracks of each channel greedily."""

from __future__ import annotations

from typing import NamedTuple

from ..diagram import Box
from ..geometry import TOLERANCE, Frame
from .grid import Grid, Layer, Track
from .x_coordinates import XCoordinates

_TRACK_GAP = 9.0
#: A layer has this room above it, depending on whether the arrows into it have heads.
_ARROW_ROOM = 13.0
_ROOM_WITHOUT_HEADS = 5.0
#: A layer has this room below it for labels. Those of a straight line can also use its head's room.
_LABEL_ROOM = 16.0
_STRAIGHT_LABEL_ROOM = 9.0
_STRAIGHT_ROOM = 4.0
#: This room keeps a further start from seeming to follow the box above it.
_ROOM_ABOVE_A_START = 12.0
#: Tracks that come nearer to each other than this count as being in each other's way.
_CLEARANCE = 6


class _PlacedTrack(NamedTuple):
    """A `_PlacedTrack` is a track with its horizontal extent, and its level within the channel."""

    track: Track
    left: float
    right: float
    level: int


class YCoordinates:
    """A `YCoordinates` holds the frame of each box and the `y` of each track."""

    def __init__(self, grid: Grid, xs: XCoordinates) -> None:
        self._xs = xs
        self.frames: dict[Box, Frame] = {}
        self.track_y: dict[Track, float] = {}
        self.bottom = 0.0
        ports = grid.ports.items()
        labelled = {arrow.source for arrow, port in ports if arrow.label and not port.side}
        pointed_at = {arrow.target for arrow, port in ports if port.wire and arrow.has_head}
        entered = {arrow.target for arrow in grid.ports}

        has_labels = False
        for number, layer in enumerate(grid.layers):
            has_tracks = self._add_tracks(layer, has_labels)
            has_heads = not pointed_at.isdisjoint(layer.boxes.values())
            if layer.boxes and (number or has_tracks):
                self.bottom += self._room_above(has_tracks, has_labels, has_heads)
            if number and entered.isdisjoint(layer.boxes.values()) and layer.boxes:
                self.bottom += _ROOM_ABOVE_A_START
            self._add_boxes(layer)
            has_labels = not labelled.isdisjoint(layer.boxes.values())

    def _room_above(self, has_tracks: bool, has_labels: bool, has_heads: bool) -> float:
        room = _ARROW_ROOM if has_heads or (has_labels and not has_tracks) else _ROOM_WITHOUT_HEADS
        if has_tracks:
            return max(room, _TRACK_GAP)
        return room + (_STRAIGHT_LABEL_ROOM if has_labels else _STRAIGHT_ROOM)

    def _add_tracks(self, layer: Layer, below_labels: bool) -> bool:
        """Puts each track as high as the earlier ones allow. Returns whether any track has a length."""
        highest = self.bottom + (_LABEL_ROOM if below_labels else _TRACK_GAP)
        placed: list[_PlacedTrack] = []
        for track in layer.tracks:
            places = [self._xs.column_x[column] for column in track.columns]
            left, right = min(places), max(places)
            levels = [
                other.level + (other.track.purpose != track.purpose)
                for other in placed
                if other.left < right + _CLEARANCE and left < other.right + _CLEARANCE
            ]
            level = max(levels, default=0)
            self.track_y[track] = highest + level * _TRACK_GAP
            if right - left > TOLERANCE:
                placed.append(_PlacedTrack(track, left, right, level))
                self.bottom = max(self.bottom, self.track_y[track])
        return bool(placed)

    def _add_boxes(self, layer: Layer) -> None:
        measured = self._xs.measured
        height = max((measured[box].height for box in layer.boxes.values()), default=0)
        for column, box in layer.boxes.items():
            size = measured[box]
            top = self.bottom + (height - size.height) / 2
            self.frames[box] = Frame(self._xs.column_x[column], top, size.width, size.height)
        self.bottom += height
