"""What a ruling or odds rest on that is not printed, as the page shows it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trampel.engine.api import Assumption, assumption_lines, assumption_summary


@dataclass(frozen=True)
class Assumptions:
    summary: str
    lines: list[str]

    @classmethod
    def of(cls, assumptions: Sequence[Assumption], lang: str) -> Assumptions:
        return cls(assumption_summary(assumptions, lang), assumption_lines(assumptions, lang))
