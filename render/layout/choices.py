"""The points at which a sweep could go another way. Option 0 is always the plain one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from ..diagram import Arrow, Box

Matter = Literal[
    "side arrow goes left",
    "loop takes the other side",
    "answer moves left by",
    "start moves left by",
    "join waits for what it encloses",
    "lines join only as neighbours",
    "join stands on",
]


class Decision(NamedTuple):
    matter: Matter
    subject: Box | Arrow


Choices: TypeAlias = Mapping[Decision, int]


class Chooser:
    """Answers by the choices that it was given, and notes what it was asked."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        #: With the number of options of each.
        self.asked: dict[Decision, int] = {}

    def choose(self, matter: Matter, subject: Box | Arrow, options: int = 2) -> int:
        if options < 2:
            return 0
        decision = Decision(matter, subject)
        self.asked[decision] = options
        return self._choices.get(decision, 0) % options
