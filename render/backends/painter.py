"""Has typst paint PDF and PNG. Its code is the files in `typst/`; all that varies reaches it as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from trampel.engine.api import Finding, TrampelError
from trampel.engine.messages import Message

from ..text.metrics import FONT_FAMILY, FONT_FOLDER, foreign_characters

if TYPE_CHECKING:
    import typst

Template = Literal["sheets", "booklet"]

_TEMPLATES = Path(__file__).with_name("typst")
_POINTS_PER_INCH = 72
_MOST_LETTERS_NAMED = 12


class DrawingError(TrampelError):
    """The painter is missing, or failed."""


@dataclass(frozen=True)
class Drawing:
    data: bytes
    warnings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class PainterInput:
    template: Template
    title: str
    lang: str
    #: What the template reads besides.
    content: Mapping[str, object]

    def as_json(self) -> str:
        # typst takes a language without its region.
        language = re.match("[a-z]{2,3}(?![a-z])", self.lang)
        common = {"title": self.title, "font": FONT_FAMILY, "lang": language[0] if language else "en"}
        return json.dumps({**common, **self.content}, ensure_ascii=False)


def paint(document: PainterInput, pixels_per_point: float | None = None) -> Drawing:
    """A PDF; with `pixels_per_point`, a PNG of a document that has one page."""
    try:
        import typst
    except ImportError as error:
        raise DrawingError(Finding("no-graphviz", Message("drawing-needs-typst", cause=str(error)))) from None

    data = document.as_json()
    foreign = foreign_characters(data)
    # Only then does the result depend on the machine.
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
    return Drawing(painted, tuple(_missing_letters(document, foreign, fonts)))


@cache
def _fonts(*, with_the_machines: bool) -> typst.Fonts:
    import typst

    return typst.Fonts(
        include_system_fonts=with_the_machines, include_embedded_fonts=False, font_paths=[str(FONT_FOLDER)]
    )


def _missing_letters(document: PainterInput, foreign: set[str], fonts: typst.Fonts) -> Iterable[Finding]:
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
