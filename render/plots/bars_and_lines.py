"""Draws bar charts, histograms and line charts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from ..geometry import Point
from ..scene.shapes import Pen, Polygon
from ..styles import FAINT_INK
from ..text.metrics import LINE_HEIGHT, text_width, widest
from ..text.wrapping import wrap
from .canvas import COLOURS, GRID, WIDTH, Canvas
from .panels import BarChart, Curve, Histogram, LineChart
from .scales import Scale

_HEIGHT = 170
_GAP = 6
_WIDEST_BAR_LABEL = 190
_BAR_HEIGHT = 10
_NARROWEST_LABEL = 60
_KEY_WIDTH = 18
_MARK_RADIUS = 3
#: With more points than this, their marks would hide the line.
_MOST_MARKS = 40
#: Each curve's mark has its own number of corners and turn, so that a print in grey tells them apart.
_MARKS = ((12, 0), (4, 0.5), (3, 0.25), (4, 0), (3, 0.75), (5, 0.75))


def draw_bar_chart(canvas: Canvas, panel: BarChart) -> None:
    left = min(widest(bar.label for bar in panel.bars), _WIDEST_BAR_LABEL) + _GAP
    room = WIDTH - left - widest(bar.text for bar in panel.bars) - _GAP
    for bar in panel.bars:
        lines = wrap(bar.label, _WIDEST_BAR_LABEL) or [""]
        for number, line in enumerate(lines):
            canvas.words(line, Point(left - _GAP, canvas.height + (number + 0.5) * LINE_HEIGHT), "right")
        middle = canvas.height + len(lines) * LINE_HEIGHT / 2
        end = left + bar.length * room
        canvas.rectangle(
            Point(left, middle - _BAR_HEIGHT / 2), Point(end, middle + _BAR_HEIGHT / 2), COLOURS[0]
        )
        canvas.words(bar.text, Point(end + _GAP, middle), "left")
        canvas.height += len(lines) * LINE_HEIGHT + _GAP / 2


def draw_histogram(canvas: Canvas, panel: Histogram) -> None:
    """Draws the columns on a scale of their own, as they would be flat on the scale of the line."""
    _draw_key(canvas, [panel.columns, panel.line], columns_first=True)
    of_line = _Axes(canvas, panel.scale, panel.scale.ticks([1.0]))
    steps = len(of_line.ticks) - 1
    tallest = max(value or 0 for value in panel.columns.values)
    step = next(tick for tick in _round_steps() if tick * steps >= tallest)
    frame = _Axes(canvas, panel.scale, [number * step for number in range(steps + 1)])
    frame.right = of_line.right = WIDTH - of_line.left
    frame.draw_grid(COLOURS[0])
    for tick in of_line.ticks:
        canvas.words(panel.scale.label(tick), Point(frame.right + _GAP, of_line.y(tick)), "left", COLOURS[1])
    room = (frame.right - frame.left) / len(panel.labels)
    middles = [frame.left + (number + 0.5) * room for number in range(len(panel.labels))]
    half = min(0.4 * room, 20)
    for middle, value in zip(middles, panel.columns.values, strict=True):
        canvas.rectangle(
            Point(middle - half, frame.y(0)), Point(middle + half, frame.y(value or 0)), COLOURS[0]
        )
    of_line.draw_curve(middles, panel.line, 1)
    canvas.height += _HEIGHT + _GAP
    canvas.labels_in_a_row(panel.labels, middles, max(room, _NARROWEST_LABEL))


def _round_steps() -> Iterable[float]:
    return (factor * 10.0**power for power in range(-6, 1) for factor in (1, 2, 5))


def draw_line_chart(canvas: Canvas, panel: LineChart) -> None:
    if len(panel.curves) > 1 or panel.curves[0].label != panel.heading:
        _draw_key(canvas, panel.curves)
    values = [value for curve in panel.curves for value in curve.values]
    frame = _Axes(canvas, panel.scale, panel.scale.ticks(values))
    frame.draw_grid(FAINT_INK)
    room = max((frame.right - frame.left) / len(panel.labels), _NARROWEST_LABEL)
    first = frame.left + room / 2
    least = min(panel.places)
    stretch = (frame.right - frame.left - room) / ((max(panel.places) - least) or 1)
    middles = [first + (place - least) * stretch for place in panel.places]
    for number, curve in enumerate(panel.curves):
        frame.draw_curve(middles, curve, number)
    canvas.height += _HEIGHT + _GAP
    canvas.labels_in_a_row(panel.labels, middles, room)
    canvas.labels_in_a_row([panel.axis], [(frame.left + frame.right) / 2], frame.right - frame.left)


def _draw_key(canvas: Canvas, curves: Sequence[Curve], *, columns_first: bool = False) -> None:
    left = 0.0
    for number, curve in enumerate(curves):
        lines = wrap(curve.label, WIDTH - _KEY_WIDTH - _GAP) or [""]
        if left and left + _KEY_WIDTH + _GAP + text_width(curve.label) > WIDTH:
            left = 0
            canvas.height += LINE_HEIGHT
        middle = canvas.height + LINE_HEIGHT / 2
        if columns_first and not number:
            canvas.rectangle(
                Point(left + 4, middle - 4), Point(left + _KEY_WIDTH - 4, middle + 4), COLOURS[0]
            )
        else:
            canvas.line([Point(left, middle), Point(left + _KEY_WIDTH, middle)], Pen(COLOURS[number], 1.6))
            _draw_mark(canvas, Point(left + _KEY_WIDTH / 2, middle), number)
        for row, line in enumerate(lines):
            canvas.words(line, Point(left + _KEY_WIDTH + _GAP, middle + row * LINE_HEIGHT), "left")
        canvas.height += (len(lines) - 1) * LINE_HEIGHT
        left += _KEY_WIDTH + text_width(curve.label) + 4 * _GAP
    canvas.height += LINE_HEIGHT + 2 * _GAP


def _draw_mark(canvas: Canvas, middle: Point, number: int) -> None:
    corners, turn = _MARKS[number]
    angles = [2 * math.pi * (corner + turn) / corners for corner in range(corners)]
    points = [
        Point(middle.x + _MARK_RADIUS * math.cos(angle), middle.y + _MARK_RADIUS * math.sin(angle))
        for angle in angles
    ]
    canvas.shapes.append(Polygon(points, COLOURS[number], Pen(COLOURS[number], 0.5)))


class _Axes:
    """An `_Axes` is the plotting area below all that is on the canvas so far, with a scale on its left."""

    def __init__(self, canvas: Canvas, scale: Scale, ticks: list[float]) -> None:
        self._canvas = canvas
        self._scale = scale
        self._top = canvas.height
        self.ticks = ticks
        self.left = widest(map(scale.label, ticks)) + _GAP
        self.right = WIDTH

    def y(self, value: float) -> float:
        return self._top + _HEIGHT * (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0])

    def draw_grid(self, colour: str) -> None:
        for tick in self.ticks:
            height = self.y(tick)
            self._canvas.line([Point(self.left, height), Point(self.right, height)], GRID)
            self._canvas.words(self._scale.label(tick), Point(self.left - _GAP, height), "right", colour)

    def draw_curve(self, middles: Sequence[float], curve: Curve, number: int) -> None:
        pairs = sorted(zip(middles, curve.values, strict=True), key=lambda pair: pair[0])
        for _, stretch in groupby(pairs, key=lambda pair: pair[1] is None):
            points = [Point(middle, self.y(value)) for middle, value in stretch if value is not None]
            if len(points) > 1:
                self._canvas.line(points, Pen(COLOURS[number], 1.6))
            if len(middles) <= _MOST_MARKS or len(points) == 1:
                for point in points:
                    _draw_mark(self._canvas, point, number)
