"""Offers quick fixes: a suggested word, quotes around a text, and the box that an arrow lacks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..findings import Finding
from ..messages import Message, Translatable, strings_in, translate
from ..reading.files import Finder
from ..reading.parsing.diagnosis import in_quotes
from .appending import appended
from .places import Place, TextEdit

#: Messages give the word that was probably meant under these arguments.
_SUGGESTING = {
    "did-you-mean": "word",
    "write-instead": "meant",
    "step-has-the-id": "id",
    "placeholder-unknown": "near",
    "player-not-declared": "near",
    "outcome-nearly-declared": "near",
    "term-changes-nothing": "near",
}
#: These messages are about a value that reaches to the end of its line, and advise to put it in quotes.
_MENDED_BY_QUOTES = {"yaml-colon-in-text", "yaml-leading-sign", "yaml-text-after-quote"}


class QuickFix(NamedTuple):
    """A QuickFix is an edit that mends a finding."""

    title: str
    edit: TextEdit


def place_of(finding: Finding) -> Place:
    column = finding.column or 1
    return Place(Path(finding.file or ""), finding.line or 1, column, column + finding.excerpt.width)


def quick_fixes(finding: Finding, finder: Finder) -> list[QuickFix]:
    place = place_of(finding)
    if isinstance(finding.content, Message) and finding.content.id in _MENDED_BY_QUOTES:
        return [_quoting(place, finder, finding.lang)]
    underlined = finding.excerpt.line[place.column - 1 : place.end_column - 1]
    word = underlined.strip("\"'{}")
    # If the message does not name the underlined word, its suggestion is for another one.
    if not word or word not in strings_in(finding.content):
        return []
    start = place.column + underlined.index(word)
    place = place._replace(column=start, end_column=start + len(word))
    fixes = [
        QuickFix(
            translate(Message("fix-write", word=meant), finding.lang),
            TextEdit(place, _apart(meant, place, finding.excerpt.line)),
        )
        for meant in _suggestions(finding.content, finding.lang)
        # For a path with dots, the suggestion is only one of its parts.
        if finding.id == "unknown-file" or "." not in word.rstrip(".")
    ]
    box = f"{underlined}:\n  end: {translate(Message('text-of-a-new-box'), finding.lang)}"
    if finding.id == "unknown-target" and (edit := appended(box, "nodes", place.path, finder)):
        fixes.append(QuickFix(translate(Message("fix-make-box", id=word), finding.lang), edit))
    return fixes


def _quoting(place: Place, finder: Finder, lang: str) -> QuickFix:
    line = finder.read(place.path).lines[place.line - 1]
    edit = TextEdit(place._replace(end_column=len(line) + 1), in_quotes(line[place.column - 1 :]))
    return QuickFix(translate(Message("fix-quote"), lang), edit)


def _apart(word: str, place: Place, line: str) -> str:
    """Adds the spaces that keep a word from its neighbours, as when `and` takes the place of `&&`."""
    if word.isalpha() and re.search(r"\w$", line[: place.column - 1]):
        word = f" {word}"
    if word.strip().isalpha() and re.match(r"\w", line[place.end_column - 1 :]):
        word = f"{word} "
    return word


def _suggestions(content: Translatable | int, lang: str) -> Iterator[str]:
    if not isinstance(content, Message):
        return
    for name, argument in content.arguments:
        if _SUGGESTING.get(content.id) == name and not isinstance(argument, int):
            yield translate(argument, lang)
        else:
            yield from _suggestions(argument, lang)
