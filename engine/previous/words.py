"""The end of an English message about an unknown word."""

from collections.abc import Iterable

from ..messages import translate
from ..spelling import suggestion


def hint(word: str, known: Iterable[str]) -> str:
    return translate(suggestion(word, known), "en")
