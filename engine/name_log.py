"""Lets an editor watch name resolution: which word was looked up where, and among which names.

The checker reports each lookup and each definition here. Nothing is kept unless `recording` is in force.
Completion, hover, references and renaming all rest on this log, so they need no resolver of their own.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from .messages import Translatable
from .source import Span

#: A name means something that is defined at a place. A built-in one has a description, or nothing.
Meaning: TypeAlias = Span | Translatable | None


class Lookup(NamedTuple):
    """A Lookup is a word in a file, with all names that could have stood in its place."""

    word: str
    span: Span
    known: Mapping[str, Meaning]
    #: The word stands for this name. The two differ if the word is a label or an alias.
    name: str
    #: A guess counts only if no other lookup is made at its place.
    is_a_guess: bool


class Definition(NamedTuple):
    """A Definition is a name with its entry in a section, such as `terms` or `nodes`."""

    name: str
    span: Span
    section: str
    entry: object


@dataclass
class NameLog:
    """A NameLog has the lookups and definitions of some checks, in their order."""

    lookups: list[Lookup] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)


_log: ContextVar[NameLog | None] = ContextVar("name log", default=None)


@contextmanager
def recording() -> Iterator[NameLog]:
    log = NameLog()
    token = _log.set(log)
    try:
        yield log
    finally:
        _log.reset(token)


def is_recording() -> bool:
    return _log.get() is not None


def note_lookup(
    word: object,
    known: Iterable[str],
    span: Span | None = None,
    name: str | None = None,
    *,
    is_a_guess: bool = False,
) -> None:
    """Notes that a word is looked up among the known names. A word with no place in a file is passed over.

    A known name is defined at its own place if it has one. If not, a mapping's value says what it means.
    """
    if (log := _log.get()) and (span := span or _span_of(word)):
        values = known if isinstance(known, Mapping) else dict.fromkeys(known)
        meanings = {str(key): _span_of(key) or _meaning_of(value) for key, value in values.items()}
        log.lookups.append(Lookup(str(word), span, meanings, str(word) if name is None else name, is_a_guess))


def note_definition(name: str, section: str, entry: object) -> None:
    if (log := _log.get()) and (span := _span_of(name)):
        log.definitions.append(Definition(str(name), span, section, entry))


def _span_of(value: object) -> Span | None:
    span = value if isinstance(value, Span) else getattr(value, "span", None)
    return span if isinstance(span, Span) else None


def _meaning_of(value: object) -> Meaning:
    return _span_of(value) or (value if isinstance(value, Translatable) else None)
