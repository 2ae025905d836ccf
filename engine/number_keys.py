"""Parses numbers and ranges as cards print them: `3–5`, `6+`, `≤2`, `1, 3`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from .messages import Message
from .number_sets import ALL_NUMBERS, NO_FIRST, NO_LAST, NO_NUMBERS, Interval, NumberSet
from .spelling import with_plain_dashes

_NUMBER = r"([+-]?[0-9]{1,18})"
_PLAIN_SIGNS = str.maketrans({"≥": ">=", "≤": "<="})
_BETWEEN = re.compile(rf"{_NUMBER} *(?:-|\.\.|to|bis) *{_NUMBER}")
_AT_LEAST = re.compile(rf"{_NUMBER} *(?:\+|or more|oder mehr)|(?:>=|from|ab) *{_NUMBER}")
_AT_MOST = re.compile(rf"{_NUMBER} *(?:-|or less|oder weniger)|(?:<=|up to|bis) *{_NUMBER}")
_ABOVE = re.compile(rf"(?:>|over|über) *{_NUMBER}")
_BELOW = re.compile(rf"(?:<|under|unter) *{_NUMBER}")
_STRENGTH = r"([1-9][0-9]{0,3}(?:[.,][0-9]{1,2})?)"
_RATIO = re.compile(rf"(?:[<>]=)? *{_STRENGTH} *(?:[:/-]|to|zu) *{_STRENGTH} *[+-]?")
#: These match a number with marks between its thousands. A comma may also part a list.
_GROUPED = re.compile(r"(?<!\d)(?<!\d\.)[1-9]\d{0,2}([.'’ ])\d{3}(?:\1\d{3})*(?!\d)")
_GROUPED_BY_COMMAS = re.compile(r"(?<!\d)(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
#: Dice with 10, 100 and 1,000 sides show their highest number as zeros.
_ZEROS = {"0": 10, "00": 100, "000": 1000}


def parse_number_key(text: str, possible: NumberSet = ALL_NUMBERS) -> NumberSet | None:
    """Returns the numbers that a key takes, or None unless it is clearly numbers and rising ranges.

    `possible` has the numbers that the key is held against. They tell whether `0` is a ten.
    """
    text = _GROUPED.sub(_digits_of, _plain(text))
    if has_ambiguous_comma(text):
        return None
    intervals = _parse_intervals(_GROUPED_BY_COMMAS.sub(_digits_of, text), possible)
    if intervals is None:
        return None
    return NumberSet.of_intervals(intervals)


def has_ambiguous_comma(text: str) -> bool:
    """Returns whether a comma could part thousands as well as a list, as in `1,500` but not `≥1,500`."""
    text = _plain(text)
    grouped = _GROUPED_BY_COMMAS.findall(text)
    if not grouped or any(",0" in number for number in grouped):
        return False
    intervals = _parse_intervals(text, ALL_NUMBERS)
    return intervals is not None and all(one.last < other.first for one, other in pairwise(sorted(intervals)))


def with_lost_signs(cause: Message, keys: Sequence[str], missed: NumberSet) -> Message:
    """Adds a hint to the message on a gap if a spreadsheet has made numbers of `2-` or `6+`."""
    numbers = NumberSet.of_intervals(
        interval for key in keys for interval in (parse_number_key(key) or NO_NUMBERS).intervals
    )
    if not numbers:
        return cause
    low = -numbers.least
    if low > 0 and f"-{low}" in keys and low not in numbers and missed & NumberSet.between(NO_FIRST, low):
        cause = Message(
            "spreadsheet-dropped-a-sign", cause=cause, meant=f"{low}-", written=-low, safe=f"≤{low}"
        )
    high = numbers.most
    if str(high) in keys and missed & NumberSet.between(high, NO_LAST):
        cause = Message(
            "spreadsheet-dropped-a-sign", cause=cause, meant=f"{high}+", written=high, safe=f"≥{high}"
        )
    return cause


def parse_least(text: str) -> int | None:
    """Returns the 4 of `4+`, which is how cards give a roll that is needed, or else None."""
    found = re.fullmatch(r"([0-9]{1,18}) *\+", text.strip())
    return int(found[1]) if found else None


def parse_ratio(text: str) -> Fraction | None:
    """Reads `3:2`, `2-1` or `1,5:1`, also with a sign for the ratios beyond it, as in `≤1:3` or `6:1+`."""
    found = _RATIO.fullmatch(_plain(text))
    if found is None:
        return None
    return Fraction(found[1].replace(",", ".")) / Fraction(found[2].replace(",", "."))


def _plain(text: str) -> str:
    return " ".join(with_plain_dashes(text).translate(_PLAIN_SIGNS).lower().split())


def _digits_of(number: re.Match[str]) -> str:
    return re.sub(r"\D", "", number[0])


def _parse_intervals(text: str, possible: NumberSet) -> list[Interval] | None:
    intervals = []
    for part in text.split(","):
        interval = _parse_interval(part.strip(), possible)
        if interval is None or interval.first > interval.last:
            return None
        intervals.append(interval)
    return intervals


def _parse_interval(text: str, possible: NumberSet) -> Interval | None:
    if text == "±0":
        return Interval(0, 0)
    if re.fullmatch(_NUMBER, text):
        number = number_on_a_card(text, possible)
        return Interval(number, number)
    if found := _BETWEEN.fullmatch(text):
        first = int(found[1])
        if found[2] in _ZEROS and first > 0 and (found[2] != "0" or 10 in possible):
            return Interval(first, _ZEROS[found[2]])
        return Interval(first, int(found[2]))
    if found := _AT_LEAST.fullmatch(text):
        return Interval(int(found[1] or found[2]), NO_LAST)
    if found := _AT_MOST.fullmatch(text):
        return Interval(NO_FIRST, int(found[1] or found[2]))
    if found := _ABOVE.fullmatch(text):
        return Interval(int(found[1]) + 1, NO_LAST)
    if found := _BELOW.fullmatch(text):
        return Interval(NO_FIRST, int(found[1]) - 1)
    return None


def number_on_a_card(text: str, possible: NumberSet = ALL_NUMBERS) -> int:
    """Parses digits, of which `0`, `00` and `000` may stand for a die's highest number.

    Zeros mean whichever of the two is possible. In doubt, only a single zero is 0.
    """
    if text not in _ZEROS:
        return int(text)
    highest = _ZEROS[text]
    if (0 in possible) != (highest in possible):
        return 0 if 0 in possible else highest
    return 0 if text == "0" else highest
