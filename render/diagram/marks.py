"""Collects what is not as printed, and gives each line of it a mark: R1, R2 and so on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from trampel.engine.api import Assumption, assumption_lines


class Marks:
    def __init__(self, *, names_settings: bool = True) -> None:
        """Without the names and values of settings, each reason has one mark, whatever rests on it."""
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
