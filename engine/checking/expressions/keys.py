"""Reads the keys of answers, rows and columns for a type, and finds where they overlap."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import FindingLog
from ...messages import Joined, Message, Text, Translatable
from ...model import types
from ...model.declarations import Declaration
from ...model.expressions import Expression
from ...model.keys import Key, Keys, plain_form
from ...model.types import INT, TEXT, Type, Value
from ...number_keys import has_ambiguous_comma, parse_number_key
from ...number_sets import ALL_NUMBERS, NO_NUMBERS, NumberSet
from ...reading.tree import Scalar
from ...spelling import TYPESET_QUOTED
from ..inputs.values import BadValue, read_value, says_none
from .possible_values import KnownNumbers, known_texts, possible_numbers

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-zä]*\.?"
#: These match what a spreadsheet makes of `3-5`, and of `1:2`.
_DATE = re.compile(
    rf"\d+\.?[ -]?{_MONTH}(?:[ -]\d+)?|{_MONTH}[ -]\d+|\d+([./-])\d+\1\d+(?: [\d:]+)?|\d+/\d+|\d+\.\d+\.",
    re.IGNORECASE,
)
_TIME = re.compile(r"\d+:\d\d(?::\d\d)?(?: [AP]M)?")
#: This matches a fraction, or a ratio such as `1:10`.
_AS_PEOPLE_TYPE = re.compile(r"\d+/\d+|[1-9]\d*:[1-9]\d")
_QUOTED = re.compile(f'"[^"]*"|{TYPESET_QUOTED}')

#: A range is written so only to get past a spreadsheet. Beside a minus sign, a dash would be misread.
_TWO_DOTS = re.compile(r"(?<![-−\d])(\d+)\.\.(?=\d)")


def can_have_keys(type: Type) -> bool:
    return not isinstance(type, types.ListType | types.RecordType | types.DiceType | types.NoneType)


def evident_type(written: Sequence[Scalar]) -> Type:
    """Guesses the type of keys that are not matched against any known value."""
    if all(parse_number_key(key) for key in written):
        return INT
    return TEXT


def read_keys_for(value: Expression, written: Sequence[Scalar], known: KnownNumbers, log: FindingLog) -> Keys:
    """Reads keys in the light of what is known of the value that they are held against."""
    keys = read_keys(written, value.type, log, possible_numbers(value, known))
    if keys.are_texts and not _has_comma_within_a_key(value, keys):
        _check_listed_texts(keys.keys, log)
    return keys


def read_keys(
    written: Sequence[Scalar], type: Type, log: FindingLog, possible: NumberSet = ALL_NUMBERS
) -> Keys:
    """Returns a key for each written one. A key whose fault has been reported takes no value."""
    without_ten = possible.without(NumberSet.of([10]))
    if any(10 in (parse_number_key(key, without_ten) or NO_NUMBERS) for key in written):
        # The ten has a key of its own, so `0` is no ten.
        possible = without_ten
    keys = []
    for scalar in written:
        try:
            keys.append(_read_key(scalar, type, possible))
        except BadValue as bad:
            log.add(bad.id, scalar.span, spreadsheet_damage(scalar) or bad.cause)
            keys.append(Key(str(scalar), scalar.span, str(scalar)))
    _check_overlaps(keys, log)
    return Keys(tuple(keys), are_texts=isinstance(type, types.TextType | types.PlayerType))


def spreadsheet_damage(text: str) -> Message | None:
    """Returns what to say of a useless text if a spreadsheet seems to have made it, or else None."""
    if _DATE.fullmatch(text):
        return Message("spreadsheet-made-a-date", written=text)
    if _TIME.fullmatch(text):
        return Message("spreadsheet-made-a-time", written=text)
    return None


def warn_of_damaged_text(written: Scalar, log: FindingLog) -> None:
    """Warns where any text will do, and so only of what nobody would type into a table."""
    if not _AS_PEOPLE_TYPE.fullmatch(written) and (damage := spreadsheet_damage(written)):
        log.add("looks-like-date", written.span, damage)


def _read_key(written: Scalar, type: Type, possible: NumberSet) -> Key:
    text = str(written).strip()
    if type.optional and says_none(written) and not _is_member(text, type):
        return Key(text, written.span, Message("nothing"), values=(None,))
    if isinstance(type, types.IntType):
        numbers = parse_number_key(text, possible)
        if has_ambiguous_comma(text):
            message = Message(
                "key-has-ambiguous-comma",
                written=text,
                number=text.replace(",", ""),
                list=text.replace(",", ", "),
            )
            raise BadValue("bad-value", written, message)
        if numbers is None:
            raise BadValue("bad-value", written, Message("key-is-no-number", written=text))
        return Key(text, written.span, _TWO_DOTS.sub(r"\1–", text), numbers)
    if isinstance(type, types.EnumType | types.BoolType):
        values = _listed_values(written, types.required(type))
        return Key(
            text, written.span, Joined(tuple(_label_of(value, type) for value in values)), values=values
        )
    if _QUOTED.fullmatch(text):
        return Key(text, written.span, text, values=(plain_form(text), plain_form(text[1:-1])))
    return Key(text, written.span, text, values=(plain_form(text),))


def _has_comma_within_a_key(value: Expression, keys: Keys) -> bool:
    """Returns whether the value can be a text such as `Yes, but`, and a key is that very text."""
    texts = {plain_form(text) for text in known_texts(value) if "," in text}
    return any(texts.intersection(key.values) for key in keys.keys)


def _check_listed_texts(keys: Sequence[Key], log: FindingLog) -> None:
    """Reports each text that two keys list between their commas. A key in quotes is one text."""
    owners: dict[str, Key] = {}
    for key in keys:
        texts = [key.written[1:-1]] if _QUOTED.fullmatch(key.written) else key.written.split(",")
        for text in filter(None, map(plain_form, texts)):
            earlier = owners.setdefault(text, key)
            # Keys that are the same as a whole have been reported.
            if set(earlier.values).isdisjoint(key.values):
                message = Message(
                    "texts-overlap", key=key.written, other=earlier.written, line=earlier.span.line, text=text
                )
                log.add("overlap", key.span, message)


def _is_member(text: str, type: Type) -> bool:
    return isinstance(type, types.EnumType) and text in type.enum.members


def _listed_values(written: Scalar, type: Type) -> tuple[Value, ...]:
    """Reads one value, or else several with commas between them."""
    declaration = Declaration(name="", label=Text({}), type=type, spoken_as=Message("this-key"))
    try:
        return (read_value(declaration, written),)
    except BadValue:
        parts = [Scalar(part.strip(), written.span) for part in written.split(",")]
        return tuple(dict.fromkeys(read_value(declaration, part) for part in parts))


def _label_of(value: Value, type: Type) -> Translatable:
    if isinstance(type, types.EnumType):
        return type.enum.members[value].label
    return Message("yes") if value else Message("no")


def _check_overlaps(keys: Sequence[Key], log: FindingLog) -> None:
    owners: dict[Value, Key] = {}
    for key in keys:
        for value in key.values:
            if (earlier := owners.setdefault(value, key)) is not key:
                message = Message(
                    "key-twice-over", key=key.written, other=earlier.written, line=earlier.span.line
                )
                log.add("overlap", key.span, message)
    _check_overlapping_numbers(keys, log)


def _check_overlapping_numbers(keys: Sequence[Key], log: FindingLog) -> None:
    """Sweeps up the number line, and compares each interval with the one that reaches farthest."""
    intervals = sorted(
        (interval, place) for place, key in enumerate(keys) for interval in key.numbers.intervals
    )
    farthest: tuple[int, int] | None = None
    for interval, place in intervals:
        if farthest and interval.first <= farthest[0]:
            earlier, later = (keys[found] for found in sorted((place, farthest[1])))
            _report_overlap(later, earlier, later.numbers & earlier.numbers, log)
        if farthest is None or interval.last > farthest[0]:
            farthest = (interval.last, place)


def _report_overlap(key: Key, earlier: Key, shared: NumberSet, log: FindingLog) -> None:
    message = Message(
        "keys-overlap", key=key.written, other=earlier.written, line=earlier.span.line, shared=str(shared)
    )
    log.add("overlap", key.span, message)
