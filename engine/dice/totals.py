"""The distribution of a throw of which only the total is read, by convolution. No single dice are listed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb, gcd

from ..errors import LimitError
from ..findings import Finding
from ..messages import Message
from .one_die import MOST_PAIRS, FaceWeights, multisets_of_one_die, value_weights
from .polynomials import Packing, Totals
from .pools import Dice, Pool
from .throws import Throw

#: Beyond these, packed counts get too long to multiply, and to add up for the dice that are kept.
MOST_PACKED_BITS = 2_000_000
_MOST_BITS_IN_SUMS = 20_000_000_000
#: Totals are not packed if they lie so far apart that at most one digit in this many is used.
_SPARSE = 10
_NO_DICE = Dice(())


def too_much_work() -> LimitError:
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
        raise too_much_work()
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
    weights = value_weights(throw, pool)
    points = {face: throw.points(face) for face in weights}
    distinct_points = set(points.values())
    least = min(distinct_points)
    digits = (max(distinct_points) - least) * kept
    if digits > _SPARSE * comb(len(distinct_points) + kept - 1, kept):
        return _sparse_totals_of_kept_dice(throw, pool, kept)
    packing = Packing(sum(weights.values()) ** pool.number)
    if digits * packing.bits * len(weights) * kept**2 > _MOST_BITS_IN_SUMS:
        raise too_much_work()
    by_placed = [1] + [0] * kept
    for face, placed, count, ways in _placings(weights, pool, kept):
        shift = (points[face] - least) * count * packing.bits
        by_placed[placed + count] += by_placed[placed] * ways << shift
    return packing.unpack(by_placed[kept], least * kept)


def _sparse_totals_of_kept_dice(throw: Throw, pool: Pool, kept: int) -> Totals:
    by_placed: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(kept))]
    pairs = 0
    for face, placed, count, ways in _placings(value_weights(throw, pool), pool, kept):
        pairs += len(by_placed[placed])
        if pairs > MOST_PAIRS:
            raise too_much_work()
        added = throw.points(face) * count
        for total, ways_so_far in by_placed[placed].items():
            by_placed[placed + count][total + added] += ways_so_far * ways
    return sorted(by_placed[kept].items())


def _placings(weights: FaceWeights, pool: Pool, kept: int) -> Iterator[tuple[int, int, int, int]]:
    """Places the kept dice face by face, from the face that is kept first.

    It yields a face, how many kept dice have earlier faces, how many have this face, and the number of ways.
    The ways of the placing that fills the last kept die include those of all dice that are dropped.
    """
    ways_of_later_faces = sum(weights.values())
    placed_before = range(1)
    for face, face_ways in sorted(weights.items(), reverse=not pool.keeps_lowest):
        ways_of_all = ways_of_later_faces
        ways_of_later_faces -= face_ways
        for placed in reversed(placed_before):
            left = pool.number - placed
            ways_to_finish = ways_of_all**left - ways_of_later_faces**left
            for count in range(1, kept - placed):
                ways = comb(left, count) * face_ways**count
                yield face, placed, count, ways
                ways_to_finish -= ways * ways_of_later_faces ** (left - count)
            yield face, placed, kept - placed, ways_to_finish
        placed_before = range(kept)
