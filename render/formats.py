"""The output formats, by name and by suffix."""

from __future__ import annotations

from dataclasses import dataclass

from trampel.engine.api import Finding, InputError

from .diagram import Diagram
from .exports import dot, mermaid
from .metrics import SIZE, Metrics
from .pages import pages
from .paint import PAGES, Painter
from .scene import scene_of
from .svg import svg

SUFFIXES = {
    ".svg": "svg",
    ".pdf": "pdf",
    ".png": "png",
    ".dot": "dot",
    ".gv": "dot",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}
_SMALLEST_PRINT = 8.0


@dataclass(frozen=True)
class Drawing:
    data: bytes
    warnings: tuple[Finding, ...] = ()


def draw(diagram: Diagram, format: str, page: str | None = None) -> Drawing:
    if format not in SUFFIXES.values():
        raise InputError(
            Finding("bad-value", f"there is no format '{format}'; choose from svg, pdf, png, dot, mermaid")
        )
    if page is not None and (format != "pdf" or page not in PAGES):
        raise InputError(
            Finding("bad-value", f"a page size ({' or '.join(PAGES)}) goes with PDF; name a .pdf file")
        )
    if format == "svg":
        return Drawing(svg(scene_of(diagram, Metrics())).encode())
    if format in ("dot", "mermaid"):
        return Drawing((dot if format == "dot" else mermaid)(diagram).encode())
    painter = Painter()
    metrics = painter.metrics()
    if format == "png":
        return Drawing(painter.png(scene_of(diagram, metrics)))
    data, scale = painter.pdf(
        [scene_of(part, metrics) for part in (pages(diagram) if page else [diagram])], page
    )
    if not page or round(scale * SIZE, 1) >= _SMALLEST_PRINT:
        return Drawing(data)
    message = (
        f"'{diagram.title}' prints at {scale * SIZE:.1f} pt, below {_SMALLEST_PRINT:.0f} pt; "
        "add `turn_over: true` to a box where a new page should begin, or shorten the texts"
    )
    return Drawing(data, (Finding("small-print", message),))
