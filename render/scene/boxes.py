"""How a box looks. Each kind has an outline of its own, so that a chart can be read without colour."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from ..diagram import Box, BoxKind
from ..geometry import Frame, Point, rounded_rectangle
from ..layout.box_sizes import NOTE_GAP, MeasuredBox
from ..text.metrics import LINE_HEIGHT, text_width
from .shapes import FAINT_INK, HIGHLIGHT, INK, PAPER, Pen, Polygon, Polyline, Shape, TextLine

#: From the top of a line of text down to its baseline.
_ASCENT = 0.78 * LINE_HEIGHT


def box_shapes(box: Box, measured: MeasuredBox, frame: Frame) -> list[Shape]:
    shapes = outline(box.kind, frame, visited=box.visited)
    for words in _words(box, measured, frame):
        left = frame.centre_x - words.width() / 2
        shapes.append(replace(words, start=Point(left, words.start.y), is_centred=True))
    if box.has_tag:
        shapes += _tag(" ".join(box.marks), frame)
    return shapes


def fill_of(kind: BoxKind) -> str:
    match kind:
        case "question" | "choice" | "case":
            return "#e6eefb"
        case "action" | "call":
            return "#fff6dc"
        case "end":
            return "#e4e6e9"
        case "label" | "fork" | "connector":
            return PAPER
        case _:
            assert_never(kind)


def outline(kind: BoxKind, frame: Frame, *, visited: bool = False) -> list[Shape]:
    fill = fill_of(kind)
    pen = _pen(kind, visited)
    match kind:
        case "question" | "choice" | "case":
            return [Polygon(_hexagon(frame), fill, pen)]
        case "action":
            return [Polygon(_rectangle(frame), fill, pen)]
        case "call":
            return [Polygon(_rectangle(frame), fill, pen), *_side_bars(frame, Pen(pen.colour))]
        case "fork" if frame.height < LINE_HEIGHT:
            return [Polygon(_rectangle(frame), pen.colour, pen)]
        case "end" | "fork":
            return [Polygon(_capsule(frame), fill, pen)]
        case "connector":
            return [Polygon(_pentagon(frame), fill, pen)]
        case "label":
            return []
        case _:
            assert_never(kind)


def _pen(kind: BoxKind, visited: bool) -> Pen:
    if visited:
        return Pen(HIGHLIGHT, width=2.6)
    if kind == "end":
        return Pen(width=2.0)
    return Pen()


def _rectangle(frame: Frame) -> list[Point]:
    return [
        Point(frame.left, frame.top),
        Point(frame.right, frame.top),
        Point(frame.right, frame.bottom),
        Point(frame.left, frame.bottom),
    ]


def _hexagon(frame: Frame) -> list[Point]:
    slant = min(9, frame.width / 5)
    return [
        Point(frame.left + slant, frame.top),
        Point(frame.right - slant, frame.top),
        Point(frame.right, frame.centre_y),
        Point(frame.right - slant, frame.bottom),
        Point(frame.left + slant, frame.bottom),
        Point(frame.left, frame.centre_y),
    ]


def _pentagon(frame: Frame) -> list[Point]:
    shoulder = frame.bottom - 4
    return [
        Point(frame.left, frame.top),
        Point(frame.right, frame.top),
        Point(frame.right, shoulder),
        Point(frame.centre_x, frame.bottom),
        Point(frame.left, shoulder),
    ]


def _capsule(frame: Frame) -> list[Point]:
    radius = min(frame.height / 2, 12)
    return rounded_rectangle(
        left=frame.left, top=frame.top, right=frame.right, bottom=frame.bottom, radius=radius
    )


def _side_bars(frame: Frame, pen: Pen) -> list[Polyline]:
    inset = 5
    places = (frame.left + inset, frame.right - inset)
    return [Polyline([Point(x, frame.top), Point(x, frame.bottom)], pen) for x in places]


def _words(box: Box, measured: MeasuredBox, frame: Frame) -> list[TextLine]:
    """Its lines and notes at their heights, not yet centred."""
    first_baseline = frame.top + _room_above_text(box.kind) + _ASCENT
    words = []
    for index, line in enumerate(measured.lines):
        start = Point(frame.left, first_baseline + index * LINE_HEIGHT)
        bold_length = _bold_length(box, line, is_first=index == 0)
        words.append(TextLine(start, bold=line[:bold_length], regular=line[bold_length:]))
    for index, note in enumerate(measured.notes, start=len(measured.lines)):
        baseline = first_baseline + index * LINE_HEIGHT
        if measured.lines:
            baseline += NOTE_GAP
        words.append(TextLine(Point(frame.left, baseline), regular=note, colour=FAINT_INK))
    return words


def _room_above_text(kind: BoxKind) -> float:
    match kind:
        case "label":
            return 1.5
        case "connector":
            return 4
        case "question" | "choice" | "case" | "fork" | "action" | "call" | "end":
            return 5.7
        case _:
            assert_never(kind)


def _bold_length(box: Box, line: str, *, is_first: bool) -> int:
    """An end is bold throughout, and of other boxes the number."""
    if box.kind == "end":
        return len(line)
    if is_first:
        return len(box.prefix)
    return 0


def _tag(text: str, frame: Frame) -> list[Shape]:
    """White on black, astride the top edge near its right end."""
    padding = 3
    right = frame.right - 9
    left = right - text_width(text, bold=True) - 2 * padding
    plate = rounded_rectangle(left=left, top=frame.top - 7, right=right, bottom=frame.top + 5, radius=3)
    start = Point(left + padding, frame.top + 2.6)
    return [Polygon(plate, INK), TextLine(start, bold=text, colour=PAPER)]
