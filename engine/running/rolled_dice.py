"""Reads rolled dice from what players type, writes them for a replay, and rolls them at random."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence

from .. import limits
from ..dice import Pool, RolledDice, Throw
from ..model.own_dice import OwnDie
from ..spelling import fold, parse_int
from .needs import RollNeeded

#: A minus after a digit both parts two dice and belongs to the second.
_BETWEEN_DICE = re.compile(r"\s*[+,]\s*|\s+|(?<=\d)(?=[-−])")
_FATE_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1, "0": 0, "o": 0}
_SEVERAL_OF_A_FACE = re.compile(r"([0-9]{1,3}) *[x×*]? *(\D.*)")


def read_rolled_dice(need: RollNeeded, word: str) -> RolledDice | None:
    """Returns the dice that a word gives, or None unless it gives each of them."""
    pools = need.throw.dice.pools
    word = word.removeprefix("[").removesuffix("]").strip()
    own_die = need.step.own_die
    if own_die and own_die.names:
        readings = [_named_faces(own_die, word)]
    else:
        numbers = _numbers(word)
        readings = [numbers, _fate_faces(pools, word), _in_pairs(pools, numbers), _digits(need, word)]
        readings.append(_with_zero_as_top(pools, numbers))
    for faces in filter(None, readings):
        if rolled := _dealt_to_pools(pools, faces) or _dealt_by_size(need.throw, faces):
            return rolled
    return None


def _numbers(word: str) -> list[int]:
    """Returns the numbers in a word, or nothing if any part of it is not a number."""
    parts = [parse_int(part) for part in _BETWEEN_DICE.split(word.removeprefix("+")) if part]
    numbers = [number for number in parts if number is not None]
    return numbers if len(numbers) == len(parts) else []


def _with_zero_as_top(pools: Sequence[Pool], numbers: list[int]) -> list[int]:
    """Reads 0 as the highest face of a die with 10, 100 or 1,000 sides, which shows it as zeros."""
    top = max(pool.die.top for pool in pools)
    if top not in (10, 100, 1000) or any(pool.die.kind != "plain" for pool in pools):
        return []
    return [number or top for number in numbers]


def _digits(need: RollNeeded, word: str) -> list[int]:
    """Reads `653` as three dice, but only where it cannot be meant as a total, not even as a wrong one."""
    if need.each_die and re.fullmatch(r"[1-9]{2,100}", word) and int(word) > need.throw.totals.most:
        return list(map(int, word))
    return []


def _fate_faces(pools: Sequence[Pool], word: str) -> list[int]:
    signs = re.sub(r"[\s,]", "", word.lower())
    if any(pool.die.kind != "fate" for pool in pools) or not set(signs) <= _FATE_SIGNS.keys():
        return []
    return [_FATE_SIGNS[sign] for sign in signs]


def _in_pairs(pools: Sequence[Pool], numbers: list[int]) -> list[int]:
    """Reads each two dice as the tens and the units of one number."""
    if numbers == [0] and pools[0].die.kind == "percent":
        return [100]
    if len(numbers) % 2 or any(pool.die.kind not in ("percent", "tens and units") for pool in pools):
        return []
    faces = []
    for tens, units in zip(numbers[::2], numbers[1::2], strict=True):
        if not 0 <= units <= 9 or not (0 <= tens <= 9 or tens in range(10, 100, 10)):
            return []
        faces.append((tens if tens >= 10 else 10 * tens) + units or 100)
    return faces


def _named_faces(own_die: OwnDie, word: str) -> list[int]:
    for parts in ([word], re.split(r"[+,]", word), word.split()):
        faces = [_faces_called(own_die, part.strip()) for part in parts]
        if all(faces):
            return [face for found in faces for face in found]
    return []


def _faces_called(own_die: OwnDie, text: str) -> list[int]:
    """Reads a face by its name, as in `skull` or `2 skull`."""
    assert own_die.names
    count = 1
    if fold(text) not in own_die.names.by_spelling and (several := _SEVERAL_OF_A_FACE.fullmatch(text)):
        count = int(several[1])
        text = several[2]
    name = own_die.names.by_spelling.get(fold(text))
    return [own_die.numbers[name]] * count if name else []


def _dealt_to_pools(pools: Sequence[Pool], faces: list[int]) -> RolledDice | None:
    """Deals the faces out in order. Each pool takes as few as will do, and the last takes the rest."""
    rolled = []
    for place, pool in enumerate(pools, 1):
        if pool.sign < 0 and pool.die.kind != "fate":
            faces = [*map(abs, faces[: pool.number]), *faces[pool.number :]]
        lengths = [len(faces)] if place == len(pools) else range(pool.number, len(faces) + 1)
        length = next((length for length in lengths if _can_show(pool, faces[:length])), None)
        if length is None:
            return None
        rolled.append(tuple(faces[:length]))
        faces = faces[length:]
    return tuple(rolled)


def _dealt_by_size(throw: Throw, faces: list[int]) -> RolledDice | None:
    """Deals out faces that all count alike, given in any order. The lowest go to the smallest dice."""
    pools = throw.dice.pools
    if any(pool.kept or pool.explodes or pool.sign < 0 for pool in pools):
        return None
    places = sorted(range(len(pools)), key=lambda place: pools[place].die.top)
    by_size = _dealt_to_pools([pools[place] for place in places], sorted(faces))
    if by_size is None:
        return None
    return tuple(by_size[places.index(place)] for place in range(len(pools)))


def _can_show(pool: Pool, faces: list[int]) -> bool:
    values = pool.values
    if not all(face in values for face in faces):
        return False
    if pool.compounds or not pool.explodes:
        return len(faces) == pool.number
    # Each die ends on another face than the top, or else has gone as deep as it can.
    tops = faces.count(pool.die.top)
    ended = len(faces) - tops
    tops_of_the_deepest = (pool.number - ended) * (limits.EXPLOSIONS + 1)
    return ended <= pool.number and 0 <= tops - tops_of_the_deepest <= ended * limits.EXPLOSIONS


def word_for_rolled_dice(need: RollNeeded, rolled: RolledDice) -> str:
    faces = [face for of_pool in rolled for face in of_pool]
    own_die = need.step.own_die
    if own_die and own_die.names:
        return "+".join(map(own_die.as_value, faces))
    counts_one_thing = not (need.throw.adds_faces or need.throw.several_scores or need.each_die)
    if len(faces) == 1 and counts_one_thing and faces[0] in need.throw.totals:
        # By itself this number would be taken for the hits or the score.
        return f"[{faces[0]}]"
    return "+".join(map(str, faces)).replace("+-", "-")


def random_dice(throw: Throw, rng: random.Random) -> RolledDice:
    return tuple(
        tuple(face for _ in range(pool.number) for face in _random_die(throw, pool, rng))
        for pool in throw.dice.pools
    )


def _random_die(throw: Throw, pool: Pool, rng: random.Random) -> list[int]:
    """Rolls one die, and the dice that it adds by exploding."""
    faces: list[int] = []
    while not faces or (pool.explodes and faces[-1] == pool.die.top and len(faces) <= limits.EXPLOSIONS):
        face = rng.choice(pool.die.faces)
        if face in throw.rerolled:
            face = rng.choice(pool.die.faces)
        faces.append(face)
    return [sum(faces)] if pool.compounds else faces
