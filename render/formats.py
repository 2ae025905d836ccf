"""The output formats, by name and by suffix."""

from __future__ import annotations

from typing import Literal, assert_never, get_args

from trampel.engine.api import Finding, InputError, speaking
from trampel.engine.messages import Joined, Message, alternatives

from .backends.dot import dot
from .backends.mermaid import mermaid
from .backends.painter import Drawing, PainterInput, paint
from .backends.seals import sealed
from .backends.svg import svg
from .diagram import Diagram
from .geometry import Size
from .layout.fitting import free_layout
from .paging.page_breaks import sheets_of, small_print_warnings
from .paging.paper import PAPER_SIZES
from .paging.sheets import PaperSheet, scale_to_fit
from .scene import Scene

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
#: PDF readers take no larger page.
_LARGEST_PAGE = Size(14_000, 14_000)
_MOST_PIXELS_PER_POINT = 2.5
_MOST_PIXELS = 60e6
_MOST_PIXELS_TO_A_SIDE = 32_000


def draw(diagram: Diagram, format: str, page: str | None = None, landscape: bool | None = None) -> Drawing:
    """`format` and `page` come as the user gave them. Errors and warnings are in the diagram's language."""
    with speaking(diagram.lang):
        known_format = _format_named(format)
        paper = paper_named(page or ("a4" if landscape else None), known_format)
        drawing = _draw(diagram, known_format, paper, landscape)
    return Drawing(sealed(drawing.data, known_format), drawing.warnings)


def _format_named(name: str) -> Format:
    for format in _FORMATS:
        if format == name:
            return format
    message = Message("drawing-unknown-format", name=str(name), known=Joined(_FORMATS))
    raise InputError(Finding("bad-value", message))


def paper_named(name: str | None, format: Format) -> Size | None:
    if name is None:
        return None
    if format != "pdf" or name not in PAPER_SIZES:
        message = Message("drawing-page-needs-pdf", sizes=alternatives(PAPER_SIZES))
        raise InputError(Finding("bad-value", message))
    return PAPER_SIZES[name]


def _draw(diagram: Diagram, format: Format, paper: Size | None, landscape: bool | None) -> Drawing:
    match format:
        case "svg":
            return Drawing(svg(Scene(free_layout(diagram))).encode())
        case "dot":
            return Drawing(dot(diagram).encode())
        case "mermaid":
            return Drawing(mermaid(diagram).encode())
        case "png":
            return _png(diagram)
        case "pdf":
            if paper is None:
                return _pdf_in_one_piece(diagram)
            return _pdf_on_paper(diagram, paper, landscape)
        case _:
            assert_never(format)


def _png(diagram: Diagram) -> Drawing:
    sheet = PaperSheet.around(Scene(free_layout(diagram)), scale=1)
    width = sheet.size.width
    height = sheet.size.height
    pixels_per_point = min(
        _MOST_PIXELS_PER_POINT,
        _MOST_PIXELS_TO_A_SIDE / max(width, height),
        (_MOST_PIXELS / width / height) ** 0.5,
    )
    return paint(_document(diagram, [sheet]), pixels_per_point)


def _pdf_in_one_piece(diagram: Diagram) -> Drawing:
    scene = Scene(free_layout(diagram))
    scale = scale_to_fit(scene.size, _LARGEST_PAGE)
    return paint(_document(diagram, [PaperSheet.around(scene, scale)]))


def _pdf_on_paper(diagram: Diagram, paper: Size, landscape: bool | None) -> Drawing:
    sheets = sheets_of(diagram, paper, landscape)
    drawing = paint(_document(diagram, sheets))
    return Drawing(drawing.data, (*drawing.warnings, *small_print_warnings(sheets)))


def _document(diagram: Diagram, sheets: list[PaperSheet[Scene]]) -> PainterInput:
    return PainterInput(
        "sheets", diagram.title, diagram.lang, {"sheets": [sheet.as_data() for sheet in sheets]}
    )
