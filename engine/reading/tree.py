"""A tree is made of YAML values that know their places, and are otherwise strings, lists and dicts.

Every scalar stays text: the declared type decides later whether `no` is a flag or a name.
A value that has been reported as wrong is `broken`, and the accessors pass over it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from copy import copy
from typing import Any

from ..source import Span
from ..spelling import parse_flag, parse_int


class Scalar(str):
    """A Scalar is a YAML scalar, as text."""

    span: Span
    #: The style is the opening quote or block sign, and is empty for a plain scalar.
    style: str
    broken: bool

    def __new__(cls, text: str, span: Span, style: str = "", broken: bool = False) -> Scalar:
        self = str.__new__(cls, text)
        self.span = span
        self.style = style
        self.broken = broken
        return self

    def __getnewargs__(self) -> tuple[str, Span]:  # type: ignore[override]
        """Lets pickle send a state to another process."""
        return str(self), self.span

    @property
    def empty(self) -> bool:
        return not (self or self.style or self.broken)

    def part(self, start: int, end: int) -> Span:
        """Returns where the characters `start:end` stand in the file, allowing for folding and quotes."""
        start = min(start, len(self.rstrip()) - 1)
        start += len(self[start:]) - len(self[start:].lstrip())
        place = self._place_of(start)
        if place is None:
            return self.span
        return Span.at(self.span.source, *place, max(end - start, 1))

    def _place_of(self, index: int) -> tuple[int, int] | None:
        """Finds a character in the file. Folding changes only white space, so the rest can be followed."""
        source = self.span.source
        last_line = min(self.span.end_line, len(source.lines))
        line = self.span.line
        passed = self.span.column - 1 + len(self.style)
        if self.style in ("|", ">"):
            line += 1
            passed = 0
        if index >= 0 and source.lines[line - 1].startswith(self[: index + 1], passed):
            return line, passed + index + 1
        for character in "".join(self[: index + 1].split()):
            while (found := source.lines[line - 1].find(character, passed)) < 0:
                if line >= last_line:
                    return None
                line += 1
                passed = 0
            passed = found + 1
        return line, max(passed, 1)


class Seq(list["Tree"]):
    """A Seq is a YAML sequence."""

    #: This is true if it is written in brackets.
    inline = False

    def __init__(self, span: Span, items: Iterable[Tree] = ()) -> None:
        self.span = span
        self.extend(items)

    def as_written(self) -> Scalar:
        """Returns the source text, for an expression that YAML took for a list."""
        span = self.span
        lines = list(span.source.lines[span.line - 1 : span.end_line])
        lines[-1] = lines[-1][: span.end_column - 1]
        lines[0] = lines[0][span.column - 1 :]
        return Scalar("\n".join(lines), span)


class Map(dict[Any, "Tree"]):
    """A Map is a YAML mapping. Its keys are `Scalar`s, but untyped so that plain strings can look them up."""

    #: This is true if it is written in braces.
    inline = False

    def __init__(self, span: Span, entries: Mapping[Any, Tree] | None = None) -> None:
        self.span = span
        if entries:
            self.update(entries)

    @classmethod
    def single(cls, key: str, value: Tree) -> Map:
        """Returns a mapping with one entry, as if that had been written in the place of its value."""
        return cls(value.span, {Scalar(key, value.span): value})

    def without(self, keys: Container[str]) -> Map:
        return Map(self.span, {key: value for key, value in self.items() if key not in keys})

    def having(self, name: str, value: Tree) -> Map:
        """Returns a copy with another value under one of its keys."""
        changed = copy(self)
        changed[name] = value
        return changed

    def key(self, name: str) -> Scalar:
        found: Scalar = next(key for key in self if key == name)
        return found

    def scalar(self, name: str) -> Scalar | None:
        value = self.get(name)
        if isinstance(value, Scalar) and not value.broken:
            return value
        return None

    def word(self, name: str) -> str | None:
        value = self.scalar(name)
        if value is None:
            return None
        return value.strip()

    def flag(self, name: str) -> bool:
        return bool(parse_flag(self.scalar(name) or ""))

    def number(self, name: str) -> int | None:
        return parse_int(self.scalar(name) or "")

    def map(self, name: str) -> Map:
        value = self.get(name)
        if isinstance(value, Map):
            return value
        return Map(self.span)

    def seq(self, name: str) -> list[Tree]:
        value = self.get(name)
        if isinstance(value, Seq):
            return [item for item in value if not is_broken(item)]
        return []

    def lacks_items(self, name: str) -> bool:
        """Returns whether the sequence under a key, or one of its items, has been reported as wrong."""
        value = self.get(name)
        return is_broken(value) or (isinstance(value, Seq) and any(map(is_broken, value)))

    def scalars(self, name: str) -> list[Scalar]:
        return [item for item in self.seq(name) if isinstance(item, Scalar)]

    def maps(self, name: str) -> list[Map]:
        return [item for item in self.seq(name) if isinstance(item, Map)]


Tree = Scalar | Seq | Map


def broken_at(span: Span) -> Scalar:
    return Scalar("", span, broken=True)


def is_broken(value: object) -> bool:
    return isinstance(value, Scalar) and value.broken


def is_empty(value: object) -> bool:
    """Returns whether nothing at all was written, not even a pair of quotes."""
    return isinstance(value, Scalar) and value.empty


def text_after(span: Span) -> str:
    """Returns only a few of the characters after a span, as a JSON file may be one long line."""
    lines = span.source.lines
    if span.end_line > len(lines):
        return ""
    start = span.end_column - 1
    return lines[span.end_line - 1][start : start + 8]


def span_of(value: object) -> Span | None:
    """Returns the place of a value, or None if it came from a Python program."""
    return getattr(value, "span", None)


def walk(tree: Tree) -> Iterator[Tree]:
    pending = [tree]
    while pending:
        value = pending.pop()
        yield value
        if isinstance(value, Map):
            pending.extend(value.values())
        elif isinstance(value, Seq):
            pending.extend(value)


def copied(mapping: Map) -> Map:
    """Returns a tree that can be changed without changing this one."""
    twin = Map(mapping.span, {key: _copied_value(value) for key, value in mapping.items()})
    twin.inline = mapping.inline
    return twin


def _copied_value(tree: Tree) -> Tree:
    if isinstance(tree, Scalar):
        return tree
    if isinstance(tree, Map):
        return copied(tree)
    twin = Seq(tree.span, map(_copied_value, tree))
    twin.inline = tree.inline
    return twin


def plain(tree: object) -> Any:
    """Returns the same data without places."""
    if isinstance(tree, dict):
        return {str(key): plain(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [plain(item) for item in tree]
    return str(tree)
