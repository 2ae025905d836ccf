"""A mark points from a box or an arrow to a note in the legend: H1 to a house rule, R1 to an assumption."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from trampel.engine.api import Assumption, apart_from_house_rules, assumption_lines

HOUSE_RULE = "H"
ASSUMPTION = "R"


class Marks:
    """A `Marks` numbers the notes of a chart or a booklet, in the order in which they are met."""

    def __init__(self, *, names_settings: bool = True) -> None:
        """Starts with no marks. Unless it `names_settings`, all that has the same reason shares a mark."""
        self._names_settings = names_settings
        self._numbers: dict[str, dict[str, int]] = {HOUSE_RULE: {}, ASSUMPTION: {}}

    def marks_for(self, assumptions: Iterable[Assumption], lang: str) -> tuple[str, ...]:
        house_rules, others = apart_from_house_rules(assumptions)
        if not self._names_settings:
            others = _without_settings(others)
        return (
            *self._numbered(HOUSE_RULE, assumption_lines(_without_settings(house_rules), lang)),
            *self._numbered(ASSUMPTION, assumption_lines(others, lang)),
        )

    def _numbered(self, letter: str, lines: list[str]) -> list[str]:
        known = self._numbers[letter]
        numbers = [known.setdefault(line, len(known) + 1) for line in lines]
        return [f"{letter}{number}" for number in sorted(numbers)]

    def entries(self, *letters: str) -> dict[str, str]:
        """Returns the note for each mark with one of these letters, or for each mark at all."""
        return {
            f"{letter}{number}": line
            for letter in letters or self._numbers
            for line, number in self._numbers[letter].items()
        }


def _without_settings(assumptions: list[Assumption]) -> list[Assumption]:
    return [replace(assumption, setting_in_words=None) for assumption in assumptions]
