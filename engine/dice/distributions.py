"""The distribution of a throw: every result, with the number of ways to get it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .multisets import all_multisets
from .several_scores import all_scores
from .throws import Result, SingleDice, Throw
from .totals import all_totals, totals_of_a_lone_die

#: An answer as the step function takes it, and its number of ways.
RollResult: TypeAlias = tuple[Result | SingleDice, int]


class RollResults(NamedTuple):
    """All results of a throw with their weights."""

    results: Sequence[RollResult]
    #: The sum of the weights.
    ways: int


@lru_cache(maxsize=256)
def results_of(throw: Throw, each_die: bool) -> RollResults:
    """Returns the totals or the scores of a throw, or with `each_die` the multisets of its dice."""
    results: Sequence[RollResult]
    if each_die:
        results = all_multisets(throw)
    elif throw.several_scores:
        results = all_scores(throw)
    else:
        results = all_totals(throw)
    return RollResults(results, sum([ways for _, ways in results]))


def forget_rolls() -> None:
    """Empties the caches, for benchmarks in which no call may gain from the one before."""
    totals_of_a_lone_die.cache_clear()
    results_of.cache_clear()
