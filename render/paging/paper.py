"""Sizes of paper, and how large a chart can be printed on one."""

from __future__ import annotations

from typing import NamedTuple

from ..diagram import Diagram
from ..geometry import Size
from ..layout import Layout
from ..layout.fitting import VARIANTS, layouts_of
from ..scene import LEAST_WIDTH, Scene
from ..text.metrics import FONT_SIZE
from .sheets import MARGIN, scale_to_fit

#: Upright.
PAPER_SIZES = {
    "a3": Size(841.89, 1190.55),
    "a4": Size(595.28, 841.89),
    "a5": Size(419.53, 595.28),
    "letter": Size(612.0, 792.0),
}
#: In points.
SMALLEST_PRINT = 8
SMALLEST_SCALE = SMALLEST_PRINT / FONT_SIZE
#: From this scale on, larger print is not worth narrower boxes or turned paper.
COMFORTABLE_SCALE = 0.9


class Fit(NamedTuple):
    scene: Scene
    scale: float

    @property
    def is_readable(self) -> bool:
        return self.scale >= SMALLEST_SCALE


def best_fit(diagram: Diagram, paper: Size, effort: float) -> Fit:
    """A narrower variant is tried only while the chart is too small, and its width may be to blame."""
    widest_readable = (paper.width - 2 * MARGIN) / SMALLEST_SCALE
    fits = []
    for variant in VARIANTS:
        is_too_wide = False
        for layout in layouts_of(diagram, variant, effort):
            fits.append(_fit(layout, paper, widest_readable))
            is_too_wide = is_too_wide or layout.width + Scene.AROUND > widest_readable
            # Where its width does not set the scale, narrower boxes are only taller.
            fills_the_width = (layout.width + Scene.AROUND) * fits[-1].scale > paper.width - 2 * MARGIN - 1
            if fits[-1].scale >= COMFORTABLE_SCALE or not fills_the_width:
                break
        best = max(fits, key=lambda fit: fit.scale)
        if best.is_readable or not is_too_wide:
            break
    return best


def _fit(layout: Layout, paper: Size, widest_readable: float) -> Fit:
    """A wider legend has fewer lines, which may let a tall chart print larger."""
    narrowest = min(LEAST_WIDTH, widest_readable - Scene.AROUND)
    widest = widest_readable - Scene.AROUND - 1
    scenes = [Scene(layout, width) for width in (narrowest - 1, (narrowest + widest) / 2, widest)]
    return max((Fit(scene, scale_to_fit(scene.size, paper)) for scene in scenes), key=lambda fit: fit.scale)
