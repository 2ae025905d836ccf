"""Numbers and ranges as cards print them: `3–5`, `6+`, `≤2`, `1, 3`."""

from __future__ import annotations

import re
from fractions import Fraction

from .number_sets import NO_FIRST, NO_LAST, NumberRun, NumberSet

_NUMBER = r"([+-]?[0-9]{1,18})"
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-", "≥": ">=", "≤": "<=", "\xa0": " "})
_BETWEEN = re.compile(rf"{_NUMBER} *(?:-|\.\.|to|bis) *{_NUMBER}")
_AT_LEAST = re.compile(rf"{_NUMBER} *(?:\+|or more|oder mehr)|(?:>=|from|ab) *{_NUMBER}")
_AT_MOST = re.compile(rf"{_NUMBER} *(?:-|or less|oder weniger)|(?:<=|up to|bis) *{_NUMBER}")
_ABOVE = re.compile(rf"(?:>|over|über) *{_NUMBER}")
_BELOW = re.compile(rf"(?:<|under|unter) *{_NUMBER}")
_STRENGTH = r"([1-9][0-9]{0,3}(?:[.,][0-9]{1,2})?)"
_RATIO = re.compile(rf"(?:[<>]=)? *{_STRENGTH} *: *{_STRENGTH} *[+-]?")
#: Percentile dice show 100 as 00.
_HUNDRED = "00"


def parse_number_key(text: str) -> NumberSet | None:
    """None unless all of the text is numbers and ranges that go from low to high."""
    runs = []
    for part in text.translate(_PLAIN_SIGNS).lower().split(","):
        run = _parse_run(part.strip())
        if run is None or run.first > run.last:
            return None
        runs.append(run)
    return NumberSet.of_runs(runs)


def parse_least(text: str) -> int | None:
    """The 4 of `4+`, as cards give a roll that is needed."""
    found = re.fullmatch(r"([0-9]{1,18}) *\+", text.strip())
    return int(found[1]) if found else None


def parse_ratio(text: str) -> Fraction | None:
    """Such as `3:2` or `1,5:1`, also with a sign for the ratios beyond it, as in `≤1:3` or `6:1+`."""
    found = _RATIO.fullmatch(text.translate(_PLAIN_SIGNS).strip())
    if found is None:
        return None
    return Fraction(found[1].replace(",", ".")) / Fraction(found[2].replace(",", "."))


def _parse_run(text: str) -> NumberRun | None:
    if re.fullmatch(_NUMBER, text):
        return NumberRun(_last_number(text), _last_number(text))
    if found := _BETWEEN.fullmatch(text):
        return NumberRun(int(found[1]), _last_number(found[2]))
    if found := _AT_LEAST.fullmatch(text):
        return NumberRun(int(found[1] or found[2]), NO_LAST)
    if found := _AT_MOST.fullmatch(text):
        return NumberRun(NO_FIRST, int(found[1] or found[2]))
    if found := _ABOVE.fullmatch(text):
        return NumberRun(int(found[1]) + 1, NO_LAST)
    if found := _BELOW.fullmatch(text):
        return NumberRun(NO_FIRST, int(found[1]) - 1)
    return None


def _last_number(text: str) -> int:
    if text == _HUNDRED:
        return 100
    return int(text)
