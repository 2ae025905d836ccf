"""Defines the dice that a file declares under `dice`."""

from __future__ import annotations

from functools import cached_property

from ..dice import Die
from ..immutable import immutable
from ..messages import Text
from .types import INT, Enum, EnumType, Type, Value


@immutable()
class OwnDie:
    """An OwnDie is a declared die, whose faces are numbers or names."""

    die: Die
    label: Text
    #: This is None if the faces are numbers.
    names: Enum | None
    ruling: str | None

    @property
    def type_of_faces(self) -> Type:
        return EnumType(self.names) if self.names else INT

    @cached_property
    def numbers(self) -> dict[str, int]:
        return numbers_of_names(self.names) if self.names else {}

    def as_value(self, face: int) -> Value:
        """Returns what expressions see of a face: its number, or its name."""
        if self.names is None:
            return face
        return self._names_by_number[face]

    @cached_property
    def _names_by_number(self) -> dict[int, str]:
        return {number: name for name, number in self.numbers.items()}


def numbers_of_names(names: Enum) -> dict[str, int]:
    """Numbers named faces for a throw. The numbers fall, so "highest first" is the declared order."""
    return {name: len(names.members) - place for place, name in enumerate(names.members)}
