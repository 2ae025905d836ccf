"""Gives the grid its measures: a frame for each box and a line for each arrow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from .diagram import Arrow, Box, Diagram
from .grid import Grid, Loop, Strand
from .metrics import LEADING, Metrics

Point = tuple[float, float]
#: At this width a chart's text is still 8 points on A4. Boxes get as wide as that allows.
FULL_WIDTH = 678.0
_BOX_WIDTHS = range(260, 119, -10)
_GAP, _TRACK, _ARROW_ROOM, _LABEL_ROOM = 14.0, 9.0, 13.0, 16.0
#: Room for the text's sides, by kind of box.
_PADDING = {
    "question": 13,
    "case": 13,
    "call": 12,
    "end": 11,
    "connector": 8,
    "action": 7,
    "otherwise": 3,
    "fork": 6,
}


@dataclass
class Frame:
    """Where a box is; `x` is its middle, `y` its top."""

    width: float
    height: float
    lines: list[str]
    notes: list[str]
    x: float = 0.0
    y: float = 0.0

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height


@dataclass(frozen=True)
class Route:
    points: list[Point]
    #: The left end of its label's baseline.
    label: Point
    #: Where it meets other lines in a cross, which without a dot would look like a mere crossing.
    joint: Point | None = None


@dataclass(eq=False)
class _Net:
    """A horizontal line in a channel, with where lines come down to it and go down from it."""

    above: list[float] = field(default_factory=list)
    below: list[float] = field(default_factory=list)
    margins: list[float] = field(default_factory=list)
    y: float = 0.0

    @property
    def reach(self) -> Point:
        xs = self.above + self.below + self.margins
        return min(xs), max(xs)


def lay_out(diagram: Diagram, metrics: Metrics) -> Layout:
    layout = Layout(Grid(diagram), metrics)
    for width in _BOX_WIDTHS if len(diagram.boxes) < 200 else [200]:
        if layout.spread(width) <= FULL_WIDTH:
            break
    layout.stack()
    return layout


class Layout:
    def __init__(self, grid: Grid, metrics: Metrics) -> None:
        self.grid, self.metrics = grid, metrics
        self.frames: dict[Box, Frame] = {}
        self.routes: dict[Arrow, Route] = {}
        self.left = self.right = self.height = 0.0
        self._margins: dict[Loop, float] = {}

    def _frame(self, box: Box, width: float) -> Frame:
        metrics, bold, padding = self.metrics, box.kind == "end", 2 * _PADDING[box.kind]
        if box.kind == "fork" and not box.notes:
            return Frame(5, 5, [], [])
        width = (
            width * 0.62
            if box.kind in ("end", "connector") and not box.notes and len(box.text) < 40
            else width
        )
        # A step number is set in bold, which is a little wider.
        room = width - padding - (metrics.width(box.prefix, True) - metrics.width(box.prefix))
        lines = metrics.wrap_evenly(box.prefix + box.text, room, bold)
        notes = [line for note in box.notes for line in metrics.wrap(note, room)]
        if box.kind in ("end", "connector", "otherwise", "fork"):
            widest = max((metrics.width(line, bold) for line in lines + notes), default=0) + 2 * len(
                box.prefix
            )
            width = max(
                widest + padding, 2 * metrics.width(" ".join(box.marks), True) + 44 if box.marks else 0
            )
        height = (
            (len(lines) + len(notes)) * LEADING
            + (3 if box.kind == "otherwise" else 11)
            + 4 * bool(notes and lines)
        )
        return Frame(width, height, lines, notes)

    def spread(self, width: float) -> float:
        """Sets all that is horizontal for boxes of this width, and gives the chart's."""
        self.frames = {box: self._frame(box, width) for box in self.grid.row_of}
        distances: dict[Strand, dict[Strand, float]] = {
            strand: {} for row in self.grid.rows for strand in row.strands
        }
        for row in self.grid.rows:
            halves = defaultdict(
                float, {strand: self.frames[box].width / 2 for strand, box in row.boxes.items()}
            )
            for left, right in pairwise(row.strands):
                label = row.sideways[right].label if right in row.sideways else ""
                gap = max(self.metrics.width(label), self.metrics.width("Nein")) + 19 if label else _GAP
                below = max(
                    (self.metrics.width(a.label) + 10 for a in self._downward(row.boxes.get(left))), default=0
                )
                distance = max(halves[left] + gap, below + 4) + halves[right]
                distances[right][left] = max(distances[right].get(left, 0), distance)
        for strand in TopologicalSorter(distances).static_order():
            strand.x = max((left.x + distance for left, distance in distances[strand].items()), default=0)
        for box, frame in self.frames.items():
            frame.x = self.grid.strand_of[box].x
        self.left = min(frame.x - frame.width / 2 for frame in self.frames.values())
        self.right = max(self._edge(row_number, 1) for row_number in range(len(self.grid.rows)))
        self._place_loops()
        return self.right - self.left

    def _downward(self, box: Box | None) -> list[Arrow]:
        return [a for a in self.grid.leaving[box] if a is not self.grid.side.get(box)] if box else []

    def _edge(self, row_number: int, side: int) -> float:
        """How far a row reaches to one side, with the label below it."""
        row = self.grid.rows[row_number]
        strand = row.strands[-1 if side > 0 else 0]
        box = row.boxes.get(strand)
        labels = [self.metrics.width(arrow.label) + 6 for arrow in self._downward(box) if side > 0]
        return strand.x + side * max([self.frames[box].width / 2 if box else 0, *labels])

    def _place_loops(self) -> None:
        """Short loops run nearest to the boxes. Loops to one box share their line."""
        row_of, groups = self.grid.row_of, defaultdict(list)
        for loop in self.grid.loops:
            groups[loop.side, loop.arrow.target].append(loop)
        reach = {
            side: [side * self._edge(n, side) for n in range(len(self.grid.rows))]
            for side in (-1, 1)
            if groups
        }
        for loop in [loop for loop in self.grid.loops if loop.is_direct]:
            reach[loop.side][row_of[loop.arrow.source]] += self.metrics.width(loop.arrow.label)
        for (side, target), loops in sorted(
            groups.items(), key=lambda g: row_of[g[1][-1].arrow.source] - row_of[g[0][1]]
        ):
            rows = slice(max(row_of[target] - 1, 0), row_of[loops[-1].arrow.source] + 2)
            x = max(reach[side][rows]) + 12
            inside = slice(row_of[target], row_of[loops[-1].arrow.source] + 1)
            reach[side][inside] = [x] * len(reach[side][inside])
            self._margins |= dict.fromkeys(loops, side * x)
            self.left, self.right = min(self.left, side * x), max(self.right, side * x)

    def stack(self) -> None:
        """Sets all that is vertical."""
        grid, y = self.grid, 0.0
        nets: dict[Hashable, _Net] = defaultdict(_Net)
        channels: dict[int, dict[_Net, None]] = defaultdict(dict)
        labelled = {grid.row_of[box] + 1 for box in grid.row_of if any(a.label for a in self._downward(box))}
        for arrow in [arrow for arrow in grid.lane if not grid.is_level(arrow)]:
            net, is_fan = nets[_net_owner(arrow)], arrow.source.kind == "fork"
            net.above.append(self.frames[arrow.source].x if is_fan else grid.lane[arrow].x)
            net.below.append(self.frames[arrow.target].x)
            channels[grid.row_of[arrow.target]][net] = None
        for loop in grid.loops:
            source, target = loop.arrow.source, loop.arrow.target
            nets[target].below.append(self.frames[target].x)
            nets[target].margins.append(self._margins[loop])
            channels[grid.row_of[target]][nets[target]] = None
            if not loop.is_direct:
                nets[loop] = _Net([self._port(loop)], [], [self._margins[loop]])
                channels[grid.row_of[source] + 1][nets[loop]] = None
                labelled |= {grid.row_of[source] + 1} if loop.arrow.label else set()
        for number in range(len(grid.rows) + 1):
            boxes = list(grid.rows[number].boxes.values()) if number < len(grid.rows) else []
            y = _set_tracks(list(channels[number]), y, number in labelled, bool(number))
            only_forks = all(self.frames[box].height < LEADING for box in boxes)
            y += 6 if only_forks else _ARROW_ROOM
            height = max((self.frames[box].height for box in boxes), default=0)
            for box in boxes:
                self.frames[box].y = y + (height - self.frames[box].height) / 2
            y += height - (2 if only_forks else 0)
        self.height = y + 4
        self.routes = {arrow: self._route(arrow, nets) for arrow in grid.lane}
        self.routes |= {loop.arrow: self._loop_route(loop, nets) for loop in grid.loops}

    def _port(self, loop: Loop) -> float:
        """Where a loop leaves the bottom of its box: off centre, if another arrow has the centre."""
        box, frame = loop.arrow.source, self.frames[loop.arrow.source]
        has_centre = box.kind != "question" or (loop.is_second and not self.grid.leaving[box])
        return frame.x + (0 if has_centre else loop.side * (frame.width / 2 - 14))

    def _route(self, arrow: Arrow, nets: dict[Hashable, _Net]) -> Route:
        source, target, lane = self.frames[arrow.source], self.frames[arrow.target], self.grid.lane[arrow].x
        points, label = [(source.x, source.bottom)], (source.x + 5, source.bottom + 12)
        if self.grid.side.get(arrow.source) is arrow:
            points = [(source.x + source.width / 2, source.middle)]
            label = (points[0][0] + 4, source.middle - 4)
            if self.grid.is_level(arrow):
                return Route([*points, (target.x - target.width / 2, source.middle)], label)
            points.append((lane, source.middle))
        return _through(points, nets[_net_owner(arrow)], target, label)

    def _loop_route(self, loop: Loop, nets: dict[Hashable, _Net]) -> Route:
        source, margin, width = (
            self.frames[loop.arrow.source],
            self._margins[loop],
            self.metrics.width(loop.arrow.label),
        )
        if loop.is_direct:
            x = source.x + loop.side * source.width / 2
            points = [(x, source.middle), (margin, source.middle)]
            label = (x + 4 if loop.side > 0 else x - 4 - width, source.middle - 4)
        else:
            x, y = self._port(loop), nets[loop].y
            points = [(x, source.bottom), (x, y), (margin, y)]
            inward = x > source.x and source.width > 2 * width + 100
            label = (x - 5 - width if inward else x + 5, source.bottom + 12)
        return _through(points, nets[loop.arrow.target], self.frames[loop.arrow.target], label)


def _net_owner(arrow: Arrow) -> Hashable:
    """Arrows into one box share a line, and so do those from a fork to its cases."""
    return ("cases", arrow.source) if arrow.source.kind == "fork" else arrow.target


def _through(points: list[Point], net: _Net, target: Frame, label: Point) -> Route:
    x = points[-1][0]
    corners = [] if abs(x - target.x) < 0.01 else [(x, net.y), (target.x, net.y)]
    is_cross = net.reach[0] < target.x < net.reach[1] and target.x in net.above
    return Route([*points, *corners, (target.x, target.y)], label, (target.x, net.y) if is_cross else None)


def _set_tracks(nets: list[_Net], y: float, labelled: bool, has_row_above: bool) -> float:
    """Gives each net that bends a height in its channel, and returns where the channel's lines end."""
    bent = [net for net in nets if net.reach[1] - net.reach[0] > 0.01]
    if not bent:
        return y + (_LABEL_ROOM - 7 if labelled else 4 if has_row_above else -_ARROW_ROOM)
    # A line that comes down must turn off before another goes down from the same place.
    after = {a: [b for b in bent if b is not a and set(b.above) & set(a.below)] for a in bent}
    with suppress(CycleError):
        bent = list(TopologicalSorter(after).static_order())
    first, placed = y + (_LABEL_ROOM if labelled else _TRACK), list[_Net]()
    for net in bent:
        (low, high), net.y = net.reach, first
        for other in placed:
            if other.reach[0] < high + _TRACK and low < other.reach[1] + _TRACK:
                net.y = max(net.y, other.y + _TRACK)
        placed.append(net)
    return max(net.y for net in bent)
