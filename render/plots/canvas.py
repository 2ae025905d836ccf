"""Collects a plot's shapes from the top down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ..geometry import Point
from ..metrics import FONT_SIZE, LINE_HEIGHT, text_width
from ..shapes import INK, Pen, Polygon, Polyline, Shape, Words
from ..wrapping import wrap

WIDTH = 480.0
GRID = Pen("#d5dae1", 0.6)
#: Okabe and Ito's, which people who mix up colours can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")

#: From the middle of a line of text down to its baseline, as a share of the font size.
_MIDDLE_TO_BASELINE = 0.35
_ROOM_BETWEEN_LABELS = 6


class Canvas:
    """It is what `Sheet` and `svg` call a picture."""

    left = 0.0
    top = 0.0
    width = WIDTH

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        #: All above this is taken.
        self.height = 0.0

    def paragraph(self, text: str, *, size: float = FONT_SIZE, bold: bool = False, colour: str = INK) -> None:
        for line in wrap(text, WIDTH * FONT_SIZE / size, bold=bold):
            start = Point(0, self.height + size)
            self.shapes.append(Words(start, line if bold else "", "" if bold else line, colour, size))
            self.height += LINE_HEIGHT * size / FONT_SIZE

    def words(
        self,
        text: str,
        at: Point,
        side: Literal["left", "middle", "right"] = "middle",
        colour: str = INK,
        size: float = FONT_SIZE,
    ) -> None:
        """`at` is half-way up that side of the text."""
        width = text_width(text) * size / FONT_SIZE
        left = at.x - {"left": 0, "middle": width / 2, "right": width}[side]
        start = Point(left, at.y + _MIDDLE_TO_BASELINE * size)
        self.shapes.append(Words(start, regular=text, colour=colour, size=size, is_centred=side == "middle"))

    def rectangle(self, corner: Point, opposite: Point, fill: str) -> None:
        points = [corner, Point(opposite.x, corner.y), opposite, Point(corner.x, opposite.y)]
        self.shapes.append(Polygon(points, fill, Pen(fill, 0.1)))

    def line(self, points: Sequence[Point], pen: Pen) -> None:
        self.shapes.append(Polyline(list(points), pen))

    def labels_in_a_row(self, labels: Sequence[str], middles: Sequence[float], room: float) -> None:
        """Each is wrapped to `room`. One that would touch the one before is left out."""
        taken_up_to = -WIDTH
        most_lines = 1
        for middle, label in sorted(zip(middles, labels, strict=True)):
            lines = wrap(label, room) or [""]
            half = max(map(text_width, lines)) / 2
            if middle - half >= taken_up_to:
                for number, line in enumerate(lines):
                    self.words(line, Point(middle, self.height + (number + 0.5) * LINE_HEIGHT))
                taken_up_to = middle + half + _ROOM_BETWEEN_LABELS
                most_lines = max(most_lines, len(lines))
        self.height += most_lines * LINE_HEIGHT
