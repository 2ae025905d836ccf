"""Completes the word at the cursor, by putting a marker there and asking the checker what it would accept."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from trampel.schemas import translated

from ..errors import InputError
from ..messages import translate
from ..name_log import Lookup, Meaning
from ..source import Span
from .hover import describe
from .places import Place, TextEdit
from .symbols import SymbolIndex
from .workspace import Workspace

#: Each marker is new, since the check of a text that has been checked before looks up no keys.
_MARKERS = (f"marker_{number}_of_completion" for number in count())
#: A key can follow the start of a line, the dash of a list, a brace or a comma.
_BEFORE_A_KEY = re.compile(r"(^\s*(- +)*|[{,]\s*)$")
#: The id of a box or the name of a file may have dashes, where it stands alone after its key.
_WHOLE_VALUE = re.compile(
    r"\b(yes|no|ja|nein|next|to|otherwise|start|call|game|extends|flow|ruling): +([\w-]*)$"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "'": "'", '"': '"'}


class Completion(NamedTuple):
    """A Completion is a word that may stand at the cursor."""

    word: str
    description: str
    is_a_key: bool
    edit: TextEdit


def completions(workspace: Workspace, cursor: Place) -> list[Completion]:
    """Returns the words that fit, the most fitting first. What is typed so far does not narrow them down."""
    try:
        lines = workspace.finder.read(cursor.path).lines
    except InputError:
        return []
    line = lines[cursor.line - 1].ljust(cursor.column - 1) if cursor.line <= len(lines) else None
    if line is None:
        return []
    start, end = _word_at(line, cursor.column - 1)
    before, after = line[:start], line[end:]
    word = cursor._replace(column=start + 1, end_column=end + 1)
    rest_of_line = word._replace(end_column=len(line) + 1)
    for ending, is_a_key in _endings(before, after):
        marker = next(_MARKERS)
        findings, names = workspace.edited([TextEdit(rest_of_line, marker + ending)]).check(only=cursor.path)
        known = _known_at(marker, names.lookups)
        if known:
            index = SymbolIndex(names)
            colon = ": " if is_a_key and not after.lstrip().startswith(":") else ""
            return [
                Completion(
                    name,
                    _description(name, meaning, index, workspace.lang),
                    is_a_key,
                    TextEdit(word, name + colon),
                )
                for name, meaning in known.items()
            ]
        if not findings and not _closers(before + ending):
            # Any word will do here, as in the text of a box.
            break
    return []


def key_at(workspace: Workspace, cursor: Place) -> tuple[Place, str] | None:
    """Returns the key at the cursor, and what its completion says about it."""
    for word, description, is_a_key, edit in completions(workspace, cursor):
        _, line, column, end_column = edit.place
        written = workspace.finder.read(cursor.path).lines[line - 1][column - 1 : end_column - 1]
        if is_a_key and description and written == word:
            return edit.place, description
    return None


def _word_at(line: str, offset: int) -> tuple[int, int]:
    before, after = line[:offset], line[offset:]
    if value := _WHOLE_VALUE.search(before):
        return value.start(2), offset + _length_of(r"[\w-]*", after)
    return offset - _length_of(r"\w*", before[::-1]), offset + _length_of(r"\w*", after)


def _length_of(pattern: str, text: str) -> int:
    found = re.match(pattern, text)
    return found.end() if found else 0


def _endings(before: str, after: str) -> Iterator[tuple[str, bool]]:
    """Yields ways to go on after the marker so that the line can be read, and whether each makes a key."""
    closers = _closers(before)
    if after.lstrip().startswith(":"):
        yield after if after.strip(": ") else ": 0", True
    elif _BEFORE_A_KEY.search(before):
        yield ": 0" + (after or closers), True
    yield after, False
    if closers:
        yield closers, False
    # A condition may yet lack its `else`.
    yield " else none" + closers, False


def _closers(text: str) -> str:
    """Returns the quotes and brackets that close those which are open at the end of a text."""
    waiting: list[str] = []
    for character in text:
        if waiting[-1:] == [character]:
            waiting.pop()
        elif character in _CLOSERS and waiting[-1:] != ["'"]:
            waiting.append(_CLOSERS[character])
    return "".join(reversed(waiting))


def _known_at(marker: str, lookups: list[Lookup]) -> dict[str, Meaning]:
    """Returns the names among which the marker was looked up."""
    at_marker = [lookup for lookup in lookups if lookup.word == marker]
    found = [lookup for lookup in at_marker if not lookup.is_a_guess] or at_marker
    known = {name: meaning for lookup in found for name, meaning in lookup.known.items()}
    return {name: meaning for name, meaning in known.items() if name != marker}


def _description(name: str, meaning: Meaning, index: SymbolIndex, lang: str) -> str:
    if not isinstance(meaning, Span):
        return translated(translate(meaning or "", lang), lang)
    definition = index.definition_behind(name, meaning)
    return describe(definition, index, lang) if definition else ""
