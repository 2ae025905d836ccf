"""The plain way for dice: each is rolled, rolled again and exploded in turn, in every way."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

MOST_POSITIONS = 300
EXPLOSIONS = 9


class TooLarge(Exception):
    """Brute force would take too long here."""


def chances_of_roll(wait):
    """Each answer as a player types it, with its chance."""
    throw = wait.throw
    dice = [(pool, _one_die(throw, pool)) for pool in throw.dice.pools for _ in range(pool.number)]
    if prod(len(rows) for _, rows in dice) > MOST_POSITIONS:
        raise TooLarge
    chances = defaultdict(Fraction)
    for rows in product(*(rows.items() for _, rows in dice)):
        chances[_answer(wait, [faces for faces, _ in rows])] += prod(chance for _, chance in rows)
    return chances


def _one_die(throw, pool, depth=0):
    """The faces that it and the dice which it adds can leave on the table, with their chances."""
    sides = pool.die.faces
    chances = defaultdict(Fraction)
    for first in sides:
        finals = sides if first in throw.rerolled else [first]
        for face in finals:
            chances[(face,)] += Fraction(1, len(sides) * len(finals))
    if pool.explodes and depth < EXPLOSIONS:
        top = chances.pop((max(sides),))
        for faces, chance in _one_die(throw, pool, depth + 1).items():
            chances[(max(sides), *faces)] = top * chance
    return chances


def _answer(wait, rows):
    throw = wait.throw
    lying = []
    kept = []
    for pool in throw.dice.pools:
        faces = sorted(_dice_of(pool, rows[: pool.number]), reverse=True)
        rows = rows[pool.number :]
        lying += faces
        kept += [(pool.sign, face) for face in (faces[::-1] if pool.keeps_lowest else faces)[: pool.kept]]
    if wait.single_dice:
        names = dict(wait.names)
        return "+".join(str(names.get(face, face)) for face in lying).replace("+-", "-")
    if throw.several_scores:
        totals = [sum(dict(scores)[face] for _, face in kept) for scores in throw.several_scores]
        return "+".join(f"{name}={total}" for name, total in zip(wait.scores, totals, strict=True))
    return str(sum(sign * _points(throw, face) for sign, face in kept))


def _dice_of(pool, rows):
    """Where dice are kept, each is added up with those that it has brought."""
    if pool.kept:
        return map(sum, rows)
    return [face for row in rows for face in row]


def _points(throw, face):
    if throw.hits_from is not None:
        return face >= throw.hits_from
    return dict(throw.scores or ()).get(face, face)
