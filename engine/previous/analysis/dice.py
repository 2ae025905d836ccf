"""Every result of a roll, with the number of ways to get it."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from ... import limits
from ...dice import Dice
from ...errors import LimitError
from ...findings import Finding


@lru_cache(maxsize=256)
def results(dice: Dice, single: bool) -> tuple[tuple[Any, int], ...]:
    """Totals, or with `single` the faces from high to low."""
    number, sides = dice
    if single:
        if comb(number + sides - 1, number) > limits.ROLL_RESULTS:
            raise too_many_results()
        rolls = combinations_with_replacement(range(sides, 0, -1), number)
        return tuple(
            (faces, factorial(number) // prod(map(factorial, Counter(faces).values()))) for faces in rolls
        )
    ways = [1]
    for _ in range(number):
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for high, low in zip(sums[sides:], sums, strict=False)]
    return tuple(enumerate(ways, number))


def too_many_results() -> LimitError:
    message = (
        f"these dice have over {limits.ROLL_RESULTS:,} distinct results; roll fewer, or use just their total"
    )
    return LimitError(Finding("limit", message))
