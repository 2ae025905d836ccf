"""How much an analysis may take."""

from __future__ import annotations

import time
from dataclasses import dataclass

from .. import limits
from ..errors import LimitError
from ..findings import Finding
from ..messages import Message


@dataclass(frozen=True)
class Budget:
    positions: int = limits.POSITIONS
    #: A time on `time.monotonic`'s clock.
    deadline: float | None = None

    @property
    def transitions(self) -> int:
        return 20 * self.positions

    @property
    def eliminations(self) -> int:
        """How many entries the solver may work out for one loop."""
        return 40 * self.positions

    def check_time(self) -> None:
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise LimitError(Finding("limit", Message("takes-too-long")))

    def refusal(self) -> LimitError:
        return LimitError(Finding("limit", Message("too-many-positions", limit=self.positions)))
