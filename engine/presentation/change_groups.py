"""A list of changes in words, which the terminal, the printed sheet and the page all lay out."""

from __future__ import annotations

from typing import NamedTuple


class ChangeRow(NamedTuple):
    """One thing that is compared, with what held for it before and what holds now."""

    subject: str
    #: This is empty for something new.
    old: str
    new: str
    #: A table that only one side has stands here, with its header first.
    grid: tuple[tuple[str, ...], ...] = ()

    @property
    def grid_lines(self) -> list[str]:
        """Returns the grid as lines, in which a font of fixed width keeps the columns apart."""
        widths = [max(map(len, column)) for column in zip(*self.grid, strict=True)]
        return [" | ".join(map(str.ljust, row, widths)).rstrip() for row in self.grid]


class ChangeGroup(NamedTuple):
    """Some rows under one heading, such as the changes of one house rule."""

    title: str
    reason: str
    rows: list[ChangeRow]
