"""Breaks text into lines, by greedy line breaking."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .metrics import is_right_to_left, is_unseen, text_width, widest

_SOFT_HYPHEN = "\xad"
_JOINER = "\u200d"
#: After one of these signs a long word may break. So it may beside each letter of Chinese or Japanese.
_INNER_BREAK = re.compile(
    r"(?<=[/_\\-])(?![/_\\-])|(?<=[^\W\d])(?=[\u3041-\u30ff\u3400-\u9fff])|(?<=[、。，？])"
)
_LIST_MARKER = re.compile(r"\s*(?:[a-z]\)|\d{1,2}[.)]|[-•–])[ \t]+(?=\S)")


class _Piece(NamedTuple):
    """A piece is a word, or a part of one, that is not broken any further."""

    text: str
    #: One of these follows the piece, depending on whether the line goes on or ends there.
    inside_a_line: str = ""
    at_the_end: str = ""


@lru_cache(maxsize=2_000)
def wrap(text: str, room: float, *, bold: bool = False) -> list[str]:
    """Breaks at line ends, spaces and soft hyphens, and elsewhere in a word only if it fills a line."""
    lines = []
    for paragraph in text.splitlines():
        lines += _fill_lines(_pieces(paragraph, room, bold), room, bold)
    return lines


def wrap_all(texts: Iterable[str], room: float) -> list[str]:
    return [line for text in texts for line in wrap(text, room)]


@lru_cache(maxsize=20_000)
def wrap_evenly(paragraph: str, room: float, *, bold: bool = False) -> tuple[str, ...]:
    """Wraps to as few lines as `wrap`, but balances them, so that no word is left alone on the last."""
    pieces = _pieces(paragraph, room, bold)
    lines = _fill_lines(pieces, room, bold)
    while len(lines) > 1:
        width = widest(lines, bold=bold)
        narrower = _fill_lines(pieces, width - 1, bold)
        if len(narrower) > len(lines) or widest(narrower, bold=bold) >= width:
            break
        lines = narrower
    return tuple(lines)


def list_marker(paragraph: str) -> str:
    """Returns the `a) ` or `- ` that begins an item of a list, or nothing for any other paragraph."""
    found = _LIST_MARKER.match(paragraph)
    return found[0] if found and not is_right_to_left(paragraph[found.end() :]) else ""


@lru_cache(maxsize=20_000)
def least_room(text: str, *, bold: bool = False) -> float:
    """Returns the least width at which `wrap` need not cut between two letters."""
    words = re.split(rf"[ \t\n{_SOFT_HYPHEN}]", text)
    return widest((part for word in words for part in _INNER_BREAK.split(word)), bold=bold)


def _fill_lines(pieces: list[_Piece], room: float, bold: bool) -> list[str]:
    lines = []
    line = ""
    used = 0.0
    previous = _Piece("")
    for piece in pieces:
        more = text_width(previous.inside_a_line + piece.text, bold=bold)
        if line and used + more + text_width(piece.at_the_end, bold=bold) > room:
            lines.append(line + previous.at_the_end)
            line = piece.text
            used = text_width(piece.text, bold=bold)
        else:
            line += previous.inside_a_line + piece.text
            used += more
        previous = piece
    return [*lines, line]


def _pieces(paragraph: str, room: float, bold: bool) -> list[_Piece]:
    pieces = []
    for word in paragraph.replace("\t", " ").split(" "):
        syllables = [syllable for syllable in word.split(_SOFT_HYPHEN) if syllable]
        for syllable in syllables:
            *first_parts, last_part = _parts_that_fit(syllable, room, bold)
            pieces += [*map(_Piece, first_parts), _Piece(last_part, at_the_end="-")]
        if syllables:
            pieces[-1] = _Piece(pieces[-1].text, inside_a_line=" ")
    return pieces


def _parts_that_fit(word: str, room: float, bold: bool) -> list[str]:
    if text_width(word, bold=bold) <= room:
        return [word]
    parts: list[str] = []
    for part in filter(None, _INNER_BREAK.split(word)):
        parts += [part] if text_width(part, bold=bold) <= room else _letters(part)
    return parts


def _letters(word: str) -> list[str]:
    """Splits a word into grapheme clusters: letters with their accents, and joined emoji."""
    letters: list[str] = []
    for character in word:
        belongs_to_the_last = unicodedata.category(character).startswith("M") or is_unseen(character)
        if letters and (belongs_to_the_last or letters[-1].endswith(_JOINER)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
