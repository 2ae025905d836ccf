"""Keys say which value goes to which answer of a question, or to which row or column of a table."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from ..immutable import immutable
from ..messages import Translatable
from ..number_sets import NO_NUMBERS, NumberSet
from ..source import Span
from .types import Value


@immutable()
class Key:
    """A Key is the set of values that one answer, row or column takes, such as `3-5`."""

    written: str
    span: Span
    #: People read this label. For enum values it is made of their labels.
    label: Translatable
    numbers: NumberSet = NO_NUMBERS
    #: Besides numbers, a key can take enum values, flags, none, or texts in their plain form.
    values: tuple[Value, ...] = ()


@immutable()
class Keys:
    """Keys are those of one question or one axis of a table. No two of them take the same value."""

    keys: tuple[Key, ...]
    #: This is true if they take texts or players, whatever the letter case.
    are_texts: bool = False

    @cached_property
    def numbers(self) -> NumberSet:
        return NumberSet.of_intervals(interval for key in self.keys for interval in key.numbers.intervals)

    @cached_property
    def _places(self) -> dict[Value, int]:
        places = {value: place for place, key in enumerate(self.keys) for value in key.values}
        if not self.are_texts:
            return places
        # A text may have a comma in it, so its parts count only where they are no other key's.
        parts = [
            (plain_form(part), place)
            for place, key in enumerate(self.keys)
            for part in key.written.split(",")
        ]
        counts = Counter(part for part, _ in parts)
        return {part: place for part, place in parts if counts[part] == 1} | places

    def place_of(self, value: Value) -> int | None:
        """Returns the index of the key that takes the value, or None if no key does."""
        if type(value) is int:
            return next((place for place, key in enumerate(self.keys) if value in key.numbers), None)
        if self.are_texts and value is not None:
            return self._places.get(plain_form(value))
        return self._places.get(value)


def plain_form(text: str) -> str:
    """Normalises case and spaces. Unlike `fold` it keeps dashes, as `A-` and `A` may be two grades."""
    return " ".join(text.casefold().split())
