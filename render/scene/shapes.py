"""Holds the shapes that every picture is made of, whether it shows a chart or a plot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from ..diagram import Arrow, Box, PrintedTable
from ..geometry import Point
from ..layout import Junction
from ..styles import FAINT_INK, INK
from ..text.metrics import FONT_SIZE, is_right_to_left, is_set_as_measured, text_width


class Pen(NamedTuple):
    """A pen is the colour, the width and the pattern of a line."""

    colour: str = INK
    width: float = 1.0
    is_dashed: bool = False


#: A chart of changes draws what is gone with this pen.
GONE_PEN = Pen(FAINT_INK, is_dashed=True)


class Polygon(NamedTuple):
    """A polygon is a filled shape with an outline."""

    points: list[Point]
    fill: str
    pen: Pen = Pen()


class Polyline(NamedTuple):
    """A polyline is an open line through some points."""

    points: list[Point]
    pen: Pen = Pen()


class TextLine(NamedTuple):
    """A `TextLine` is one line of text, with a bold part and then a regular one."""

    #: This is the left end of the baseline.
    start: Point
    bold: str = ""
    regular: str = ""
    colour: str = INK
    size: float = FONT_SIZE
    #: If a centred line comes out narrower than measured, its middle stays in place.
    is_centred: bool = False

    @property
    def text(self) -> str:
        return self.bold + self.regular

    @property
    def is_right_to_left(self) -> bool:
        """Returns the direction of the text, in which a number before it has no say."""
        return is_right_to_left(self.regular or self.bold)

    @property
    def is_exact(self) -> bool:
        """Returns whether it is known where each letter will stand."""
        return is_set_as_measured(self.text)

    def centred(self) -> TextLine:
        """Returns the line, moved so that its middle is where its start was."""
        return self._replace(start=Point(self.start.x - self.width() / 2, self.start.y), is_centred=True)

    def bold_width(self) -> float:
        return text_width(self.bold, bold=True) * self.size / FONT_SIZE

    def width(self) -> float:
        return self.bold_width() + text_width(self.regular) * self.size / FONT_SIZE


class SvgFragment(NamedTuple):
    """An `SvgFragment` is markup that Graphviz has drawn, and that is passed on as it is."""

    markup: str


class Group(NamedTuple):
    """A group holds the shapes that show one thing."""

    #: The subject is None for the title and for the legend.
    subject: Box | Arrow | Junction | PrintedTable | None
    shapes: list[Shape]


Shape: TypeAlias = Polygon | Polyline | TextLine | SvgFragment | Group


def ungrouped(shapes: Iterable[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        yield from shape.shapes if isinstance(shape, Group) else [shape]


class Picture:
    """A picture is a display list: shapes within a rectangle, of which the later ones lie on top."""

    left = top = width = height = 0.0
    #: The picture is printed at this scale if its paper has the room.
    largest_scale = 1.0

    def __init__(self, title: str, lang: str, description: str) -> None:
        self.title = title
        self.lang = lang
        #: A screen reader says this of the whole picture.
        self.description = description

    @cached_property
    def shapes(self) -> list[Shape]:
        return []
