"""A list of changes in words, which the terminal, the printed sheet and the page all lay out."""

from __future__ import annotations

from typing import NamedTuple


class ChangeRow(NamedTuple):
    """One thing that is compared, with what held for it before and what holds now."""

    subject: str
    #: This is empty for something new.
    old: str
    new: str


class ChangeGroup(NamedTuple):
    """Some rows under one heading, such as the changes of one house rule."""

    title: str
    reason: str
    rows: list[ChangeRow]
