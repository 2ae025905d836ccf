"""What a scene is made of: polygons, lines and words, and their colours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from .geometry import Point
from .metrics import FONT_SIZE, Metrics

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
class Words:
    """A line of text: a bold part, then a regular one."""

    #: The left end of its baseline.
    start: Point
    bold: str = ""
    regular: str = ""
    colour: str = INK
    size: float = FONT_SIZE

    def bold_width(self, metrics: Metrics) -> float:
        return metrics.width(self.bold, bold=True) * self.size / FONT_SIZE

    def width(self, metrics: Metrics) -> float:
        regular_width = metrics.width(self.regular) * self.size / FONT_SIZE
        return self.bold_width(metrics) + regular_width


Shape: TypeAlias = Polygon | Polyline | Words
