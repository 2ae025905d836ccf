"""Shows on standard error how far long work has come."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from trampel.engine.api import Progress

from ...i18n import Message
from .console import Console

_SECONDS_OF_SILENCE = 1.5
_SECONDS_BETWEEN_BARS = 0.1
_SECONDS_BETWEEN_LINES = 5


def showing_progress(console: Console) -> AbstractContextManager[Progress]:
    """Reports progress as a bar on a terminal, or else as a line for each tenth."""
    if sys.stderr.isatty():
        return _bar()
    return nullcontext(_line_each_tenth(console))


@contextmanager
def showing_late_progress(console: Console) -> Iterator[Progress]:
    """Reports progress only once work has taken a while. The total may change, and the count begin anew."""
    due = time.monotonic() + _SECONDS_OF_SILENCE
    bar: Progress | None = None

    def report(done: int, total: int) -> None:
        nonlocal due, bar
        now = time.monotonic()
        if now < due:
            return
        if sys.stderr.isatty():
            bar = bar or stack.enter_context(_bar())
            bar(done, total)
            due = now + _SECONDS_BETWEEN_BARS
        else:
            console.print_aside(Message("odds-progress", done=done, total=total))
            due = now + _SECONDS_BETWEEN_LINES

    with ExitStack() as stack:
        yield report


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
