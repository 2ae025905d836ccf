"""The joint distribution of several scores of one throw.

The scores of a face become the digits of one number, to bases so large that no sum carries. The totals of
that number come by convolution, and their digits are the totals of the scores.
"""

from __future__ import annotations

from collections import Counter

from .. import limits
from .throws import Throw
from .totals import all_totals, too_much_work


def all_scores(throw: Throw) -> list[tuple[tuple[int, ...], int]]:
    """Returns each combination of scores with its number of ways, in ascending order."""
    combined: Counter[int] = Counter()
    #: For each score: its place value, its base, and its least total, which has the digit 0.
    digits: list[tuple[int, int, int]] = []
    place_value = 1
    for single in reversed(throw.for_each_score):
        combined.update({face: points * place_value for face, points in single.scores or ()})
        least, most = _least_and_most(single)
        base = most - least + 1
        digits.insert(0, (place_value, base, least))
        place_value *= base
    totals = all_totals(Throw(throw.dice, throw.rerolled, scores=tuple(combined.items())))
    if len(totals) > limits.ROLL_RESULTS:
        raise too_much_work()
    zero = sum(place_value * least for place_value, _, least in digits)
    columns = [
        [(total - zero) // place_value % base + least for total, _ in totals]
        for place_value, base, least in digits
    ]
    return list(zip(zip(*columns, strict=True), [ways for _, ways in totals], strict=True))


def _least_and_most(throw: Throw) -> tuple[int, int]:
    """Returns bounds for the throw's total. Unlike `Throw.totals`, they may lie beyond 64 bits."""
    least = 0
    most = 0
    for pool in throw.dice.pools:
        points = list(map(throw.points, pool.values))
        fewest_dice = pool.kept or pool.number
        most_dice = pool.kept or pool.number * (limits.EXPLOSIONS + 1 if pool.explodes else 1)
        least += min(min(points) * fewest_dice, min(points) * most_dice)
        most += max(max(points) * fewest_dice, max(points) * most_dice)
    return least, most
