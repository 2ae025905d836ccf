"""Defines places in files and edits at them. Unlike spans, they stay equal from one check to the next."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..source import Span


class Place(NamedTuple):
    """A Place is a part of one line of a file. Lines and columns count from 1, and the end is exclusive."""

    path: Path
    line: int
    column: int
    end_column: int

    def touches(self, other: Place) -> bool:
        is_in_line = (self.path, self.line) == (other.path, other.line)
        return is_in_line and self.column <= other.end_column and other.column <= self.end_column


class TextEdit(NamedTuple):
    """A TextEdit puts a new text in a place."""

    place: Place
    text: str


@lru_cache(1024)
def real_path(name: str) -> Path:
    return Path(name).resolve()


def place_of_word(word: str, span: Span) -> Place | None:
    """Returns where a word stands in the first line of a span, which may have quotes or more around it."""
    return next(iter(places_of_word(word, span)), None)


def places_of_word(word: str, span: Span, flags: int = 0) -> list[Place]:
    lines = span.source.lines
    line = lines[span.line - 1] if span.line <= len(lines) else ""
    end = span.end_column - 1 if span.end_line == span.line else len(line)
    matches = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", flags).finditer(line, span.column - 1, end)
    path = real_path(span.source.name)
    return [Place(path, span.line, found.start() + 1, found.end() + 1) for found in matches]


def with_edits(lines: Sequence[str], edits: Iterable[TextEdit]) -> bytes:
    """Returns the content of a file after these edits, which must not overlap."""
    edited = list(lines)
    for (_, number, column, end_column), text in sorted(edits, reverse=True):
        line = edited[number - 1].ljust(column - 1)
        edited[number - 1] = line[: column - 1] + text + line[end_column - 1 :]
    return "\n".join(edited).encode()
