"""The output formats, by name and by suffix."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, assert_never, get_args

from trampel.engine.api import Finding, InputError, speaking
from trampel.engine.messages import Joined, Message, alternatives

from .diagram import Diagram
from .dot import dot
from .geometry import Size
from .mermaid import mermaid
from .metrics import Metrics
from .pages import pages_of
from .paint import Painter
from .scene import scene_of
from .svg import svg

Format = Literal["svg", "pdf", "png", "dot", "mermaid"]
_FORMATS: tuple[Format, ...] = get_args(Format)

SUFFIXES: dict[str, Format] = {
    ".svg": "svg",
    ".pdf": "pdf",
    ".png": "png",
    ".dot": "dot",
    ".gv": "dot",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}
_PAPER_SIZES = {"a4": Size(595.28, 841.89), "letter": Size(612.0, 792.0)}
#: In points.
_SMALLEST_PRINT = 8


@dataclass(frozen=True)
class Drawing:
    data: bytes
    warnings: tuple[Finding, ...] = ()


def draw(diagram: Diagram, format: str, page: str | None = None) -> Drawing:
    """`format` and `page` come as the user gave them. Errors and warnings are in the diagram's language."""
    with speaking(diagram.lang):
        known_format = _format_named(format)
        paper = _paper_named(page, known_format)
        return _draw(diagram, known_format, paper)


def _format_named(name: str) -> Format:
    for format in _FORMATS:
        if format == name:
            return format
    message = Message("drawing-unknown-format", name=str(name), known=Joined(_FORMATS))
    raise InputError(Finding("bad-value", message))


def _paper_named(name: str | None, format: Format) -> Size | None:
    if name is None:
        return None
    if format != "pdf" or name not in _PAPER_SIZES:
        message = Message("drawing-page-needs-pdf", sizes=alternatives(_PAPER_SIZES))
        raise InputError(Finding("bad-value", message))
    return _PAPER_SIZES[name]


def _draw(diagram: Diagram, format: Format, paper: Size | None) -> Drawing:
    match format:
        case "svg":
            return Drawing(svg(scene_of(diagram, Metrics())).encode())
        case "dot":
            return Drawing(dot(diagram).encode())
        case "mermaid":
            return Drawing(mermaid(diagram).encode())
        case "png":
            return _png(diagram)
        case "pdf":
            if paper is None:
                return _pdf_in_one_piece(diagram)
            return _pdf_on_paper(diagram, paper)
        case _:
            assert_never(format)


def _png(diagram: Diagram) -> Drawing:
    painter = Painter()
    scene = scene_of(diagram, painter.metrics())
    return Drawing(painter.png(scene))


def _pdf_in_one_piece(diagram: Diagram) -> Drawing:
    painter = Painter()
    scene = scene_of(diagram, painter.metrics())
    return Drawing(painter.pdf([scene], paper=None).data)


def _pdf_on_paper(diagram: Diagram, paper: Size) -> Drawing:
    painter = Painter()
    metrics = painter.metrics()
    scenes = [scene_of(page, metrics) for page in pages_of(diagram)]
    pdf = painter.pdf(scenes, paper)
    if round(pdf.font_size, 1) >= _SMALLEST_PRINT:
        return Drawing(pdf.data)
    return Drawing(pdf.data, warnings=(_small_print_warning(diagram, pdf.font_size),))


def _small_print_warning(diagram: Diagram, font_size: float) -> Finding:
    # Each language puts its own decimal mark between the two.
    whole, tenths = f"{font_size:.1f}".split(".")
    message = Message(
        "drawing-small-print", title=diagram.title, whole=whole, tenths=tenths, least=_SMALLEST_PRINT
    )
    return Finding("small-print", message).in_language(diagram.lang)
