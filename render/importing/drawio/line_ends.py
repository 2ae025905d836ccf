"""Finds what each line of a page joins, even where its ends are tied to nothing."""

from __future__ import annotations

import math
import re

from trampel.engine.api import limits
from trampel.engine.messages import Message

from ...geometry import Point
from ..sketch import Sketch, short
from .cells import MxCell
from .hit_testing import LinePath, area, distance

#: A line ends at a shape, at a point where it meets other loose ends, or at nothing.
End = MxCell | Point | None

ENDS = ("source", "target")
#: A line may end this far from a shape, and still be meant for it.
REACH = 25
#: Two things may be this far apart, and still look as if they touch.
_TOUCH = 8
#: Dashes, diamonds, circles and the like point nowhere.
_HEAD = re.compile("classic|block|open|async", re.I)


def heads_of(line: MxCell) -> tuple[bool, bool]:
    """Returns whether a line points forward, and whether it points backward."""
    end = "none" if line.style.get("shape") == "link" else line.style.get("endArrow", "classic")
    backward = bool(_HEAD.search(line.style.get("startArrow", "")))
    return bool(_HEAD.search(end)) or (end != "none" and not backward), backward


def _is_line(end: End) -> bool:
    return isinstance(end, MxCell) and end.is_line


class LineEnds:
    """A `LineEnds` resolves the ends of a page's lines. A loose end may be meant for one of `boxes`."""

    def __init__(
        self, cells: dict[str, MxCell], lines: list[MxCell], boxes: list[MxCell], sketch: Sketch
    ) -> None:
        self._cells = cells
        self._sketch = sketch
        self._frames = {box: box.frame for box in boxes}
        self._loose = {
            (line, end): point
            for line in lines
            for end in ENDS
            if self._tied_to(line, end) is None and (point := line.loose_end(end))
        }
        self._paths = {line: path for line in lines if self._loose and (path := self._path_of(line))}
        self._touched = {key: self._touched_by(*key) for key in self._loose}

    def of(self, line: MxCell) -> tuple[End, End]:
        """Returns the source and the target. A line without a head leads into the line that it begins on."""
        source, target = (self._follow(line, end) for end in ENDS)
        return (target, source) if self._is_a_tributary(line) else (source, target)

    def _is_a_tributary(self, line: MxCell) -> bool:
        source, target = (self._next_to(line, end) for end in ENDS)
        return not any(heads_of(line)) and _is_line(source) and not _is_line(target)

    def _next_to(self, line: MxCell, end: str) -> End:
        return self._tied_to(line, end) or self._touched.get((line, end))

    def _follow(self, line: MxCell, end: str) -> End:
        """Returns what an end leads to. An end on another line leads on to that line's source or target."""
        for _ in range(limits.NESTING):
            found = self._next_to(line, end)
            if not isinstance(found, MxCell) or not found.is_line:
                return found
            forward, backward = heads_of(line)
            has_head_here = forward if end == "target" else backward
            flows_into_it = has_head_here or not (forward or backward)
            is_reversed = heads_of(found) == (False, True) or self._is_a_tributary(found)
            line, end = found, "target" if flows_into_it != is_reversed else "source"
        return None

    def _tied_to(self, line: MxCell, end: str) -> MxCell | None:
        """Returns the cell that an end is tied to, or None. A label or a blank port stands for its owner."""
        cell = self._cells.get(line.attributes.get(end, ""))
        if cell is None or not (cell.is_line or cell.attributes.get("vertex") == "1"):
            return None
        is_a_port = not cell.text and cell.geometry and cell.geometry.attributes.get("relative") == "1"
        if not cell.is_line and cell.parent and (cell.parent.is_line or (is_a_port and cell.parent.is_shape)):
            return cell.parent
        return cell

    def _path_of(self, line: MxCell) -> LinePath | None:
        places = []
        for end in ENDS:
            cell = self._tied_to(line, end)
            places.append(line.anchor(end, cell.frame) if cell and cell.is_shape else line.loose_end(end))
        start, finish = places
        if start is None or finish is None:
            return None
        has_corners = line.style.get("edgeStyle", "none") not in ("none", "")
        return LinePath([start, *line.waypoints, finish], has_corners=has_corners)

    def _touched_by(self, line: MxCell, end: str) -> End:
        point = self._loose[line, end]
        if box := self._box_near(point, line, _TOUCH):
            return box
        if meeting := self._meeting_at(point, line) or self._line_at(point, line):
            self._sketch.warn(line.line, Message("import-lines-joined"))
            return meeting
        return self._box_near(point, line, REACH)

    def _box_near(self, point: Point, line: MxCell, reach: float) -> MxCell | None:
        near = {box: frame for box, frame in self._frames.items() if distance(frame, point) <= reach}
        if not near:
            return None
        nearest = min(near, key=lambda box: (distance(near[box], point), area(near[box])))
        self._sketch.warn(line.line, Message("import-arrow-tied", text=short(nearest.text)))
        return nearest

    def _meeting_at(self, point: Point, line: MxCell) -> Point | None:
        """Returns the first of the loose ends at a point, if some lines begin there and others end."""
        near = {
            key: other
            for key, other in self._loose.items()
            if abs(other.x - point.x) <= _TOUCH and abs(other.y - point.y) <= _TOUCH
        }
        lines = {other for other, _ in near}
        ends = {end for _, end in near}
        if len(lines) > 1 and (len(ends) > 1 or self._line_at(point, *lines) is None):
            return next(iter(near.values()))
        return None

    def _line_at(self, point: Point, *own: MxCell) -> MxCell | None:
        distances = {line: path.distance(point, _TOUCH) for line, path in self._paths.items()}
        near = [line for line in distances if distances[line] < math.inf and line not in own]
        return min(near, key=distances.__getitem__, default=None)
