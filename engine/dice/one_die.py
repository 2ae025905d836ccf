"""The distribution of one die of a throw, with its re-roll and its explosions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from .. import limits
from .pools import Pool
from .throws import Throw

#: The number of ways to roll each face.
FaceWeights: TypeAlias = Mapping[int, int]
#: The number of ways to roll each multiset of faces, which is sorted from high to low.
MultisetWeights: TypeAlias = Mapping[tuple[int, ...], int]

#: How many pairs of partial results one pool may take.
MOST_PAIRS = 50 * limits.ROLL_RESULTS


def face_weights(throw: Throw, pool: Pool) -> FaceWeights:
    """Returns the weight of each face of one die, once it may have been rolled again."""
    sides = dict.fromkeys(pool.die.faces, 0)
    for face in pool.die.faces:
        sides[face] += 1
    rerolled = sum(sides.get(face, 0) for face in throw.rerolled)
    if not rerolled:
        return sides
    staying = len(pool.die.faces)
    return {
        face: count * (rerolled if face in throw.rerolled else rerolled + staying)
        for face, count in sides.items()
    }


def value_weights(throw: Throw, pool: Pool) -> FaceWeights:
    """Returns the weight of each of the pool's `values`."""
    if pool.compounds:
        return {sum(faces): ways for faces, ways in multisets_of_one_die(throw, pool).items()}
    return face_weights(throw, pool)


def multisets_of_one_die(throw: Throw, pool: Pool) -> MultisetWeights:
    """Returns the weights of the faces that one die shows together with the dice that it adds."""
    faces = face_weights(throw, pool)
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
