"""What several commands do alike: load a flow with its options, write a file, show progress, show a state."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from trampel.engine.api import Finding, InputError, Progress, cores, limits, locate, open_data, read_data
from trampel.render import SUFFIXES

from ..api import Flow, load
from ..wording import state_text
from .console import print_findings


class Loaded:
    """A flow and its settings, as the options say."""

    def __init__(
        self,
        name: str | Path,
        pairs: dict[str, str],
        settings: str | None,
        game: str | None,
        lang: str | None,
    ) -> None:
        self.flow: Flow = load(name, game=game, lang=lang)
        print_findings(self.flow.warnings, err=True)
        self.procedure, self.lang = self.flow._procedure, self.flow._lang
        self.settings = self.procedure.tidy_settings(settings, pairs, lang=self.lang)
        #: The files that no output may replace.
        self.inputs = [Path(source.name) for source in self.procedure.rules.sources]
        self.inputs += [locate(settings, state=True)] if settings else []

    def state(self, name: str | None) -> Any:
        if name == "-":
            return read_data(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "<stdin>")
        self.inputs += [locate(name, state=True)] if name is not None else []
        return open_data(name)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        message = (
            f"cannot tell a picture format from '{path}', so nothing was written; "
            "end it in .svg, .pdf, .png, .dot or .mmd"
        )
        raise InputError(Finding("bad-value", message))
    return SUFFIXES[path.suffix.lower()]


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(
            Finding(
                "would-overwrite", f"'{path}' is an input file, so nothing was written; choose another name"
            )
        )


def write_file(path: Path, data: bytes) -> None:
    """All at once or not at all."""
    draft = path.with_name(f".{os.getpid()}.trampel.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(Finding("system", f"cannot write '{path}': {error.strerror}")) from None


@contextmanager
def searching(bounds: str | None, max_states: int | None, workers: int | None) -> Iterator[dict[str, Any]]:
    """The arguments for `explore` and `diff`, with progress shown on standard error."""
    with _progress_bar() if sys.stderr.isatty() else _progress_lines() as progress:
        yield {
            "bounds": bounds,
            "max_states": max_states or limits.STATES,
            "workers": workers or cores(),
            "progress": progress,
        }


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def _progress_lines() -> Iterator[Progress]:
    shown = {0}

    def report(done: int, total: int) -> None:
        if (tenths := 10 * done // total) not in shown:
            shown.add(tenths)
            print(f"{done:,} of {total:,} tried", file=sys.stderr, flush=True)

    yield report


def example_lines(state: dict[str, Any], answers: list[str]) -> list[str]:
    """A state to save as it stands, and the option that replays a run from it."""
    return [f"    {line}" for line in state_text(state).splitlines()] + [
        f"    # --answers {shlex.quote(','.join(answers))}"
    ] * bool(answers)
