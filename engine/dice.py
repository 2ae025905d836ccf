"""Dice, such as 3d6."""

from __future__ import annotations

import re
from typing import NamedTuple

from . import limits
from .messages import Message


class Dice(NamedTuple):
    number: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> Dice | None:
        """Reads `3d6`, `3W6` and `d20`."""
        written = re.fullmatch(r"([0-9]{0,9}) ?[dw] ?([0-9]{1,9})", text.strip().lower())
        if written is None:
            return None
        return cls(int(written[1] or 1), int(written[2]))

    @property
    def possible(self) -> bool:
        return 1 <= self.number <= limits.DICE and 1 <= self.sides <= limits.SIDES

    @property
    def totals(self) -> range:
        return range(self.number, self.number * self.sides + 1)

    def in_words(self) -> Message:
        return Message("dice", number=self.number, sides=self.sides)

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"
