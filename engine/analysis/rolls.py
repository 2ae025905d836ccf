"""Every result of a roll, with the number of ways to get it."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from .. import limits
from ..dice import Dice
from ..errors import LimitError
from ..findings import Finding
from ..messages import Message
from ..running.needs import RollNeeded


class RollResult(NamedTuple):
    #: As the step function takes it.
    answer: int | tuple[int, ...]
    ways: int


def results_of(need: RollNeeded) -> tuple[RollResult, ...]:
    if need.each_die:
        return _all_faces(need.dice)
    return _all_totals(need.dice)


def ways_to_roll(dice: Dice) -> int:
    return int(dice.sides**dice.number)


@lru_cache(maxsize=256)
def _all_faces(dice: Dice) -> tuple[RollResult, ...]:
    if comb(dice.number + dice.sides - 1, dice.number) > limits.ROLL_RESULTS:
        raise too_many_results()
    results = []
    for faces in combinations_with_replacement(range(dice.sides, 0, -1), dice.number):
        repeats = Counter(faces).values()
        results.append(RollResult(faces, factorial(dice.number) // prod(map(factorial, repeats))))
    return tuple(results)


@lru_cache(maxsize=256)
def _all_totals(dice: Dice) -> tuple[RollResult, ...]:
    ways = [1]
    for _ in range(dice.number):
        ways = _with_one_more_die(ways, dice.sides)
    return tuple(map(RollResult, dice.totals, ways))


def _with_one_more_die(ways: list[int], sides: int) -> list[int]:
    """Each new total comes from the `sides` totals below it, which are summed in a sliding window."""
    new_ways = []
    window = 0
    for index in range(len(ways) + sides - 1):
        if index < len(ways):
            window += ways[index]
        if index >= sides:
            window -= ways[index - sides]
        new_ways.append(window)
    return new_ways


def too_many_results() -> LimitError:
    return LimitError(Finding("limit", Message("too-many-roll-results", limit=limits.ROLL_RESULTS)))
