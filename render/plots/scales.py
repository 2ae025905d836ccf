"""Finds round numbers for the ticks of an axis."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

_MOST_STEPS = 6


@dataclass(frozen=True)
class Scale:
    """A scale chooses the ticks of an axis, and writes their labels."""

    is_percent: bool
    decimal_mark: str

    def ticks(self, values: Iterable[float | None]) -> list[float]:
        """Returns round, evenly spaced ticks that span 0 and all the values."""
        known = [0.0, *(value for value in values if value is not None)]
        least = min(known)
        most = max(known)
        if least == most:
            most = 1
        power = 10.0 ** math.floor(math.log10((most - least) / _MOST_STEPS))
        step = next(
            power * factor for factor in (1, 2, 5, 10) if (most - least) / (power * factor) <= _MOST_STEPS
        )
        first = math.floor(round(least / step, 9))
        last = math.ceil(round(most / step, 9))
        return [number * step for number in range(first, last + 1)]

    def label(self, value: float) -> str:
        text = f"{100 * value:.6g} %" if self.is_percent else f"{value:.6g}"
        return text.replace(".", self.decimal_mark).replace("-", "−")
