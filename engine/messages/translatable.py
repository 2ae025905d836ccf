"""Defines the values that become words once the language is known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, assert_never

from ..source import Span
from .catalogue import pattern_for
from .languages import pick_language


@dataclass(frozen=True, init=False)
class Message:
    """A Message is one of trampel's own sentences: an id in the catalogue, with arguments.

    The argument `count` chooses the plural form. Write the id as a literal, so that the tests can find it.
    """

    id: str
    arguments: tuple[tuple[str, Translatable | int], ...]

    def __init__(self, id: str, /, **arguments: Translatable | int) -> None:
        object.__setattr__(self, "id", id)
        plain = [(name, _without_place(value)) for name, value in arguments.items()]
        object.__setattr__(self, "arguments", tuple(plain))


@dataclass(frozen=True)
class Text:
    """A Text is what an author wrote, by language code. A plain string has the empty code."""

    versions: Mapping[str, str] = field(hash=False)
    span: Span | None = field(default=None, compare=False)

    @classmethod
    def plain(cls, text: str) -> Text:
        return cls({"": text})

    def __call__(self, lang: str) -> str:
        return pick_language(self.versions, lang, "")


@dataclass(frozen=True)
class Joined:
    """A Joined is several translatable things with a separator between them."""

    parts: tuple[Translatable, ...]
    separator: str = ", "


#: A string stands for itself in every language: a name, or something that the user typed.
Translatable: TypeAlias = Message | Text | Joined | str


def alternatives(choices: Iterable[Translatable]) -> Translatable:
    """Joins the choices as in `a, b or c`."""
    listed = tuple(choices)
    if not listed:
        return "–"
    if len(listed) == 1:
        return listed[0]
    return Message("alternatives", others=Joined(listed[:-1]), last=listed[-1])


def translate(text: Translatable, lang: str) -> str:
    match text:
        case str():
            return text
        case Message():
            return _filled_in(text, lang)
        case Text():
            return text(lang)
        case Joined():
            return text.separator.join([translate(part, lang) for part in text.parts])
        case _:
            assert_never(text)


def strings_in(text: Translatable | int) -> Iterator[str]:
    """Yields the names and typed words among a message's arguments, at any depth."""
    if isinstance(text, str):
        yield text
    elif isinstance(text, Message):
        for _, argument in text.arguments:
            yield from strings_in(argument)
    elif isinstance(text, Joined):
        for part in text.parts:
            yield from strings_in(part)


def _filled_in(message: Message, lang: str) -> str:
    count = None
    words: dict[str, object] = {}
    for name, value in message.arguments:
        if isinstance(value, str):
            words[name] = value
        elif isinstance(value, int):
            words[name] = _Number(value, lang)
            if name == "count":
                count = value
        else:
            words[name] = translate(value, lang)
    return pattern_for(message.id, lang, count).format_map(words)


class _Number:
    """This wrapper lets `{limit:,}` in a pattern group digits in the way of its language."""

    def __init__(self, value: int, lang: str) -> None:
        self._value = value
        self._lang = lang

    def __format__(self, specification: str) -> str:
        digits = format(self._value, specification)
        if "," not in digits:
            return digits
        return digits.replace(",", translate(Message("thousands-separator"), self._lang))


def _without_place(value: Translatable | int) -> Translatable | int:
    """Copies a string from a file without its place there, which a message must not keep alive."""
    if isinstance(value, str):
        return str(value)
    return value
