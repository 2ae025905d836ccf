"""A scene on a sheet of paper, and the same as data for the painter."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from ..backends.svg import outlines_svg
from ..geometry import Size
from ..scene.shapes import Picture, TextLine
from ..text.metrics import FONT_SIZE

MARGIN = 24.0
LARGEST_SCALE = 1.15

Shown = TypeVar("Shown", bound=Picture)


@dataclass(frozen=True)
class PaperSheet(Generic[Shown]):
    """The scene stands centred from left to right, just below the top margin."""

    scene: Shown
    size: Size
    scale: float

    @classmethod
    def around(cls, scene: Shown, scale: float) -> PaperSheet[Shown]:
        return cls(scene, Size(scene.width * scale + 2 * MARGIN, scene.height * scale + 2 * MARGIN), scale)

    @property
    def font_size(self) -> float:
        return FONT_SIZE * self.scale

    @property
    def words(self) -> list[TextLine]:
        return [shape for shape in self.scene.shapes if isinstance(shape, TextLine)]

    def as_data(self) -> dict[str, object]:
        """As `typst/scene.typ` reads it. Lengths are in points on the paper."""
        width = self.scene.width * self.scale
        return {
            "width": self.size.width,
            "height": self.size.height,
            "left": (self.size.width - width) / 2,
            "top": MARGIN,
            "scene": {
                "width": width,
                "height": self.scene.height * self.scale,
                "outlines": outlines_svg(self.scene),
                "words": [self._words_as_data(words) for words in self.words],
            },
        }

    def _words_as_data(self, words: TextLine) -> dict[str, object]:
        return {
            "x": (words.start.x - self.scene.left) * self.scale,
            "y": (words.start.y - self.scene.top) * self.scale,
            "width": words.width() * self.scale,
            "size": words.size * self.scale,
            "bold": words.bold,
            "regular": words.regular,
            "colour": words.colour,
            "exact": words.is_exact,
            "centred": words.is_centred,
            "right_to_left": words.is_right_to_left,
        }


def scale_to_fit(size: Size, paper: Size) -> float:
    return min(
        LARGEST_SCALE,
        (paper.width - 2 * MARGIN) / size.width,
        (paper.height - 2 * MARGIN) / size.height,
    )
