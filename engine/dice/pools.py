"""The values that stand for dice such as `2d6+1` or `4d6kh3`: a die, a pool of them, and a sum of pools."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .. import limits
from ..messages import Message

#: An `own` die is one with numbers that a file declares. A `named` one has numbers only inside trampel.
DieKind = Literal["plain", "percent", "tens and units", "fate", "own", "named"]


class Die(NamedTuple):
    """One die, with its faces."""

    kind: DieKind
    #: What follows the `d`, or the name that it is declared under.
    name: str
    #: The number on each side, from low to high.
    faces: Sequence[int]

    @classmethod
    def plain(cls, sides: int) -> Die:
        return cls("plain", str(sides), range(1, sides + 1))

    @property
    def top(self) -> int:
        return self.faces[-1]

    @property
    def is_declared(self) -> bool:
        return self.kind in ("own", "named")


class Pool(NamedTuple):
    """Some dice of one sort that are rolled together."""

    number: int
    die: Die
    #: How many of them count, if not all.
    kept: int | None = None
    keeps_lowest: bool = False
    #: Whether the top face adds another die.
    explodes: bool = False
    #: It is −1 if the dice are taken off the total.
    sign: int = 1

    @property
    def compounds(self) -> bool:
        """Whether each die explodes into a total of its own. It does if only some dice are kept."""
        return self.explodes and self.kept is not None

    @property
    def values(self) -> Sequence[int]:
        """What one die can count as, from low to high: its faces, or its totals if it compounds."""
        if not self.compounds:
            return self.die.faces
        highest = self.die.top * (limits.EXPLOSIONS + 1)
        return [total for total in range(1, highest + 1) if total % self.die.top or total == highest]

    def keep(self, faces: Sequence[int]) -> list[int]:
        """Returns the faces that count, from high to low."""
        ordered = sorted(faces, reverse=True)
        if self.kept is None:
            return ordered
        if self.keeps_lowest:
            return ordered[-self.kept :]
        return ordered[: self.kept]

    def written(self, letter: str) -> str:
        """Writes the pool without its sign. `letter` is `d` or `W`."""
        if self.die.is_declared:
            return f"{self.number}×{self.die.name}"
        text = f"{self.number}{letter}{self.die.name}"
        if self.die.kind == "tens and units" and self.number == 1:
            text = f"{letter}{self.die.name}"
        if self.explodes:
            text += "!"
        if self.kept is not None:
            text += f"{'kl' if self.keeps_lowest else 'kh'}{self.kept}"
        return text


class Dice(NamedTuple):
    """A sum of pools and a number. Without pools it is a plain number, which asks for no roll."""

    pools: tuple[Pool, ...]
    #: What is added to their total.
    bonus: int = 0

    @property
    def number(self) -> int:
        return sum([pool.number for pool in self.pools])

    @property
    def explodes(self) -> bool:
        return any(pool.explodes for pool in self.pools)

    @property
    def compounds(self) -> bool:
        return any(pool.compounds for pool in self.pools)

    @property
    def has_modifier(self) -> bool:
        """Whether a number or dice are added or taken off, which a count of hits has no place for."""
        return bool(self.bonus) or any(pool.sign < 0 for pool in self.pools)

    @property
    def is_within_limits(self) -> bool:
        are_dice = all(pool.number >= 1 and 1 <= len(pool.die.faces) <= limits.SIDES for pool in self.pools)
        return are_dice and self.number <= limits.DICE

    @property
    def contradiction(self) -> Message | None:
        """What makes no sense in these dice, if anything."""
        for pool in self.pools:
            if pool.kept is not None and pool.kept < 1:
                return Message("keeps-no-die")
            if pool.kept is not None and pool.kept > pool.number:
                return Message("keeps-too-many", kept=pool.kept, number=pool.number)
            if pool.explodes and pool.die.kind != "plain":
                return Message("cannot-explode")
        return None

    def plus(self, other: Dice | int) -> Dice:
        if isinstance(other, int):
            return Dice(self.pools, self.bonus + other)
        return Dice(self.pools + other.pools, self.bonus + other.bonus)

    def in_one_order(self) -> Dice:
        """Returns the same dice so that `1d6+1d8` and `1d8+1d6` are equal."""
        return Dice(tuple(sorted(self.pools, key=lambda pool: (-pool.sign, pool.written("d")))), self.bonus)

    def negated(self) -> Dice:
        return Dice(tuple(pool._replace(sign=-pool.sign) for pool in self.pools), -self.bonus)

    def times(self, count: int) -> Dice:
        """Returns all pools and the bonus that many times over."""
        pools: list[Pool] = []
        for pool in self.pools:
            if pool.kept is not None:
                pools += [pool] * count
            elif count:
                pools.append(pool._replace(number=pool.number * count))
        return Dice(tuple(pools), self.bonus * count)

    def written(self, letter: str) -> str:
        text = ""
        for pool in self.pools:
            sign = "+" if pool.sign > 0 else "-"
            text += sign + pool.written(letter)
        if self.bonus or not self.pools:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")

    def __str__(self) -> str:
        return self.written("d")
