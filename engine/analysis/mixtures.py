"""A shortcut for rolls that differ only in their number of dice, such as one die for each hit.

Their totals are added up in one go, by Horner's rule, and not roll by roll.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..dice import Throw
from ..dice.distributions import RollResults
from ..dice.polynomials import Packing, Totals
from ..dice.totals import MOST_PACKED_BITS, totals_of_one_die
from ..running.needs import RollNeeded


class Mixture(NamedTuple):
    #: Each roll's results count as often as its weight says.
    results: RollResults
    #: For each roll, the highest total that it can come to. They must be sorted.
    highest: list[int]

    def first_to_show(self, total: int) -> int:
        """The place of a roll that can come to this total."""
        return bisect_left(self.highest, total)


def mixture_of(needs: Sequence[RollNeeded], weights: Sequence[int]) -> Mixture | None:
    """The rolls come sorted by their number of dice. None unless the shortcut holds for them."""
    one_die = _common_die(needs)
    if one_die is None:
        return None
    least = one_die[0][0]
    most = one_die[-1][0]
    numbers = [need.throw.dice.pools[0].number for need in needs]
    sides = sum(ways for _, ways in one_die)
    packing = Packing(sum(weights) * sides ** numbers[-1])
    has_gaps = len(one_die) <= most - least
    if least < 0 or has_gaps or most * numbers[-1] * packing.bits > MOST_PACKED_BITS:
        return None
    weight_of = [0] * (numbers[-1] + 1)
    for number, weight in zip(numbers, weights, strict=True):
        weight_of[number] += weight
    packed = 0
    for missing_dice, weight in enumerate(reversed(weight_of)):
        packed = packing.with_one_more(packed, one_die) + weight * sides**missing_dice
    results = RollResults(packing.unpack(packed, 0), sides ** numbers[-1])
    return Mixture(results, [most * number for number in numbers])


def _common_die(needs: Sequence[RollNeeded]) -> Totals | None:
    """The totals of one die, if each roll is just so many of it."""
    first = needs[0].throw
    kind = _kind_of_die(first)
    if kind is None or any(need.each_die or _kind_of_die(need.throw) != kind for need in needs):
        return None
    return totals_of_one_die(first, first.dice.pools[0])


def _kind_of_die(throw: Throw) -> Hashable:
    """All but the number of dice. None unless the throw is one pool whose dice are all added."""
    pools, bonus = throw.dice
    pool = pools[0]
    if len(pools) > 1 or bonus or pool.sign < 0 or pool.kept is not None:
        return None
    return pool.die, pool.explodes, throw.rerolled, throw.hits_from, throw.scores
