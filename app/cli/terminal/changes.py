"""Prints a list of changes, with what held before above what holds now."""

from __future__ import annotations

from collections.abc import Iterable

from trampel.engine.api.changes import ChangeGroup, ChangeRow

from ...i18n import Message
from .console import Console

#: Two sides that are together no longer than this share the line of their subject.
_SHORT = 30


def print_groups(console: Console, groups: Iterable[ChangeGroup]) -> None:
    for group in groups:
        console.print_heading(group.title)
        if group.reason:
            console.print_wrapped(group.reason)
        for row in group.rows:
            _print_row(console, row)
            console.print(*row.grid_lines, indent=4)
        console.print("")


def _print_row(console: Console, row: ChangeRow) -> None:
    if "\n" not in row.subject + row.old + row.new and len(row.old + row.new) <= _SHORT:
        change = " → ".join(filter(None, [row.old, row.new]))
        console.print_wrapped(": ".join(filter(None, [row.subject, change])), indent=2)
        return
    subject, *situation = row.subject.splitlines()
    console.print_wrapped(subject, indent=2)
    console.print_wrapped(*situation, indent=4)
    before, now = (
        f"{console.words(heading)}: " for heading in (Message("heading-before"), Message("heading-now"))
    )
    width = max(len(before), len(now))
    console.print_wrapped(*_hanging(before.ljust(width), row.old), indent=4, colour="red")
    console.print_wrapped(*_hanging(now.ljust(width), row.new), indent=4, colour="green")


def _hanging(heading: str, text: str) -> list[str]:
    """Returns the text's lines, with the heading before the first and as much space before the others."""
    return [(" " * len(heading) if place else heading) + line for place, line in enumerate(text.splitlines())]
