"""Knows the sizes of paper, and finds how large a diagram can be printed on one sheet."""

from __future__ import annotations

from typing import NamedTuple

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import Message, alternatives

from ..diagram import Diagram
from ..geometry import Size
from ..layout import Layout
from ..layout.fitting import VARIANTS, layouts_of
from ..scene import LEAST_WIDTH, Scene
from ..scene.shapes import Picture
from ..text.metrics import FONT_SIZE

#: These are the sizes of upright paper.
PAPER_SIZES = {
    "a3": Size(841.89, 1190.55),
    "a4": Size(595.28, 841.89),
    "a5": Size(419.53, 595.28),
    "letter": Size(612.0, 792.0),
}
MARGIN = 24.0
#: No text should be printed smaller than this many points.
SMALLEST_PRINT = 8
SMALLEST_SCALE = SMALLEST_PRINT / FONT_SIZE
#: From this scale on, larger print is not worth narrower boxes or turned paper.
COMFORTABLE_SCALE = 0.9


class PaperSheet(NamedTuple):
    """A `PaperSheet` is one printed page: a scene, the size of its paper, and the scale that it prints at."""

    scene: Scene
    paper: Size
    scale: float

    @property
    def font_size(self) -> float:
        return FONT_SIZE * self.scale

    @property
    def is_readable(self) -> bool:
        return self.scale >= SMALLEST_SCALE


def paper_named(name: str, format: str = "pdf") -> Size:
    if format != "pdf" or name not in PAPER_SIZES:
        message = Message("drawing-page-needs-pdf", sizes=alternatives(PAPER_SIZES))
        raise InputError(Finding("bad-value", message))
    return PAPER_SIZES[name]


def scale_to_fit(picture: Picture, paper: Size) -> float:
    return min(
        picture.largest_scale,
        (paper.width - 2 * MARGIN) / picture.width,
        (paper.height - 2 * MARGIN) / picture.height,
    )


def best_fit(diagram: Diagram, paper: Size, effort: float) -> PaperSheet:
    """Returns the layout that prints largest. Narrower variants are tried only while width is to blame."""
    widest_readable = (paper.width - 2 * MARGIN) / SMALLEST_SCALE
    fits = []
    for variant in VARIANTS:
        is_too_wide = False
        for layout in layouts_of(diagram, variant, effort):
            fits.append(_fit(layout, paper, widest_readable))
            is_too_wide = is_too_wide or layout.width + Scene.MARGINS > widest_readable
            # Where its width does not set the scale, narrower boxes are only taller.
            fills_the_width = (layout.width + Scene.MARGINS) * fits[-1].scale > paper.width - 2 * MARGIN - 1
            if fits[-1].scale >= COMFORTABLE_SCALE or not fills_the_width:
                break
        best = max(fits, key=lambda fit: fit.scale)
        if best.is_readable or not is_too_wide:
            break
    return best


def _fit(layout: Layout, paper: Size, widest_readable: float) -> PaperSheet:
    """Returns the scene that prints largest. A wider legend has fewer lines, which may help a tall chart."""
    narrowest = min(LEAST_WIDTH, widest_readable - Scene.MARGINS)
    widest = widest_readable - Scene.MARGINS - 1
    scenes = [Scene(layout, width) for width in (narrowest - 1, (narrowest + widest) / 2, widest)]
    fits = [PaperSheet(scene, paper, scale_to_fit(scene, paper)) for scene in scenes]
    return max(fits, key=lambda fit: fit.scale)


def small_print_warnings(sheets: list[PaperSheet]) -> list[Finding]:
    sheet = min(sheets, key=lambda sheet: sheet.scale)
    if round(sheet.font_size, 1) >= SMALLEST_PRINT:
        return []
    diagram = sheet.scene.diagram
    # Each language puts its own decimal mark between the two.
    whole, tenths = f"{sheet.font_size:.1f}".split(".")
    message = Message(
        "drawing-small-print", title=diagram.title, whole=whole, tenths=tenths, least=SMALLEST_PRINT
    )
    return [Finding("small-print", message).in_language(diagram.lang)]
