"""A mark, such as R1, points from a box or an arrow to an assumption in the legend."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from trampel.engine.api import Assumption, assumption_lines


class Marks:
    """A `Marks` numbers the assumptions of a chart or a booklet, in the order in which they are met."""

    def __init__(self, *, names_settings: bool = True) -> None:
        """Starts with no marks. Unless it `names_settings`, all that has the same reason shares a mark."""
        self._names_settings = names_settings
        self._numbers: dict[str, int] = {}

    def marks_for(self, assumptions: Iterable[Assumption], lang: str) -> tuple[str, ...]:
        if not self._names_settings:
            assumptions = [replace(assumption, setting_in_words=None) for assumption in assumptions]
        lines = assumption_lines(assumptions, lang)
        numbers = [self._numbers.setdefault(line, len(self._numbers) + 1) for line in lines]
        return tuple(f"R{number}" for number in sorted(numbers))

    def entries(self) -> dict[str, str]:
        return {f"R{number}": line for line, number in self._numbers.items()}
