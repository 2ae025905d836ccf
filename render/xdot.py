"""Writes a scene in xdot, the drawing language of Graphviz, which then has nothing left to lay out.

The operations used are `S` style, `c` pen colour, `C` fill colour, `F` font, `P` filled polygon, `L` line
and `T` text.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import assert_never

from .geometry import Point, Size
from .scene import Scene
from .shapes import PAPER, Pen, Polygon, Polyline, Shape, Words

FONT = "Liberation Sans,Arial,Helvetica,Sans"


@dataclass(frozen=True)
class Sheet:
    """A scene on paper: scaled, centred from left to right, and just below the top margin."""

    scene: Scene
    size: Size
    scale: float
    margin: float

    def source(self) -> str:
        """A graph of nothing but its corners, with the scene as its background."""
        shapes = [shape for group in self.scene.groups for shape in group.shapes]
        # Graphviz reads a string only up to some length, but joins any number of them.
        background = " +\n".join(f'"{self._operations(shape)} "' for shape in shapes)
        far_corner = f"{self.size.width:.0f},{self.size.height:.0f}"
        return (
            f'graph {{ graph [dpi=72, pad=0, margin=0, notranslate=true, bgcolor="{PAPER}"]\n'
            f"graph [_background={background}]\n"
            f'node [shape=point, style=invis, width=0, height=0] a [pos="0,0"] b [pos="{far_corner}"] }}'
        )

    def _operations(self, shape: Shape) -> str:
        match shape:
            case Polygon():
                return f"{self._pen(shape.pen)} C {_string(shape.fill)} P {self._points(shape.points)}"
            case Polyline():
                return f"{self._pen(shape.pen)} L {self._points(shape.points)}"
            case Words():
                return self._words(shape)
            case _:
                assert_never(shape)

    def _pen(self, pen: Pen) -> str:
        style = f"setlinewidth({pen.width * self.scale:.2f})"
        return f"S {_string(style)} c {_string(pen.colour)}"

    def _words(self, words: Words) -> str:
        operations = []
        if words.bold:
            operations.append(self._font(words, f"{FONT} Bold"))
            operations.append(self._text(words.bold, words.start))
        if words.regular:
            after_bold = Point(words.start.x + words.bold_width(self.scene.metrics), words.start.y)
            operations.append(self._font(words, FONT))
            operations.append(self._text(words.regular, after_bold))
        return " ".join(operations)

    def _font(self, words: Words, name: str) -> str:
        return f"c {_string(words.colour)} F {words.size * self.scale:.2f} {_string(name)}"

    def _text(self, text: str, start: Point) -> str:
        # -1 sets it flush left, and 0 leaves its width to Graphviz.
        return f"T {self._point(start)} -1 0 {_string(text)}"

    def _points(self, points: list[Point]) -> str:
        coordinates = " ".join(self._point(point) for point in points)
        return f"{len(points)} {coordinates}"

    def _point(self, point: Point) -> str:
        """In Graphviz, `y` grows upward."""
        from_centre = point.x - self.scene.left - self.scene.width / 2
        from_top = point.y - self.scene.top
        x = from_centre * self.scale + self.size.width / 2
        y = self.size.height - self.margin - from_top * self.scale
        return f"{x:.2f} {y:.2f}"


def _string(text: str) -> str:
    """Its length in bytes, a dash and the text."""
    # DOT cannot spell a backslash before a quote, so an invisible joiner goes between them.
    text = text.replace('\\"', '\\\u2060"')
    escaped = text.replace('"', '\\"')
    return f"{len(text.encode())} -{escaped}"
