"""Lists the output formats, and draws a diagram in one of them.

To add a format, write its function in `backends/` and give it an entry in `FORMATS`. The choices of
`--format`, the suffixes that `-o` knows, the seal and `--layout dot` all follow from that entry.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from trampel.engine.api import Finding, InputError, speaking
from trampel.engine.api.changes import ChangeGroup
from trampel.engine.messages import Joined, Message, alternatives

from .backends import Drawing
from .backends.change_sheet import change_sheet
from .backends.dot import dot
from .backends.dot_layout import laid_out_by_dot
from .backends.mermaid import mermaid
from .backends.painter import paged_pdf, pdf, png
from .backends.seals import PDF_COMMENT, PNG_COMMENT, XML_COMMENT, Seal, comment_line
from .backends.svg import svg
from .diagram import Diagram
from .layout.fitting import free_layout
from .paging.page_breaks import sheets_of
from .paging.paper import paper_named
from .scene import Scene
from .scene.change_poster import ChangePoster
from .scene.shapes import Picture


@dataclass(frozen=True)
class OutputFormat:
    """An output format is written either from a picture, which is laid out, or from a diagram."""

    #: The first suffix is given to files that the user has not named.
    suffixes: tuple[str, ...]
    seal: Seal
    from_picture: Callable[[Picture], Drawing] | None = None
    from_diagram: Callable[[Diagram], Drawing] | None = None


FORMATS = {
    "svg": OutputFormat((".svg",), XML_COMMENT, from_picture=svg),
    "pdf": OutputFormat((".pdf",), PDF_COMMENT, from_picture=pdf),
    "png": OutputFormat((".png",), PNG_COMMENT, from_picture=png),
    "dot": OutputFormat((".dot", ".gv"), comment_line(b"// "), from_diagram=dot),
    "mermaid": OutputFormat((".mmd", ".mermaid"), comment_line(b"%% "), from_diagram=mermaid),
    # The interview is more than a chart, so `app/` writes it.
    "html": OutputFormat((".html", ".htm"), XML_COMMENT),
}
PICTURE_FORMATS = [name for name, entry in FORMATS.items() if entry.from_picture]
#: These formats show one chart, so `draw` can write them.
CHART_FORMATS = [name for name, entry in FORMATS.items() if entry.from_picture or entry.from_diagram]


def draw(
    diagram: Diagram,
    format: str,
    page: str | None = None,
    landscape: bool | None = None,
    layout: str | None = None,
) -> Drawing:
    """Returns the sealed drawing. Checks the options, which come as the user gave them."""
    page = page or ("a4" if landscape else None)
    with speaking(diagram.lang):
        if problem := layout_problem(layout, format, page):
            raise InputError(Finding("bad-value", problem))
        if format not in CHART_FORMATS:
            problem = Message("drawing-unknown-format", name=str(format), known=Joined(tuple(CHART_FORMATS)))
            raise InputError(Finding("bad-value", problem))
        entry = FORMATS[format]
        if page:
            drawing = paged_pdf(sheets_of(diagram, paper_named(page, format), landscape))
        elif entry.from_picture:
            drawing = entry.from_picture(laid_out_by_dot(diagram) if layout else Scene(free_layout(diagram)))
        else:
            assert entry.from_diagram
            drawing = entry.from_diagram(diagram)
    return replace(drawing, data=entry.seal.apply(drawing.data))


def draw_changes(
    title: str, groups: Sequence[ChangeGroup], diagrams: Sequence[Diagram], format: str, lang: str
) -> Drawing:
    """Returns a sealed sheet of changes in one of the `PICTURE_FORMATS`. Only a PDF has several pages."""
    entry = FORMATS[format]
    assert entry.from_picture
    with speaking(lang):
        if format == "pdf":
            drawing = change_sheet(title, groups, diagrams, lang)
        else:
            scenes = [Scene(free_layout(diagram)) for diagram in diagrams]
            drawing = entry.from_picture(ChangePoster(title, groups, scenes, lang))
    return replace(drawing, data=entry.seal.apply(drawing.data))


def layout_problem(layout: str | None, format: str, page: str | None) -> Message | None:
    """Returns why a layout does not go with a format or a page size, or None if it does."""
    if layout not in (None, "dot"):
        return Message("drawing-unknown-layout", name=str(layout))
    if layout and format not in PICTURE_FORMATS:
        return Message("drawing-layout-needs-picture", name=str(format), known=alternatives(PICTURE_FORMATS))
    if layout and page:
        return Message("drawing-layout-has-no-pages")
    return None
