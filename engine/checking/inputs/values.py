"""Reads one value from a file, an option or a program, as its declaration says."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import assert_never

from ... import limits
from ...dice import Dice, parse_dice
from ...errors import FindingLog
from ...findings import CheckId
from ...messages import CONTROL, Message, Translatable
from ...model import types
from ...model.declarations import Declaration
from ...model.types import Named, Value
from ...name_log import note_lookup
from ...reading.tree import Scalar, span_of
from ...source import Span
from ...spelling import (
    choose_from,
    closest,
    did_you_mean,
    fold,
    parse_flag,
    parse_int,
    player_name,
    without_typeset_quotes,
)

#: Longer numbers are not even turned into text, which Python refuses for huge ones.
_MOST_BITS = 130
#: Whoever writes these sides probably means dice that are read as digits.
_READ_AS_DIGITS = "666"


class BadValue(Exception):
    """BadValue is raised for a value that does not fit its declaration."""

    def __init__(self, id: CheckId, raw: object, cause: Message) -> None:
        super().__init__(cause)
        self.id: CheckId = id
        self.cause = cause
        self.span = span_of(raw)


def read_value(declaration: Declaration, raw: object, as_player: Callable[[str], str] = player_name) -> Value:
    """Reads any value but records. This is the one place that says which values a type takes."""
    type = declaration.type
    name = declaration.spoken_name
    if type.optional and _means_none(raw, type):
        return None
    if is_blank(raw) and not isinstance(type, types.ListType):
        raise BadValue("missing-value", raw, Message("value-is-empty", name=name))
    match type:
        case types.IntType():
            return read_int(raw, name, declaration.numbers)
        case types.BoolType():
            return _read_flag(raw, name)
        case types.DiceType():
            return _read_dice(raw, name)
        case types.PlayerType():
            return as_player(read_name(raw, name))
        case types.EnumType():
            return _read_member(raw, name, type.enum)
        case types.ListType():
            return _read_list(raw, declaration, as_player)
        case types.TextType() | types.RecordType() | types.NoneType() | types.UnknownType():
            return _read_word(raw, name)
        case _:
            assert_never(type)


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, Scalar) and raw.empty)


def says_none(raw: object) -> bool:
    is_unquoted = isinstance(raw, Scalar) and not raw.style
    return is_blank(raw) or (is_unquoted and str(raw).lower() in ("~", "null", "none"))


def _means_none(raw: object, type: types.Type) -> bool:
    """Returns whether no value is meant. The word `none` may also be a player, text or enum value."""
    if isinstance(type, types.PlayerType | types.TextType):
        return is_blank(raw)
    if isinstance(type, types.EnumType) and isinstance(raw, str) and fold(raw) in type.enum.by_spelling:
        return is_blank(raw)
    return says_none(raw)


def _as_word(raw: object, name: Translatable) -> str | None:
    """Returns the text of a single value, or None for a flag, a list or anything else that has none."""
    if isinstance(raw, bool) or not isinstance(raw, str | int) or _is_huge(raw):
        return None
    if CONTROL.search(str(raw)):
        raise BadValue("control-character", raw, Message("value-has-control-character", name=name))
    word = unicodedata.normalize("NFC", str(raw)).strip()
    if isinstance(raw, Scalar) and not raw.style:
        # YAML would have taken plain quotes off, and these were typed as such.
        return without_typeset_quotes(word)
    return word


def _read_word(raw: object, name: Translatable) -> str:
    word = _as_word(raw, name)
    if word is None:
        raise BadValue("bad-value", raw, Message("not-a-word", name=name, word=sketch(raw)))
    return word


def read_name(raw: object, name: Translatable) -> str:
    """Reads a player's name or a record's id, which must be fit to be given as an answer."""
    word = _read_word(raw, name)
    if not fold(word) or "," in word or "\n" in word:
        raise BadValue("bad-value", raw, Message("not-a-name", name=name, word=word))
    if isinstance(raw, Scalar) and _is_cut_by_comment(raw):
        raise BadValue("bad-value", raw, Message("name-cut-by-comment", name=name, word=word))
    return word


def _is_cut_by_comment(word: Scalar) -> bool:
    """Returns whether YAML took the rest of the word for a comment, as in `id: dog #2`."""
    span = word.span
    if word.style or not span.source.lines:
        return False
    rest_of_line = span.source.lines[span.end_line - 1][span.end_column - 1 :]
    return re.match(r" #\d", rest_of_line) is not None


def read_int(raw: object, name: Translatable, allowed: range) -> int:
    word = str(raw) if isinstance(raw, float) else _as_word(raw, name)
    number = parse_int(word or "")
    if number is None:
        raise BadValue("bad-value", raw, Message("not-a-number", name=name, word=sketch(raw)))
    least = allowed.start
    most = allowed.stop - 1
    if number < least:
        raise BadValue("out-of-range", raw, Message("number-below-min", name=name, value=number, limit=least))
    if number > most:
        raise BadValue("out-of-range", raw, Message("number-above-max", name=name, value=number, limit=most))
    return number


def _read_flag(raw: object, name: Translatable) -> bool:
    if isinstance(raw, bool):
        return raw
    flag = parse_flag(_as_word(raw, name) or "")
    if flag is None:
        note_lookup(raw, ("true", "false"))
        raise BadValue("bad-value", raw, Message("not-a-flag", name=name, word=sketch(raw)))
    return flag


def _read_dice(raw: object, name: Translatable) -> Dice:
    dice = parse_dice(_as_word(raw, name) or "")
    if dice and dice.contradiction:
        raise BadValue("bad-value", raw, dice.contradiction)
    if dice is None or not dice.is_within_limits:
        message = Message("not-dice", name=name, word=sketch(raw), dice=limits.DICE, sides=limits.SIDES)
        raise BadValue("bad-value", raw, message)
    return dice


def check_dice(dice: Dice, span: Span, log: FindingLog) -> bool:
    """Reports what is wrong with dice in a rule file, and returns whether they can be rolled."""
    if not dice.is_within_limits:
        log.add("limit", span, Message("dice-past-limit", dice=limits.DICE, sides=limits.SIDES))
        return False
    if dice.contradiction:
        log.add("bad-value", span, dice.contradiction)
        return False
    for pool in dice.pools:
        if pool.die.kind == "plain" and pool.die.name == _READ_AS_DIGITS:
            log.add("many-sides", span, Message("die-of-many-sides", dice=str(dice), sides=pool.die.name))
    return True


def _read_member(raw: object, name: Translatable, enum: types.Enum) -> str:
    word = _read_word(raw, name)
    member = word if word in enum.members else enum.by_spelling.get(fold(word))
    note_lookup(word, enum.members, span_of(raw), member)
    if member is not None:
        return member
    message = Message("not-a-member", name=name, word=word, suggestion=suggest_named(word, enum.members))
    raise BadValue("unknown-value", raw, message)


def closest_spelling(word: str, things: Mapping[str, Named]) -> str | None:
    return closest(word, (spelling for thing in things.values() for spelling in thing.spellings))


def suggest_named(word: str, things: Mapping[str, Named]) -> Translatable:
    """Suggests the name, label or alias that was nearly typed, or else the labels to choose from."""
    if near := closest_spelling(word, things):
        return did_you_mean(near)
    return choose_from([thing.label if thing.has_own_label else thing.name for thing in things.values()])


def _read_list(raw: object, declaration: Declaration, as_player: Callable[[str], str]) -> tuple[Value, ...]:
    assert declaration.item
    items = _items_of(raw, declaration.spoken_name)
    check_length(declaration, raw, len(items))
    return tuple(_read_item(item, declaration.item, as_player) for item in items)


def _read_item(raw: object, declaration: Declaration, as_player: Callable[[str], str]) -> Value:
    try:
        return read_value(declaration, raw, as_player)
    except BadValue as bad:
        may_be_several = isinstance(raw, str) and "," not in raw and re.search(r"\w[\s;/]+\w", raw)
        if not may_be_several:
            raise
        raise BadValue(bad.id, raw, Message("items-need-commas", cause=bad.cause)) from None


def _items_of(raw: object, name: Translatable) -> Sequence[object]:
    """Returns the items of a list, or of plain values with commas between them, as in an option."""
    if isinstance(raw, list | tuple):
        return raw
    if says_none(raw):
        return []
    text = _as_word(raw, name)
    if text is None:
        raise BadValue("bad-value", raw, Message("not-a-list", name=name, word=sketch(raw)))
    words = [word.strip() for word in text.strip("[]").split(",") if word.strip()]
    if isinstance(raw, Scalar):
        return [Scalar(word, raw.span) for word in words]
    return words


def check_length(declaration: Declaration, raw: object, length: int) -> None:
    name = declaration.spoken_name
    if declaration.max is not None and declaration.max < min(length, limits.RECORDS):
        raise BadValue("out-of-range", raw, Message("list-above-max", name=name, count=declaration.max))
    if length > limits.RECORDS:
        raise BadValue("limit", raw, Message("list-above-max", name=name, count=limits.RECORDS))
    if declaration.min is not None and length < declaration.min:
        raise BadValue("out-of-range", raw, Message("list-below-min", name=name, count=declaration.min))


def _is_huge(raw: str | int) -> bool:
    if isinstance(raw, str):
        return len(raw) > limits.TEXT
    return raw.bit_length() >= _MOST_BITS


def sketch(raw: object) -> str:
    """Returns enough of a wrong value to recognise it in a message."""
    if isinstance(raw, Mapping):
        return "{…}"
    if isinstance(raw, list | tuple):
        return "[…]"
    if isinstance(raw, int) and _is_huge(raw):
        return "…"
    return str(raw)[:40]
