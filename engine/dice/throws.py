"""Describes a throw: dice, with the rules for rolling them again and for what they count."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .. import limits
from ..number_sets import NumberSet
from .pools import Dice, Pool

#: The faces that were rolled, pool by pool, after all re-rolls and explosions. A die that compounds is given
#: as its total.
RolledDice: TypeAlias = tuple[tuple[int, ...], ...]
#: Each face with what it counts.
Scores: TypeAlias = tuple[tuple[int, int], ...]
#: What a throw comes to: one number with the bonus, or a number for each of several scores.
Result: TypeAlias = int | tuple[int, ...]


class Throw(NamedTuple):
    """The dice of one roll, with the faces that are rolled again and what each face counts."""

    dice: Dice
    #: A die that shows one of these is rolled again, once.
    rerolled: tuple[int, ...] = ()
    #: If set, a die counts 1 when it shows at least this, and else 0.
    hits_from: int | None = None
    #: If set, a die counts the score of its face.
    scores: Scores | None = None
    #: If set, the same dice are counted once by each of these, and the throw has no single total.
    several_scores: tuple[Scores, ...] = ()

    @property
    def adds_faces(self) -> bool:
        """Whether each die counts what it shows."""
        return self.hits_from is None and self.scores is None and not self.several_scores

    @property
    def for_each_score(self) -> list[Throw]:
        """For each of several scores, the throw that counts only that one."""
        return [Throw(self.dice, self.rerolled, scores=scores) for scores in self.several_scores]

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

    def result(self, counted: Sequence[int]) -> Result:
        if self.several_scores:
            return tuple(throw.total(counted) for throw in self.for_each_score)
        return self.total(counted) + self.dice.bonus

    @property
    def faces(self) -> NumberSet:
        """The numbers that its dice can show."""
        return NumberSet.of(face for pool in self.dice.pools for face in pool.values)

    @property
    def totals(self) -> NumberSet:
        """All totals that the throw can come to, without the bonus."""
        return _totals(self)


class SingleDice(NamedTuple):
    """The result of a roll whose single dice are read."""

    #: The faces that count, from high to low.
    counted: tuple[int, ...]
    result: Result
    #: One set of rolled dice that comes to this result.
    rolled: RolledDice

    @classmethod
    def of(cls, throw: Throw, rolled: RolledDice) -> SingleDice:
        counted = throw.counted(rolled)
        return cls(counted, throw.result(counted), rolled)


@lru_cache(maxsize=256)
def _scores_by_face(scores: Scores) -> dict[int, int]:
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
    totals = NumberSet.of(map(throw.points, pool.values))
    if pool.explodes and not pool.compounds:
        others = NumberSet.of(map(throw.points, pool.die.faces[:-1]))
        top = NumberSet.of([throw.points(pool.die.top)])
        for _ in range(limits.EXPLOSIONS):
            totals = others | top.plus(totals)
    return totals
