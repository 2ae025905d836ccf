"""Measures text in the bundled Liberation Sans. Arial and Helvetica have the same widths."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from ..memos import Memo

FONT_FAMILY = "Liberation Sans"
FONT_FOLDER = Path(__file__).with_name("fonts")
FONT_SIZE = 10.0
LINE_HEIGHT = 12.2

# A letter that the font lacks comes from an unknown one. These shares of the font size are generous.
_PICTURE_WIDTH = 1.3
_EAST_ASIAN_WIDTH = 1.05
_OTHER_WIDTH = 0.68


#: This holds, for the bold and the regular font, each character's width as a share of the font size.
_fonts: Memo[dict[str, float]] = Memo("fonts")


def _widths(*, bold: bool) -> dict[str, float]:
    return _fonts.get(bold, lambda: _widths_in_file(bold))


def read_fonts() -> None:
    _widths(bold=False)
    _widths(bold=True)


def _widths_in_file(bold: bool) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    name = "LiberationSans-Bold.ttf" if bold else "LiberationSans-Regular.ttf"
    with TTFont(FONT_FOLDER / name, lazy=True) as font:
        advances = font["hmtx"].metrics
        units = font["head"].unitsPerEm
        return {chr(code): advances[glyph][0] / units for code, glyph in font.getBestCmap().items()}


def is_unseen(character: str) -> bool:
    """Returns whether a character is invisible, and only steers how its neighbours are set."""
    return unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"


def _guessed_width(character: str) -> float:
    category = unicodedata.category(character)
    if is_unseen(character) or category in ("Mn", "Me"):
        return 0
    if category == "So":
        return _PICTURE_WIDTH
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return _EAST_ASIAN_WIDTH
    return _OTHER_WIDTH


def foreign_characters(text: str) -> set[str]:
    """Returns the characters of a text that the bundled font lacks."""
    return {character for character in set(text).difference(_widths(bold=False)) if not is_unseen(character)}


@lru_cache(maxsize=2_000)
def is_right_to_left(text: str) -> bool:
    """Returns whether the first letter of a text is written from right to left."""
    for character in text:
        if (direction := unicodedata.bidirectional(character)) in ("L", "R", "AL"):
            return direction != "L"
    return False


@lru_cache(maxsize=2_000)
def is_set_as_measured(text: str) -> bool:
    """Returns whether all letters of a text come from the bundled font and run from left to right."""
    return not foreign_characters(text) and not any(map(is_right_to_left, text))


@lru_cache(maxsize=20_000)
def text_width(text: str, *, bold: bool = False) -> float:
    widths = _widths(bold=bold)
    shares = [widths[character] if character in widths else _guessed_width(character) for character in text]
    # Unlike `sum`, this rounds alike in every Python.
    return math.fsum(shares) * FONT_SIZE


def widest(lines: Iterable[str], *, bold: bool = False) -> float:
    return max((text_width(line, bold=bold) for line in lines), default=0)
