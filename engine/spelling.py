"""Reads words as people type them, and suggests corrections for typos."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from .messages import Joined, Message, Translatable

_PLAIN_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", " ": "", "_": "", "-": "", "\t": ""})
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "ja", "j", "wahr", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "nein", "falsch", "0"), False),
}
#: A word processor makes these of quotes. The pattern matches a text between them.
TYPESET_QUOTES = "„“”‚‘’»«"
TYPESET_QUOTED = "[„“”][^„“”]*[“”]|[‚‘’][^‚‘’]*[‘’]|»[^»«]*«|«[^»«]*»"
#: Typesetters use these for a hyphen or a minus sign.
TYPESET_DASHES = "‐‑‒–—―−﹣－"
_PLAIN_DASHES = str.maketrans(dict.fromkeys(TYPESET_DASHES, "-"))
#: This limit keeps a file with thousands of typos among thousands of names from taking minutes.
MOST_CANDIDATES = 500
_MOST_LISTED = 24


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """Returns a key that is the same for `Straßen Tür`, `strassen_tuer` and `STRASSENTÜR.`"""
    return unicodedata.normalize("NFKC", word).casefold().translate(_PLAIN_LETTERS).rstrip(".")


def player_name(typed: str) -> str:
    """Returns a player's name in the form in which a run keeps it."""
    return " ".join(unicodedata.normalize("NFKC", typed).lower().split()).rstrip(".")


def without_typeset_quotes(text: str) -> str:
    if re.fullmatch(TYPESET_QUOTED, text):
        return text[1:-1].strip()
    return text


def with_plain_dashes(text: str) -> str:
    return text.translate(_PLAIN_DASHES)


def parse_flag(text: str) -> bool | None:
    return _FLAGS.get(text.strip().lower())


def parse_int(text: str) -> int | None:
    """Parses a whole number, which is decimal whatever its leading zeros, or returns None.

    `4.0` is 4, but `4.000` may mean four thousand and is refused.
    """
    number = re.fullmatch(r"(?:±(?=0$))?([+-]?[0-9]{1,40})(\.0)?", with_plain_dashes(text.strip()))
    if number is None:
        return None
    return int(number[1])


def closest(word: str, known: Iterable[str], likeness: float = 0.62) -> str | None:
    """Returns the known word that was probably meant, or None if none is close enough."""
    by_key = {fold(name): name for name in islice(known, MOST_CANDIDATES)}
    if similar := difflib.get_close_matches(fold(word[:80]), by_key, n=1, cutoff=likeness):
        return by_key[similar[0]]
    for key, name in by_key.items():
        has_same_letters = len(key) == len(word) and sorted(key) == sorted(fold(word))
        if has_same_letters:
            return name
    return None


def suggestion(word: str, known: Iterable[str]) -> Translatable:
    """Returns the end of a message about an unknown word: the nearest known one, or a few choices."""
    names = list(dict.fromkeys(islice(known, MOST_CANDIDATES)))
    if near := closest(word, names):
        return did_you_mean(near)
    return choose_from([str(name) for name in names])


def did_you_mean(word: Translatable) -> Message:
    return Message("did-you-mean", word=word)


def choose_from(choices: Sequence[Translatable]) -> Translatable:
    if not choices:
        return ""
    return Message("choose-from", choices=first_few(choices, _MOST_LISTED))


def first_few(things: Sequence[Translatable], most: int) -> Joined:
    if len(things) > most:
        return Joined((*things[:most], "…"))
    return Joined(tuple(things))
