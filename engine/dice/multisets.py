"""The distribution of a throw whose single dice are read: each multiset of faces, with its multinomial
weight.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from itertools import product
from math import comb, prod

from .. import limits
from ..errors import LimitError
from ..findings import Finding
from ..messages import Message
from .one_die import MOST_PAIRS, FaceWeights, MultisetWeights, multisets_of_one_die, value_weights
from .pools import Pool
from .throws import SingleDice, Throw


def too_many_single_dice() -> LimitError:
    return LimitError(Finding("limit", Message("too-many-single-dice")))


def all_multisets(throw: Throw) -> list[tuple[SingleDice, int]]:
    pools = [_multisets_of(throw, pool) for pool in throw.dice.pools]
    if prod(map(len, pools)) > limits.ROLL_RESULTS:
        raise too_many_single_dice()
    first_pool, *other_pools = throw.dice.pools
    if not other_pools and first_pool.kept is None and first_pool.sign > 0 and throw.adds_faces:
        # Every die counts what it shows, so no two multisets are one answer.
        bonus = throw.dice.bonus
        return [(SingleDice(dice, sum(dice) + bonus, (dice,)), ways) for dice, ways in pools[0].items()]
    first_answers: dict[Hashable, SingleDice] = {}
    ways: Counter[SingleDice] = Counter()
    for rolled in product(*pools):
        answer = SingleDice.of(throw, rolled)
        answer = first_answers.setdefault(answer.counted, answer)
        ways[answer] += prod(pool[faces] for pool, faces in zip(pools, rolled, strict=True))
    return list(ways.items())


def _multisets_of(throw: Throw, pool: Pool) -> MultisetWeights:
    if pool.compounds or not pool.explodes:
        return _multisets_of_plain_pool(value_weights(throw, pool), pool.number)
    one_die = multisets_of_one_die(throw, pool)
    so_far: MultisetWeights = {(): 1}
    for _ in range(pool.number):
        if len(so_far) > limits.ROLL_RESULTS or len(so_far) * len(one_die) > MOST_PAIRS:
            raise too_many_single_dice()
        more: Counter[tuple[int, ...]] = Counter()
        for (faces, ways), (added, added_ways) in product(so_far.items(), one_die.items()):
            more[tuple(sorted(faces + added, reverse=True))] += ways * added_ways
        so_far = more
    return dict(sorted(so_far.items(), reverse=True))


def _multisets_of_plain_pool(faces: FaceWeights, number: int) -> MultisetWeights:
    if comb(number + len(faces) - 1, number) > limits.ROLL_RESULTS:
        raise too_many_single_dice()
    # Face by face, from the highest: the dice so far, and in how many ways they can be placed among all.
    *higher_faces, lowest = sorted(faces, reverse=True)
    unfinished: list[tuple[tuple[int, ...], int]] = [((), 1)]
    found = []
    for face in higher_faces:
        longer = []
        for dice, ways in unfinished:
            left = number - len(dice)
            found.append((dice + (face,) * left, ways * faces[face] ** left))
            for count in range(left):
                longer.append((dice + (face,) * count, ways * comb(left, count) * faces[face] ** count))
        unfinished = longer
    for dice, ways in unfinished:
        left = number - len(dice)
        found.append((dice + (lowest,) * left, ways * faces[lowest] ** left))
    return dict(sorted(found, reverse=True))
