"""Defines source files and places in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Source:
    """A Source is a file's name as the user gave it, with the file's lines."""

    name: str
    lines: Sequence[str] = field(repr=False)


class Span(NamedTuple):
    """A Span is a part of a source. Lines and columns count from 1, and the end is exclusive."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def at(cls, source: Source, line: int = 1, column: int = 1, width: int = 1) -> Span:
        return cls(source, line, column, line, column + width)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"
