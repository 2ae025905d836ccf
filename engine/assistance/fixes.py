"""Offers quick fixes: the word that a finding suggests, and the box that an arrow lacks."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import FindingLog
from ..findings import Finding
from ..messages import Message, Translatable, strings_in, translate
from ..reading.files import Finder
from ..reading.tree import Map
from .places import Place, TextEdit

#: Messages give the word that was probably meant under these arguments.
_SUGGESTING = {
    "did-you-mean": "word",
    "step-has-the-id": "id",
    "placeholder-unknown": "near",
    "player-not-declared": "near",
    "outcome-nearly-declared": "near",
    "term-changes-nothing": "near",
}


class QuickFix(NamedTuple):
    """A QuickFix is an edit that mends a finding."""

    title: str
    edit: TextEdit


def place_of(finding: Finding) -> Place:
    column = finding.column or 1
    return Place(Path(finding.file or ""), finding.line or 1, column, column + finding.excerpt.width)


def quick_fixes(finding: Finding, finder: Finder) -> list[QuickFix]:
    place = place_of(finding)
    underlined = finding.excerpt.line[place.column - 1 : place.end_column - 1]
    word = underlined.strip("\"'{}")
    # If the message does not name the underlined word, its suggestion is for another one.
    if not word or word not in strings_in(finding.content):
        return []
    start = place.column + underlined.index(word)
    place = place._replace(column=start, end_column=start + len(word))
    fixes = [
        QuickFix(translate(Message("fix-write", word=meant), finding.lang), TextEdit(place, meant))
        for meant in _suggestions(finding.content, finding.lang)
        # For a path with dots, the suggestion is only one of its parts.
        if finding.id == "unknown-file" or "." not in word.rstrip(".")
    ]
    if finding.id == "unknown-target" and (edit := _new_box(underlined, place.path, finder, finding.lang)):
        fixes.append(QuickFix(translate(Message("fix-make-box", id=word), finding.lang), edit))
    return fixes


def _suggestions(content: Translatable | int, lang: str) -> Iterator[str]:
    if not isinstance(content, Message):
        return
    for name, argument in content.arguments:
        if _SUGGESTING.get(content.id) == name and not isinstance(argument, int):
            yield translate(argument, lang)
        else:
            yield from _suggestions(argument, lang)


def _new_box(id: str, path: Path, finder: Finder, lang: str) -> TextEdit | None:
    """Returns an end with this id below the file's last box, unless the boxes stand in braces."""
    tree = finder.read_tree(path, FindingLog())
    nodes = tree.map("nodes") if isinstance(tree, Map) else None
    if not nodes or nodes.inline:
        return None
    lines = nodes.span.source.lines
    last = min(nodes.span.end_line, len(lines))
    # A text of several lines ends where the next line begins.
    while nodes.span.end_column == 1 and (last == nodes.span.end_line or not lines[last - 1]):
        last -= 1
    indent = " " * (nodes.span.column - 1)
    end = len(lines[last - 1]) + 1
    text = translate(Message("text-of-a-new-box"), lang)
    return TextEdit(Place(path, last, end, end), f"\n\n{indent}{id}:\n{indent}  end: {text}")
