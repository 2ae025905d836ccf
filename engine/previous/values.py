"""Reads one value, from a file, an option or a program, as its declaration says."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from .. import limits
from ..dice import Dice
from ..findings import CheckId
from ..reading.source import CONTROL
from ..reading.tree import Scalar, span_of
from ..source import Span
from ..spelling import closest, fold, parse_flag, parse_int
from .expressions.types import Declaration
from .phrases import say


class Misfit(Exception):
    """A value that does not fit. The message is put into words once the language is known."""

    def __init__(
        self, id: CheckId, raw: object, phrase: str, near: str | None = None, **values: object
    ) -> None:
        super().__init__(phrase)
        self.id: CheckId = id
        self.phrase, self.near, self.values = phrase, near, values
        self.span: Span | None = span_of(raw)

    def message(self, name: str, lang: str) -> str:
        fix = say("did_you_mean", lang, word=self.near) if self.near else ""
        return say(self.phrase, lang, name=name, **self.values) + fix


def unknown(id: CheckId, raw: object, phrase: str, known: dict[str, str]) -> Misfit:
    """A word that is none of the `known` spellings."""
    near = closest(str(raw), known)
    choices = ", ".join(list(dict.fromkeys(known.values()))[:20]) or "–"
    return Misfit(
        id, raw, phrase if near else f"{phrase}_choose", near and known[near], word=raw, known=choices
    )


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, Scalar) and raw.empty)


def says_none(raw: object) -> bool:
    return is_blank(raw) or (
        isinstance(raw, Scalar) and not raw.style and raw.lower() in ("~", "null", "none")
    )


def player_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split()).rstrip(".")


def read_value(declaration: Declaration, raw: Any, player: Callable[[str], str] = player_name) -> Any:
    """Any value but a record or a list of records."""
    type = declaration.type
    is_member = type.enum is not None and isinstance(raw, str) and fold(raw) in type.enum.spelt
    if type.optional and (is_blank(raw) if is_member or type.kind in ("player", "text") else says_none(raw)):
        return None
    if type.kind == "list":
        assert declaration.item
        items = read_list(raw)
        check_length(declaration, raw, len(items))
        return tuple(read_value(declaration.item, item, player) for item in items)
    if is_blank(raw):
        raise Misfit("missing-value", raw, "empty_value")
    match type.kind:
        case "int":
            return read_int(raw, declaration.min, declaration.max)
        case "bool":
            flag = raw if isinstance(raw, bool) else parse_flag(read_word(raw, "not_a_flag"))
            if flag is None:
                raise Misfit("bad-value", raw, "not_a_flag", word=raw)
            return flag
        case "dice":
            dice = Dice.parse(read_word(raw, "not_dice"))
            if dice is None or not dice.possible:
                raise Misfit("bad-value", raw, "not_dice", word=raw)
            return dice
        case "player":
            return player(read_name(raw))
        case "enum":
            assert type.enum
            word = read_word(raw)
            if word not in type.enum.members and fold(word) not in type.enum.spelt:
                raise unknown("unknown-value", raw, "not_a_member", type.enum.spelt)
            return word if word in type.enum.members else type.enum.spelt[fold(word)]
    return read_word(raw)


def read_word(raw: Any, phrase: str = "not_a_word") -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int) or not _is_small(raw):
        raise Misfit("bad-value", raw, phrase, word=_sketch(raw))
    if CONTROL.search(str(raw)):
        raise Misfit("control-character", raw, "control_character")
    return unicodedata.normalize("NFC", str(raw)).strip()


def read_name(raw: Any) -> str:
    """A player's name or a record's id: something that can be given as an answer."""
    name = read_word(raw)
    if not fold(name) or "," in name or "\n" in name:
        raise Misfit("bad-value", raw, "not_a_name", word=name)
    if isinstance(raw, Scalar) and not raw.style:
        source, _, _, line, column = raw.span
        if re.match(r" #\d", source.lines[line - 1][column - 1 :] if source.lines else ""):
            raise Misfit("bad-value", raw, "cut_name", word=name)
    return name


def read_int(raw: Any, least: int | None = None, most: int | None = None) -> int:
    number = parse_int(str(raw) if isinstance(raw, float) else read_word(raw, "not_a_number"))
    if number is None:
        raise Misfit("bad-value", raw, "not_a_number", word=_sketch(raw))
    if number < (least := limits.SMALLEST_INT if least is None else least):
        raise Misfit("out-of-range", raw, "too_small", word=number, limit=least)
    if number > (most := limits.LARGEST_INT if most is None else most):
        raise Misfit("out-of-range", raw, "too_large", word=number, limit=most)
    return number


def read_list(raw: Any) -> list[Any]:
    """A list, or plain values with commas between them, as on a command line."""
    if isinstance(raw, list | tuple):
        return list(raw)
    if says_none(raw):
        return []
    words: Iterable[str] = filter(None, map(str.strip, read_word(raw, "not_a_list").strip("[]").split(",")))
    return [Scalar(word, raw.span) if isinstance(raw, Scalar) else word for word in words]


def check_length(declaration: Declaration, raw: object, length: int) -> None:
    most = limits.RECORDS if declaration.max is None else min(declaration.max, limits.RECORDS)
    if length > most:
        raise Misfit("limit" if most == limits.RECORDS else "out-of-range", raw, "too_long", limit=most)
    if length < (declaration.min or 0):
        raise Misfit("out-of-range", raw, "too_short", limit=declaration.min)


def as_data(value: Any) -> Any:
    """The reverse of `read_value`."""
    if isinstance(value, Dice):
        return str(value)
    return list(map(as_data, value)) if isinstance(value, tuple) else value


def _is_small(raw: str | int) -> bool:
    return len(raw) <= limits.TEXT if isinstance(raw, str) else raw.bit_length() < 130


def _sketch(raw: object) -> str:
    if isinstance(raw, dict | list | tuple):
        return "{…}" if isinstance(raw, dict) else "[…]"
    return "…" if isinstance(raw, int) and not _is_small(raw) else str(raw)[:40]
