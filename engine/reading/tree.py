"""YAML values that know their place. They are ordinary strings, lists and dicts otherwise.

Every scalar stays text: the declared type decides later whether `no` is a flag or a name.
A value that has been reported as wrong is `broken`, and the accessors pass over it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..source import Span
from ..spelling import parse_flag, parse_int


class Scalar(str):
    span: Span
    #: '' for plain, else the opening quote or block sign.
    style: str
    broken: bool

    def __new__(cls, text: str, span: Span, style: str = "", broken: bool = False) -> Scalar:
        self = super().__new__(cls, text)
        self.span, self.style, self.broken = span, style, broken
        return self

    @property
    def empty(self) -> bool:
        return not (self or self.style or self.broken)

    def part(self, start: int, end: int) -> Span:
        """Where the characters `start:end` of the value stand in the file, past folding and quotes."""
        source, line, column = self.span[:3]
        line, column = (line + 1, 1) if self.style in ("|", ">") else (line, column + len(self.style))
        start = min(start, len(self.rstrip()) - 1)
        start += len(self[start:]) - len(self[start:].lstrip())
        column -= 1
        for character in "".join(self[: start + 1].split()):
            while (found := source.lines[line - 1].find(character, column)) < 0:
                if line >= min(self.span.end_line, len(source.lines)):
                    return self.span
                line, column = line + 1, 0
            column = found + 1
        return Span.at(source, line, max(column, 1), max(end - start, 1))


class Seq(list[Any]):
    span: Span
    inline: bool = False

    def as_written(self) -> Scalar:
        """An expression that YAML took for a list."""
        source, line, column, end_line, end_column = self.span
        lines = list(source.lines[line - 1 : end_line])
        lines[-1] = lines[-1][: end_column - 1]
        lines[0] = lines[0][column - 1 :]
        return Scalar("\n".join(lines), self.span)


class Map(dict[Any, Any]):
    """Keys are scalars too."""

    span: Span
    inline: bool = False
    #: A house rule changed this entry's logic and named no ruling for that.
    changed: bool = False

    @classmethod
    def blank(cls, span: Span) -> Map:
        new = cls()
        new.span = span
        return new

    def key(self, name: str) -> Scalar:
        found: Scalar = next(key for key in self if key == name)
        return found

    def scalar(self, name: str) -> Scalar | None:
        value = self.get(name)
        return value if isinstance(value, Scalar) and not value.broken else None

    def word(self, name: str) -> str | None:
        value = self.scalar(name)
        return None if value is None else value.strip()

    def flag(self, name: str) -> bool:
        return bool(parse_flag(self.scalar(name) or ""))

    def number(self, name: str) -> int | None:
        return parse_int(self.scalar(name) or "")

    def map(self, name: str) -> Map:
        value = self.get(name)
        return value if isinstance(value, Map) else Map.blank(self.span)

    def seq(self, name: str) -> list[Any]:
        value = self.get(name)
        return [item for item in value if not is_broken(item)] if isinstance(value, Seq) else []


Tree = Scalar | Seq | Map


def broken_at(span: Span) -> Scalar:
    return Scalar("", span, broken=True)


def is_broken(value: object) -> bool:
    return isinstance(value, Scalar) and value.broken


def span_of(value: object) -> Span | None:
    """The place of a value that may as well have come from a Python program."""
    return getattr(value, "span", None)


def walk(tree: Tree) -> Iterator[Tree]:
    pending = [tree]
    while pending:
        value = pending.pop()
        yield value
        if not isinstance(value, Scalar):
            pending.extend(value.values() if isinstance(value, Map) else value)


def plain(tree: Any) -> Any:
    """The same data without positions."""
    if isinstance(tree, dict):
        return {str(key): plain(value) for key, value in tree.items()}
    return [plain(item) for item in tree] if isinstance(tree, list) else str(tree)
