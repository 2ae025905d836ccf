"""Shows on standard error how far a search has come."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from trampel.engine.api import Progress

from ..catalogue import Message
from . import streams
from .console import Console


def showing_progress(console: Console) -> AbstractContextManager[Progress]:
    if streams.is_terminal(sys.stderr):
        return _bar()
    return nullcontext(_line_each_tenth(console))


@contextmanager
def _bar() -> Iterator[Progress]:
    import rich.console
    from rich import progress

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=rich.console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _line_each_tenth(console: Console) -> Progress:
    tenths_shown = 0

    def report(done: int, total: int) -> None:
        nonlocal tenths_shown
        tenths = 10 * done // total
        if tenths > tenths_shown:
            tenths_shown = tenths
            console.print_aside(Message("search-progress", done=done, total=total))

    return report
