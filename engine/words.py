"""Words as people type them: spelling-blind matching, flags, numbers, dice, and texts by language."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from . import limits
from .errors import Span

T = TypeVar("T")

_PLAIN = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", " ": "", "_": "", "-": "", "\t": ""})
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "ja", "j", "wahr", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "nein", "falsch", "0"), False),
}


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """The same key for `Straßen Tür`, `strassen_tuer` and `STRASSENTÜR.`"""
    return unicodedata.normalize("NFKC", word).casefold().translate(_PLAIN).rstrip(".")


def parse_flag(text: str) -> bool | None:
    return _FLAGS.get(text.strip().lower())


def parse_int(text: str) -> int | None:
    """Decimal whatever its leading zeros. `4.0` is 4; `4.000` may mean four thousand and is refused."""
    match = re.fullmatch(r"([+-]?[0-9]{1,40})(\.0)?", text.strip().replace("−", "-"))
    return int(match[1]) if match else None


def closest(word: str, known: Iterable[str], likeness: float = 0.62) -> str | None:
    # The cap keeps a file with thousands of slips among thousands of names from taking minutes.
    by_key = {fold(name): name for name in islice(known, 500)}
    found = difflib.get_close_matches(fold(word[:80]), by_key, n=1, cutoff=likeness)
    swapped = (key for key in by_key if len(key) == len(word) and sorted(key) == sorted(fold(word)))
    key = found[0] if found else next(swapped, None)
    return None if key is None else by_key[key]


def hint(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or a few to choose from."""
    names = list(islice(known, 500))
    if near := closest(word, names):
        return f"; did you mean '{near}'?"
    if not names:
        return ""
    return f"; choose from {', '.join(names[:24])}{', …' if len(names) > 24 else ''}"


class Dice(NamedTuple):
    number: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> Dice | None:
        """Reads `3d6`, `3W6` and `d20`."""
        match = re.fullmatch(r"([0-9]{0,9}) ?[dw] ?([0-9]{1,9})", text.strip().lower())
        return cls(int(match[1] or 1), int(match[2])) if match else None

    @property
    def possible(self) -> bool:
        return 1 <= self.number <= limits.DICE and 1 <= self.sides <= limits.SIDES

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


@dataclass(frozen=True)
class Text:
    """A text by language code. A plain string has the code ''."""

    versions: Mapping[str, str]
    span: Span | None = field(default=None, compare=False)

    @classmethod
    def plain(cls, text: str) -> Text:
        return cls({"": text})

    def __call__(self, lang: str) -> str:
        return pick_language(self.versions, lang, "")


def pick_language(versions: Mapping[str, T], lang: str, nothing: T) -> T:
    """The version for `de-AT`, else for `de`, else the first."""
    for code in (lang, lang.partition("-")[0]):
        if code in versions:
            return versions[code]
    return next(iter(versions.values()), nothing)
