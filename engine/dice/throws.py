"""Describes a throw: dice, with the rules for rolling them again and for what they count."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .. import limits
from ..number_sets import NumberSet
from .pools import Dice, Pool

#: The faces that were rolled, pool by pool, after all re-rolls and explosions.
RolledDice: TypeAlias = tuple[tuple[int, ...], ...]


class Throw(NamedTuple):
    """The dice of one roll, with the faces that are rolled again and what each face counts."""

    dice: Dice
    #: A die that shows one of these is rolled again, once.
    rerolled: tuple[int, ...] = ()
    #: If set, a die counts 1 when it shows at least this, and else 0.
    hits_from: int | None = None
    #: If set, each face with what it counts.
    scores: tuple[tuple[int, int], ...] | None = None

    @property
    def adds_faces(self) -> bool:
        """Whether each die counts what it shows."""
        return self.hits_from is None and self.scores is None

    def points(self, face: int) -> int:
        if self.hits_from is not None:
            return int(face >= self.hits_from)
        if self.scores is not None:
            return _scores_by_face(self.scores)[face]
        return face

    def counted(self, rolled: RolledDice) -> tuple[int, ...]:
        """Returns the dice that count, from high to low. Those that are taken off are negative."""
        faces = []
        for pool, of_pool in zip(self.dice.pools, rolled, strict=True):
            faces += [pool.sign * face for face in pool.keep(of_pool)]
        return tuple(sorted(faces, reverse=True))

    def total(self, counted: Sequence[int]) -> int:
        """Returns what the players say that they have rolled, which leaves out the bonus."""
        return sum(map(self.points, counted))

    @property
    def faces(self) -> NumberSet:
        """The numbers that its dice can show."""
        return NumberSet.of(face for pool in self.dice.pools for face in pool.die.faces)

    @property
    def totals(self) -> NumberSet:
        """All totals that the throw can come to, without the bonus."""
        return _totals(self)


class SingleDice(NamedTuple):
    """The result of a roll whose single dice are read."""

    #: The faces that count, from high to low.
    counted: tuple[int, ...]
    result: int
    #: One set of rolled dice that comes to this result.
    rolled: RolledDice

    @classmethod
    def of(cls, throw: Throw, rolled: RolledDice) -> SingleDice:
        counted = throw.counted(rolled)
        return cls(counted, throw.total(counted) + throw.dice.bonus, rolled)


@lru_cache(maxsize=256)
def _scores_by_face(scores: tuple[tuple[int, int], ...]) -> dict[int, int]:
    return dict(scores)


@lru_cache(maxsize=256)
def _totals(throw: Throw) -> NumberSet:
    totals = NumberSet.of([0])
    for pool in throw.dice.pools:
        of_one = _totals_of_one_die(throw, pool)
        # The dice that are kept can show anything, since the others may show the least or the most.
        for _ in range(pool.kept or pool.number):
            totals = totals.plus(of_one if pool.sign > 0 else of_one.negated())
    return totals


def _totals_of_one_die(throw: Throw, pool: Pool) -> NumberSet:
    """Returns the totals of one die together with the dice that it adds by exploding."""
    totals = NumberSet.of(map(throw.points, pool.die.faces))
    if pool.explodes:
        others = NumberSet.of(map(throw.points, pool.die.faces[:-1]))
        top = NumberSet.of([throw.points(pool.die.top)])
        for _ in range(limits.EXPLOSIONS):
            totals = others | top.plus(totals)
    return totals
