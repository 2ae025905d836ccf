"""A choice point is a place at which a sweep could go another way. Option 0 is always the default."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from ..diagram import Arrow, Box

ChoiceKind = Literal[
    "side arrow goes left",
    "loop takes the other side",
    "answer moves left by",
    "start moves left by",
    "join waits for what it encloses",
    "wires join only as neighbours",
    "join stands on",
]


class ChoicePoint(NamedTuple):
    """A choice point is one kind of choice, for one box or arrow."""

    kind: ChoiceKind
    subject: Box | Arrow


Choices: TypeAlias = Mapping[ChoicePoint, int]


class Chooser:
    """A chooser answers a sweep from the choices that it was given, and records what it was asked."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        #: This gives the number of options at each choice point that the sweep came to.
        self.asked: dict[ChoicePoint, int] = {}

    def choose(self, kind: ChoiceKind, subject: Box | Arrow, options: int = 2) -> int:
        if options < 2:
            return 0
        point = ChoicePoint(kind, subject)
        self.asked[point] = options
        return self._choices.get(point, 0) % options
