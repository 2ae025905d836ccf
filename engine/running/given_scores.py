"""Reads and writes the numbers that players give for a roll with several scores."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..messages import LANGUAGES
from ..model.declarations import Declaration
from ..spelling import fold, parse_int
from .needs import RollNeeded

_NAMED_NUMBER = re.compile(r"([^=:]+)[=:]\s*([-−–]?[0-9]+)(?:[\s+,/]+|$)")


def scores_of(need: RollNeeded) -> list[Declaration]:
    """Returns the declaration of the variable that gets each score."""
    return [score.target.declaration for score in need.step.several_scores]


def read_scores(need: RollNeeded, word: str) -> tuple[int, ...] | None:
    """Reads `3/1` or `hits=3 sixes=1`. Bare numbers such as `3 1` are always dice."""
    scores = scores_of(need)
    parts = _in_order_of(scores, word) or word.split("/")
    numbers = tuple(number for part in parts if (number := parse_int(part.strip())) is not None)
    return numbers if len(numbers) == len(parts) == len(scores) else None


def _in_order_of(scores: Sequence[Declaration], word: str) -> list[str]:
    """Returns the number for each score, or nothing unless the word names each score exactly once."""
    numbers = {}
    position = 0
    while found := _NAMED_NUMBER.match(word, position):
        name = found[1].strip()
        meant = [score.name for score in scores if score.name == name]
        meant = meant or [score.name for score in scores if fold(name) in _spellings(score)]
        if len(meant) != 1 or meant[0] in numbers:
            return []
        numbers[meant[0]] = found[2]
        position = found.end()
    if position < len(word) or len(numbers) < len(scores):
        return []
    return [numbers[score.name] for score in scores]


def _spellings(score: Declaration) -> set[str]:
    return {fold(score.name), *(fold(score.label(lang)) for lang in LANGUAGES)}


def word_for_scores(need: RollNeeded, numbers: Sequence[int]) -> str:
    """Writes the scores by name, so that a stored answer keeps its meaning if their order changes."""
    return "+".join(f"{score.name}={number}" for score, number in zip(scores_of(need), numbers, strict=True))
