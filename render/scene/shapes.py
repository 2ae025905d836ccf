"""What a scene is made of: polygons, lines and words, and their colours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, TypeAlias

from ..geometry import Point
from ..text.metrics import FONT_SIZE, foreign_characters, is_right_to_left, text_width

INK = "#1c2430"
FAINT_INK = "#4d5866"
PAPER = "#ffffff"
#: For the path of a run.
HIGHLIGHT = "#c2330f"


@dataclass(frozen=True)
class Pen:
    colour: str = INK
    width: float = 1.0


@dataclass(frozen=True)
class Polygon:
    points: list[Point]
    fill: str
    pen: Pen = Pen()


@dataclass(frozen=True)
class Polyline:
    points: list[Point]
    pen: Pen = Pen()


@dataclass(frozen=True)
class TextLine:
    """A line of text: a bold part, then a regular one."""

    #: The left end of its baseline.
    start: Point
    bold: str = ""
    regular: str = ""
    colour: str = INK
    size: float = FONT_SIZE
    #: If it comes out narrower than measured, its middle stays in place, and not its left end.
    is_centred: bool = False

    @property
    def text(self) -> str:
        return self.bold + self.regular

    @property
    def is_right_to_left(self) -> bool:
        """A number before the text has no say in it."""
        return is_right_to_left(self.regular or self.bold)

    @property
    def is_exact(self) -> bool:
        """Whether it is known where each letter will stand."""
        return not foreign_characters(self.text) and not any(map(is_right_to_left, self.text))

    def bold_width(self) -> float:
        return text_width(self.bold, bold=True) * self.size / FONT_SIZE

    def width(self) -> float:
        regular_width = text_width(self.regular) * self.size / FONT_SIZE
        return self.bold_width() + regular_width


Shape: TypeAlias = Polygon | Polyline | TextLine


class Picture(Protocol):
    """Shapes within a rectangle."""

    @property
    def left(self) -> float: ...

    @property
    def top(self) -> float: ...

    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    @property
    def shapes(self) -> list[Shape]: ...
