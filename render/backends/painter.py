"""The typesetter typst paints PDF and PNG.

Its code is fixed, in the folder `typst/`. All that varies reaches it as JSON, so no user's text is ever run.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from trampel.engine.api import Finding
from trampel.engine.messages import Message

from ..geometry import Size
from ..paging.paper import MARGIN, PaperSheet, scale_to_fit, small_print_warnings
from ..scene.shapes import Picture, TextLine, ungrouped
from ..text.metrics import FONT_FAMILY, FONT_FOLDER, foreign_characters
from . import Drawing, DrawingError
from .svg import svg_without_text_lines

if TYPE_CHECKING:
    import typst

_TEMPLATES = Path(__file__).with_name("typst")
_POINTS_PER_INCH = 72
_MOST_LETTERS_NAMED = 12
#: PDF readers take no larger page.
_LARGEST_PAGE = Size(14_000, 14_000)
_MOST_PIXELS_PER_POINT = 2.5
_MOST_PIXELS = 60e6
_MOST_PIXELS_TO_A_SIDE = 32_000


@dataclass(frozen=True)
class PainterInput:
    """A `PainterInput` names a typst template, and holds the data that the template reads."""

    template: Literal["sheets", "booklet", "change_sheet"]
    title: str
    lang: str
    content: Mapping[str, object]
    #: These warnings are passed on to the drawing.
    warnings: Sequence[Finding] = ()

    def as_json(self) -> str:
        # typst takes a language without its region.
        language = re.match("[a-z]{2,3}(?![a-z])", self.lang)
        common = {"title": self.title, "font": FONT_FAMILY, "lang": language[0] if language else "en"}
        return json.dumps({**common, **self.content}, ensure_ascii=False)


def png(picture: Picture) -> Drawing:
    paper = _paper_around(picture, scale=1)
    pixels_per_point = min(
        _MOST_PIXELS_PER_POINT,
        _MOST_PIXELS_TO_A_SIDE / max(paper.width, paper.height),
        (_MOST_PIXELS / paper.width / paper.height) ** 0.5,
    )
    return paint(_on_one_sheet(picture, scale=1), pixels_per_point)


def pdf(picture: Picture) -> Drawing:
    """Returns a PDF of one page, which is as large as the picture needs."""
    return paint(_on_one_sheet(picture, scale_to_fit(picture, _LARGEST_PAGE)))


def paged_pdf(sheets: list[PaperSheet]) -> Drawing:
    first = sheets[0].scene
    content = {"sheets": [sheet_data(*sheet) for sheet in sheets]}
    return paint(PainterInput("sheets", first.title, first.lang, content, small_print_warnings(sheets)))


def _paper_around(picture: Picture, scale: float) -> Size:
    return Size(picture.width * scale + 2 * MARGIN, picture.height * scale + 2 * MARGIN)


def _on_one_sheet(picture: Picture, scale: float) -> PainterInput:
    sheet = sheet_data(picture, _paper_around(picture, scale), scale)
    return PainterInput("sheets", picture.title, picture.lang, {"sheets": [sheet]})


def sheet_data(picture: Picture, paper: Size, scale: float) -> dict[str, object]:
    """Returns what `typst/scene.typ` needs to centre a picture at the top of a sheet."""
    width = picture.width * scale
    lines = [shape for shape in ungrouped(picture.shapes) if isinstance(shape, TextLine)]
    return {
        "width": paper.width,
        "height": paper.height,
        "left": (paper.width - width) / 2,
        "top": MARGIN,
        "scene": {
            "width": width,
            "height": picture.height * scale,
            "outlines": svg_without_text_lines(picture),
            "words": [_text_line_data(line, picture, scale) for line in lines],
        },
    }


def _text_line_data(line: TextLine, picture: Picture, scale: float) -> dict[str, object]:
    return {
        "x": (line.start.x - picture.left) * scale,
        "y": (line.start.y - picture.top) * scale,
        "width": line.width() * scale,
        "size": line.size * scale,
        "bold": line.bold,
        "regular": line.regular,
        "colour": line.colour,
        "exact": line.is_exact,
        "centred": line.is_centred,
        "right_to_left": line.is_right_to_left,
    }


def paint(document: PainterInput, pixels_per_point: float | None = None) -> Drawing:
    """Returns a PDF. With `pixels_per_point`, returns a PNG of a document that has one page."""
    try:
        import typst
    except ImportError as error:
        raise DrawingError(Finding("no-typst", Message("drawing-needs-typst", cause=str(error)))) from None

    data = document.as_json()
    foreign = foreign_characters(data)
    # The result depends on this machine's fonts only if the bundled font lacks a letter.
    fonts = _fonts(with_the_machines=bool(foreign))
    try:
        painted = typst.compile(
            str(_TEMPLATES / f"{document.template}.typ"),
            font_paths=fonts,
            format="png" if pixels_per_point else "pdf",
            ppi=pixels_per_point and pixels_per_point * _POINTS_PER_INCH,
            pdf_tags=False,
            sys_inputs={"data": data},
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # A panic inside typst is no `Exception`.
        raise DrawingError(Finding("drawing-failed", Message("drawing-failed", cause=str(error)))) from None
    return Drawing(painted, (*_missing_letters(document, foreign, fonts), *document.warnings))


@cache
def _fonts(*, with_the_machines: bool) -> typst.Fonts:
    import typst

    return typst.Fonts(
        include_system_fonts=with_the_machines, include_embedded_fonts=False, font_paths=[str(FONT_FOLDER)]
    )


def _missing_letters(document: PainterInput, foreign: set[str], fonts: typst.Fonts) -> Iterator[Finding]:
    missing = set(foreign)
    for font in fonts.fonts():
        if missing and font.path:
            missing -= _letters_of(font.path, font.index)
    if missing:
        letters = " ".join(sorted(missing)[:_MOST_LETTERS_NAMED])
        message = Message(
            "drawing-missing-letters", title=document.title, count=len(missing), letters=letters
        )
        yield Finding("missing-letters", message).in_language(document.lang)


def _letters_of(path: str, index: int) -> set[str]:
    from fontTools.ttLib import TTFont, TTLibError

    with suppress(OSError, KeyError, TTLibError), TTFont(path, fontNumber=index, lazy=True) as font:
        # Names for the glyphs take long to work out, and are not needed.
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
        return set(map(chr, font.getBestCmap() or ()))
    return set()
