"""The canvas collects the shapes of a plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ..geometry import TOLERANCE, Point, rectangle
from ..scene.shapes import Pen, Picture, Polygon, Polyline, TextLine
from ..styles import INK
from ..text.metrics import FONT_SIZE, LINE_HEIGHT, text_width
from ..text.wrapping import wrap

WIDTH = 480.0
GRID = Pen("#d5dae1", 0.6)
#: These are the colours of Okabe and Ito, which colour-blind people can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")

#: The baseline lies this share of the font size below the middle of a line of text.
_MIDDLE_TO_BASELINE = 0.35
_ROOM_BETWEEN_LABELS = 6
_MOST_ROWS_OF_LABELS = 5


class Canvas(Picture):
    """A canvas is a picture that is filled from the top down. Its `height` is how far it is filled."""

    width = WIDTH

    def paragraph(self, text: str, *, size: float = FONT_SIZE, bold: bool = False, colour: str = INK) -> None:
        for line in wrap(text, WIDTH * FONT_SIZE / size, bold=bold):
            start = Point(0, self.height + size)
            self.shapes.append(TextLine(start, line if bold else "", "" if bold else line, colour, size))
            self.height += LINE_HEIGHT * size / FONT_SIZE

    def words(
        self,
        text: str,
        at: Point,
        side: Literal["left", "middle", "right"] = "middle",
        colour: str = INK,
        size: float = FONT_SIZE,
    ) -> None:
        """Adds a line of text. The point `at` lies half-way up the given side of the text."""
        width = text_width(text) * size / FONT_SIZE
        left = at.x - {"left": 0, "middle": width / 2, "right": width}[side]
        start = Point(left, at.y + _MIDDLE_TO_BASELINE * size)
        self.shapes.append(
            TextLine(start, regular=text, colour=colour, size=size, is_centred=side == "middle")
        )

    def rectangle(self, corner: Point, opposite: Point, fill: str) -> None:
        self.shapes.append(Polygon(rectangle(corner, opposite), fill, Pen(fill, 0.1)))

    def line(self, points: Sequence[Point], pen: Pen) -> None:
        self.shapes.append(Polyline(list(points), pen))

    def labels_in_a_row(self, labels: Sequence[str], middles: Sequence[float], room: float) -> None:
        """Adds labels, wrapped to `room`. If two would touch, a word is lowered, a number left out."""
        wrapped = [wrap(label, room - _ROOM_BETWEEN_LABELS) or [""] for label in labels]
        row_height = max(map(len, wrapped)) * LINE_HEIGHT
        most_rows = _MOST_ROWS_OF_LABELS if any(map(str.isalpha, "".join(labels))) else 1
        #: This says how far to the right each row is taken.
        ends = [-WIDTH] * most_rows
        for middle, lines in sorted(zip(middles, wrapped, strict=True)):
            half = max(map(text_width, lines)) / 2
            row = next((row for row, end in enumerate(ends) if middle - half >= end), None)
            if row is not None:
                for number, line in enumerate(lines):
                    self.words(
                        line, Point(middle, self.height + row * row_height + (number + 0.5) * LINE_HEIGHT)
                    )
                ends[row] = middle + half + _ROOM_BETWEEN_LABELS - TOLERANCE
        self.height += sum(end > -WIDTH for end in ends) * row_height
