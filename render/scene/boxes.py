"""Makes the shapes of boxes. Each kind has its own outline, so a chart needs no colour."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from ..diagram import Box, BoxKind
from ..geometry import Frame, Point, rectangle, rounded_rectangle
from ..layout.box_sizes import BLOCK_GAP, MeasuredBox
from ..styles import BOX_STYLES, FAINT_INK, HIGHLIGHT, INK, PAPER, style_of
from ..text.metrics import FONT_SIZE, LINE_HEIGHT, text_width
from .shapes import GONE_PEN, Pen, Polygon, Polyline, Shape, TextLine

#: The baseline lies this far below the top of a line of text.
_ASCENT = 0.78 * LINE_HEIGHT


def box_shapes(box: Box, measured: MeasuredBox, frame: Frame) -> list[Shape]:
    if box.is_cell:
        shapes = _cell(box, frame)
    else:
        shapes = outline(box.kind, frame, visited=box.visited, is_gone=box.is_gone)
    shapes += _text_lines(box, measured, frame)
    if box.has_tag:
        shapes += _tag(" ".join(box.marks), frame)
    return shapes


def outline(kind: BoxKind, frame: Frame, *, visited: bool = False, is_gone: bool = False) -> list[Shape]:
    fill = BOX_STYLES[kind].fill
    pen = Pen(HIGHLIGHT, width=2.6) if visited else Pen(width=2.0 if kind == "end" else 1.0)
    if is_gone:
        fill, pen = PAPER, GONE_PEN
    corners = _corners(frame)
    match kind:
        case "question" | "choice" | "case":
            return [Polygon(_hexagon(frame), fill, pen)]
        case "action" | "key":
            return [Polygon(corners, fill, pen)]
        case "call":
            return [Polygon(corners, fill, pen), *_side_bars(frame, Pen(pen.colour))]
        case "fork" if frame.height < LINE_HEIGHT:
            return [Polygon(corners, pen.colour, pen)]
        case "end" | "fork":
            return [Polygon(_capsule(frame), fill, pen)]
        case "connector":
            return [Polygon(_pentagon(frame), fill, pen)]
        case "label":
            return []
        case _:
            assert_never(kind)


def _cell(box: Box, frame: Frame) -> list[Shape]:
    """Returns a cell of a key, whose outline shows only if it has something to say."""
    if box.is_gone:
        return [Polygon(_corners(frame), PAPER, GONE_PEN)]
    fill = style_of(box).fill
    return [Polygon(_corners(frame), fill, Pen(HIGHLIGHT, width=2) if box.visited else Pen(fill, width=0.5))]


def _corners(frame: Frame) -> list[Point]:
    return rectangle(Point(frame.left, frame.top), Point(frame.right, frame.bottom))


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
    return rounded_rectangle(Point(frame.left, frame.top), Point(frame.right, frame.bottom), radius)


def _side_bars(frame: Frame, pen: Pen) -> list[Polyline]:
    inset = 5
    places = (frame.left + inset, frame.right - inset)
    return [Polyline([Point(x, frame.top), Point(x, frame.bottom)], pen) for x in places]


def _text_lines(box: Box, measured: MeasuredBox, frame: Frame) -> Iterator[TextLine]:
    # A cell may be higher than its text needs.
    top = frame.top + (frame.height - measured.height) / 2 + style_of(box).top_padding
    for block in measured.blocks:
        for line in block:
            x = frame.centre_x
            if line.indent is not None:
                x += line.indent - measured.text_width / 2
            start = Point(x, top + _ASCENT * line.scale)
            colour = FAINT_INK if line.is_faint else INK
            text = TextLine(start, line.bold, line.regular, colour, FONT_SIZE * line.scale)
            yield text.centred() if line.indent is None else text
            top += LINE_HEIGHT * line.scale
        top += BLOCK_GAP


def _tag(text: str, frame: Frame) -> list[Shape]:
    """Returns the tag for a box's marks: white on black, astride the top edge near its right end."""
    padding = 3
    right = frame.right - 9
    left = right - text_width(text, bold=True) - 2 * padding
    plate = rounded_rectangle(Point(left, frame.top - 7), Point(right, frame.top + 5), radius=3)
    start = Point(left + padding, frame.top + 2.6)
    return [Polygon(plate, INK), TextLine(start, bold=text, colour=PAPER)]
