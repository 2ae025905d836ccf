"""Every result of a roll, with the number of ways to get it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple, TypeAlias

from .. import limits
from ..dice import Pool, Throw
from ..errors import LimitError
from ..findings import Finding
from ..messages import Message
from ..running.needs import RollNeeded, SingleDice

#: For each number, in how many ways it comes about.
Ways: TypeAlias = Mapping[int, int]
#: The same for dice, sorted from high to low.
WaysToLie: TypeAlias = Mapping[tuple[int, ...], int]

#: How many pairs of partial results one pool may take.
_MOST_PAIRS = 50 * limits.ROLL_RESULTS


class RollResult(NamedTuple):
    #: As the step function takes it.
    answer: int | SingleDice
    ways: int


class RollResults(NamedTuple):
    results: tuple[RollResult, ...]
    #: Of all of them together.
    ways: int


def results_of(need: RollNeeded) -> RollResults:
    return _results(need.throw, need.each_die)


def too_many_results() -> LimitError:
    return LimitError(Finding("limit", Message("too-many-roll-results", limit=limits.ROLL_RESULTS)))


@lru_cache(maxsize=256)
def _results(throw: Throw, each_die: bool) -> RollResults:
    results = _all_single_dice(throw) if each_die else _all_totals(throw)
    return RollResults(tuple(results), sum(result.ways for result in results))


def _ways_to_show(throw: Throw, pool: Pool) -> Ways:
    """Of each face of one die, once it may have been rolled again."""
    sides = Counter(pool.die.faces)
    rerolled = sum(sides[face] for face in throw.rerolled)
    if not rerolled:
        return sides
    staying = len(pool.die.faces)
    return {
        face: count * (rerolled if face in throw.rerolled else rerolled + staying)
        for face, count in sides.items()
    }


def _ways_to_lie_alone(throw: Throw, pool: Pool) -> WaysToLie:
    """Of one die with those that it adds."""
    faces = _ways_to_show(throw, pool)
    if not pool.explodes:
        return {(face,): ways for face, ways in faces.items()}
    top = pool.die.top
    found = {}
    for depth in range(limits.EXPLOSIONS + 1):
        # Dice that need not be rolled may show anything, which gives all depths one denominator.
        others = faces[top] ** depth * sum(faces.values()) ** (limits.EXPLOSIONS - depth)
        for face, ways in faces.items():
            if face != top or depth == limits.EXPLOSIONS:
                found[(*[top] * depth, face)] = ways * others
    return found


def _all_single_dice(throw: Throw) -> list[RollResult]:
    pools = [_ways_to_lie(throw, pool) for pool in throw.dice.pools]
    if prod(map(len, pools)) > limits.ROLL_RESULTS:
        raise too_many_results()
    first_answers: dict[Hashable, SingleDice] = {}
    ways: Counter[SingleDice] = Counter()
    for lying in product(*pools):
        answer = SingleDice.of(throw, lying)
        answer = first_answers.setdefault(answer.counted, answer)
        ways[answer] += prod(pool[faces] for pool, faces in zip(pools, lying, strict=True))
    return list(map(RollResult, ways, ways.values()))


def _ways_to_lie(throw: Throw, pool: Pool) -> WaysToLie:
    one_die = _ways_to_lie_alone(throw, pool)
    if not pool.explodes and comb(pool.number + len(one_die) - 1, pool.number) > limits.ROLL_RESULTS:
        raise too_many_results()
    so_far: WaysToLie = {(): 1}
    for _ in range(pool.number):
        if len(so_far) > limits.ROLL_RESULTS or len(so_far) * len(one_die) > _MOST_PAIRS:
            raise too_many_results()
        more: Counter[tuple[int, ...]] = Counter()
        for (faces, ways), (added, added_ways) in product(so_far.items(), one_die.items()):
            more[tuple(sorted(faces + added, reverse=True))] += ways * added_ways
        so_far = more
    return dict(sorted(so_far.items(), reverse=True))


def _all_totals(throw: Throw) -> list[RollResult]:
    totals: Ways = {throw.dice.bonus: 1}
    for pool in throw.dice.pools:
        of_pool = _totals_of_pool(throw, pool)
        totals = _added(totals, {pool.sign * total: ways for total, ways in of_pool.items()})
    return [RollResult(total, totals[total]) for total in sorted(totals)]


def _added(one: Ways, other: Ways) -> Ways:
    if len(one) * len(other) > _MOST_PAIRS:
        raise too_many_results()
    sums: Counter[int] = Counter()
    for (first, first_ways), (second, second_ways) in product(one.items(), other.items()):
        sums[first + second] += first_ways * second_ways
    return sums


def _totals_of_pool(throw: Throw, pool: Pool) -> Ways:
    if pool.kept is not None:
        return _totals_of_kept_dice(throw, pool, pool.kept)
    if pool.die.kind == "plain" and throw.adds_faces and not throw.rerolled and not pool.explodes:
        return _totals_of_plain_dice(pool)
    one_die: Counter[int] = Counter()
    for faces, ways in _ways_to_lie_alone(throw, pool).items():
        one_die[throw.total(faces)] += ways
    totals: Ways = {0: 1}
    for _ in range(pool.number):
        if len(totals) * len(one_die) * pool.number > 2 * _MOST_PAIRS:
            raise too_many_results()
        totals = _added(totals, one_die)
    return totals


def _totals_of_kept_dice(throw: Throw, pool: Pool, kept: int) -> Ways:
    """Face by face, from the one that is kept first: how many dice show it, and how many of those count."""
    faces = sorted(_ways_to_show(throw, pool).items(), reverse=not pool.keeps_lowest)
    ways_of_later_faces = sum(ways for _, ways in faces)
    #: By the number of dice that have a face so far, while those are fewer than are kept.
    unfinished: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(kept - 1))]
    totals: Counter[int] = Counter()
    work = 0
    for face, face_ways in faces:
        ways_of_later_faces -= face_ways
        points = throw.points(face)
        for placed in reversed(range(kept)):
            left = pool.number - placed
            work += len(unfinished[placed]) * left
            if work > _MOST_PAIRS:
                raise too_many_results()
            for count in range(1, left + 1):
                factor = comb(left, count) * face_ways**count
                target = totals
                if placed + count < kept:
                    target = unfinished[placed + count]
                else:
                    factor *= ways_of_later_faces ** (left - count)
                for total, ways in unfinished[placed].items():
                    target[total + points * min(count, kept - placed)] += ways * factor
    return +totals


def _totals_of_plain_dice(pool: Pool) -> Ways:
    ways = [1]
    for _ in range(pool.number):
        ways = _with_one_more_die(ways, len(pool.die.faces))
    return dict(enumerate(ways, pool.number))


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
