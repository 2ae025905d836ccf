"""The distribution of a throw of which only the total is read, by convolution. No single dice are listed."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb, gcd

from ..errors import LimitError
from ..findings import Finding
from ..messages import Message
from .one_die import MOST_PAIRS, face_weights, multisets_of_one_die
from .polynomials import Packing, Totals
from .pools import Dice, Pool
from .throws import Throw

#: Beyond these, packed counts get too long to multiply, and to add up for the dice that are kept.
MOST_PACKED_BITS = 2_000_000
_MOST_BITS_IN_SUMS = 20_000_000_000
_NO_DICE = Dice(())


def _too_much_work() -> LimitError:
    return LimitError(Finding("limit", Message("pool-takes-too-much-work")))


def all_totals(throw: Throw) -> Totals:
    totals = _signed_totals(throw, throw.dice.pools[0])
    for pool in throw.dice.pools[1:]:
        totals = _convolved(totals, _signed_totals(throw, pool))
    if bonus := throw.dice.bonus:
        return [(total + bonus, ways) for total, ways in totals]
    return totals


def _signed_totals(throw: Throw, pool: Pool) -> Totals:
    totals = _totals_of_pool(throw, pool)
    if pool.sign < 0:
        return [(-total, ways) for total, ways in reversed(totals)]
    return totals


def _convolved(one: Totals, other: Totals, most_pairs: int = MOST_PAIRS) -> Totals:
    """Returns the totals of the sum of two rolls.

    It multiplies by the differences between neighbouring counts of `other`, and then takes running sums. So a
    run of equal counts, such as the faces of a plain die, costs no more than its two ends.
    """
    differences = Counter(dict(other))
    differences.subtract({total + 1: ways for total, ways in other})
    edges = [(total, change) for total, change in differences.items() if change]
    if len(one) * (len(edges) // 2) > most_pairs:
        raise _too_much_work()
    changes: defaultdict[int, int] = defaultdict(int)
    for edge, change in edges:
        for total, ways in one:
            changes[edge + total] += change * ways
    starts = sorted(changes)
    runs = zip(pairwise(starts), accumulate(map(changes.__getitem__, starts)), strict=False)
    return [(total, ways) for run, ways in runs if ways for total in range(*run)]


def _totals_of_pool(throw: Throw, pool: Pool) -> Totals:
    """Raises the die's polynomial to the number of dice, or for long counts convolves die by die."""
    if pool.kept is not None:
        return _totals_of_kept_dice(throw, pool, pool.kept)
    one_die = totals_of_one_die(throw, pool)
    least = one_die[0][0]
    most = one_die[-1][0]
    packing = Packing(sum([ways for _, ways in one_die]) ** pool.number)
    if (most - least) * pool.number * packing.bits <= MOST_PACKED_BITS:
        return packing.unpack(packing.pack(one_die) ** pool.number, least * pool.number)
    totals = [(0, 1)]
    for _ in range(pool.number):
        totals = _convolved(totals, one_die, 2 * MOST_PAIRS // pool.number)
    return totals


def totals_of_one_die(throw: Throw, pool: Pool) -> Totals:
    """Returns the totals of one die of the pool, with their weights in lowest terms."""
    counting = Throw(_NO_DICE, throw.rerolled, throw.hits_from, throw.scores)
    return totals_of_a_lone_die(counting, Pool(1, pool.die, explodes=pool.explodes))


@lru_cache(maxsize=64)
def totals_of_a_lone_die(throw: Throw, pool: Pool) -> Totals:
    totals: dict[int, int] = {}
    for faces, ways in multisets_of_one_die(throw, pool).items():
        total = throw.total(faces)
        totals[total] = totals.get(total, 0) + ways
    divisor = gcd(*totals.values())
    return sorted([(total, ways // divisor) for total, ways in totals.items()])


def _totals_of_kept_dice(throw: Throw, pool: Pool, kept: int) -> Totals:
    """Goes face by face from the one that is kept first, over how many dice show it and how many count."""
    faces = sorted(face_weights(throw, pool).items(), reverse=not pool.keeps_lowest)
    ways_of_later_faces = sum(ways for _, ways in faces)
    packing = Packing(ways_of_later_faces**pool.number)
    points = [throw.points(face) for face, _ in faces]
    least = min(points)
    if (max(points) - least) * kept * packing.bits * len(faces) * kept**2 > _MOST_BITS_IN_SUMS:
        raise _too_much_work()
    #: By the number of dice that have a face so far, while those are fewer than are kept.
    unfinished = [1] + [0] * (kept - 1)
    finished = 0
    for (_, face_ways), face_points in zip(faces, points, strict=True):
        shift = (face_points - least) * packing.bits
        ways_of_all = ways_of_later_faces
        ways_of_later_faces -= face_ways
        for placed in reversed(range(kept)):
            if not unfinished[placed]:
                continue
            left = pool.number - placed
            ways_to_finish = ways_of_all**left - ways_of_later_faces**left
            for count in range(1, kept - placed):
                ways = comb(left, count) * face_ways**count
                unfinished[placed + count] += unfinished[placed] * ways << shift * count
                ways_to_finish -= ways * ways_of_later_faces ** (left - count)
            finished += unfinished[placed] * ways_to_finish << shift * (kept - placed)
    return packing.unpack(finished, least * kept)
