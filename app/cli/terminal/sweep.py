"""Prints the odds of a sweep: a grid for each series if two values are varied, else one table."""

from __future__ import annotations

import io
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace

from trampel.engine.api import Finding
from trampel.engine.api.tools import Sweep, SweepCell

from ...formatting import picks_line
from ...i18n import Message
from ...odds_output.series import (
    Series,
    all_odds,
    assumptions_of,
    has_unknown_values,
    labels_of_cells,
    series_of,
)
from ..options import OddsOptions
from .assumptions import print_assumptions
from .console import Console

_AXES_OF_A_GRID = 2
_WIDEST_HEADING = 16
_NARROWEST_COLUMN = 10
#: A file or a pipe takes lines of any length.
_NO_END_OF_LINE = 100_000


def for_user(sweep: Sweep, console: Console) -> Sweep:
    """Returns the sweep with advice on flags in the errors of its cells."""

    def advised(cell: SweepCell) -> SweepCell:
        if cell.error is None:
            return cell
        return replace(cell, error=type(cell.error)(*map(console.for_user, cell.error.findings)))

    return replace(sweep, cells=list(map(advised, sweep.cells)))


def print_sweep(console: Console, sweep: Sweep, options: OddsOptions) -> None:
    marks = _marks_of_refusals(sweep)
    all_series = series_of(sweep, console.lang)
    _print_series(console, sweep, all_series, marks)
    if has_unknown_values(sweep, all_series):
        console.print("", Message("odds-unknown-values"))
    _print_refusals(console, marks)
    for line in filter(None, dict.fromkeys(picks_line(odds, console.lang) for odds in all_odds(sweep))):
        console.print("", line)
    if assumptions := assumptions_of(sweep):
        console.print("")
        print_assumptions(console, assumptions, in_full=options.all_assumptions)


def _print_series(
    console: Console, sweep: Sweep, all_series: list[Series], marks: dict[Finding, str]
) -> None:
    columns = [_texts(series, sweep, marks, console.lang) for series in all_series]
    if len(sweep.axes) == _AXES_OF_A_GRID and _fits(len(sweep.axes[1].values) + 1):
        for series, texts in zip(all_series, columns, strict=True):
            _print_grid(console, sweep, series.label, texts)
    elif all_series:
        headings = [*(axis.label for axis in sweep.axes), *(series.label for series in all_series)]
        rows = [[*labels, *texts] for labels, *texts in zip(labels_of_cells(sweep), *columns, strict=True)]
        console.print("")
        _print_rows(console, headings, rows)


def _print_refusals(console: Console, marks: dict[Finding, str]) -> None:
    if marks:
        console.print("")
    for finding, mark in marks.items():
        console.print(f"{mark} {finding.place()}{finding.message} [{finding.id}]")


def _marks_of_refusals(sweep: Sweep) -> dict[Finding, str]:
    findings = dict.fromkeys(cell.error.findings[0] for cell in sweep.cells if cell.error)
    return {finding: f"({number})" for number, finding in enumerate(findings, 1)}


def _texts(series: Series, sweep: Sweep, marks: dict[Finding, str], lang: str) -> list[str]:
    return [
        f"× {marks[cell.error.findings[0]]}" if cell.error else series.text(value, lang)
        for cell, value in zip(sweep.cells, series.values, strict=True)
    ]


def _line_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _NO_END_OF_LINE


def _fits(columns: int) -> bool:
    return columns * _NARROWEST_COLUMN <= _line_width()


def _print_grid(console: Console, sweep: Sweep, heading: str, texts: list[str]) -> None:
    down, across = sweep.axes
    width = len(across.values)
    console.print("")
    console.print_heading(heading)
    console.print(Message("odds-grid-axes", down=down.label, across=across.label), indent=2)
    rows = [[label, *texts[row * width : (row + 1) * width]] for row, label in enumerate(down.labels)]
    _print_rows(console, ["", *across.labels], rows)


def _print_rows(console: Console, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints a table with rich, which knows how wide letters are. It gets `Text`, so as to read no markup."""
    import rich.console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading, *texts in zip(headings, *rows, strict=True):
        widest = max(_WIDEST_HEADING, *map(len, texts))
        table.add_column(Text(heading), justify="right", max_width=widest, overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    text = io.StringIO()
    width = _line_width() - 2 if _fits(len(headings)) else _NO_END_OF_LINE
    rich.console.Console(file=text, width=width, color_system=None).print(table)
    console.print(*(line.rstrip() for line in text.getvalue().splitlines()), indent=2)
