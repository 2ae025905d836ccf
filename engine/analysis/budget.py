"""The resource limits of an analysis, and the reporting of its progress."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from .. import limits
from ..errors import LimitError
from ..findings import Finding
from ..messages import Message

#: A callback that is told how much is done, and of how much.
Progress = Callable[[int, int], object]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Budget:
    """How many positions and seconds one analysis may take. Its other limits follow from the positions."""

    positions: int = limits.POSITIONS
    #: The time is counted from when the budget is made.
    seconds: float | None = None
    #: It is told of the stage at hand: a roll, the positions found so far, or a loop that is being solved.
    progress: Progress | None = None
    _started: float = field(default_factory=lambda: time.monotonic(), init=False)

    @property
    def transitions(self) -> int:
        return 20 * self.positions

    @property
    def records(self) -> int:
        """How many records all positions may hold together. They fill the memory where a state is large."""
        return 100 * max(self.positions, limits.POSITIONS)

    @property
    def eliminations(self) -> int:
        """How many entries the solver may work out for one loop."""
        return 200 * self.positions

    @property
    def digit_products(self) -> int:
        """How many multiplications the digits of one loop's solution may take."""
        return 2_000 * self.positions

    @property
    def is_watched(self) -> bool:
        """Whether `report` does anything. Inner loops skip their reports if it does not."""
        return self.seconds is not None or self.progress is not None

    @property
    def is_out_of_time(self) -> bool:
        return self.seconds is not None and time.monotonic() - self._started > self.seconds

    def check_time(self) -> None:
        if self.seconds is not None and self.is_out_of_time:
            raise LimitError(Finding("limit", Message("takes-too-long", seconds=f"{self.seconds:g}")))

    def report(self, done: int, total: int) -> None:
        """Reports progress, and raises `LimitError` once the time is up. Long work calls it often."""
        if self.seconds is not None:
            self.check_time()
        if self.progress:
            self.progress(done, total)

    def reporting_on(self, items: Sequence[Item]) -> Iterable[Item]:
        """Returns the items, and reports progress before each of them."""
        return self._with_reports(items) if self.is_watched else items

    def _with_reports(self, items: Sequence[Item]) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.report(done, len(items))
            yield item

    def refusal(self) -> LimitError:
        return LimitError(Finding("limit", Message("too-many-positions", limit=self.positions)))
