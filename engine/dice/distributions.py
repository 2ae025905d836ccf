"""Every result of a roll, with the number of ways to get it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..running.needs import RollNeeded, SingleDice
from . import Throw
from .multisets import all_single_dice
from .totals import all_totals, totals_of_a_lone_die

#: An answer as the step function takes it, and its number of ways.
RollResult: TypeAlias = tuple[int | SingleDice, int]


class RollResults(NamedTuple):
    results: Sequence[RollResult]
    #: Of all of them together.
    ways: int


def results_of(need: RollNeeded) -> RollResults:
    return _results(need.throw, need.each_die)


@lru_cache(maxsize=256)
def _results(throw: Throw, each_die: bool) -> RollResults:
    results: Sequence[RollResult] = all_single_dice(throw) if each_die else all_totals(throw)
    return RollResults(results, sum([ways for _, ways in results]))


def forget_rolls() -> None:
    """For benchmarks, in which no call may gain from the one before."""
    totals_of_a_lone_die.cache_clear()
    _results.cache_clear()
