"""Prints a run at the terminal: its trace, its request and its report."""

from __future__ import annotations

from trampel.engine.api import Request, RollToMake, Run, WordedTable, presenter_of, report_of
from trampel.engine.messages import Joined, Translatable, alternatives

from ...i18n import Message, translate
from .assumptions import print_assumptions
from .console import Console


class Transcript:
    """Prints a run as it grows, each line once."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self._has_title = False
        self._lines_printed = 0

    def catch_up(self, run: Run) -> None:
        report = report_of(run)
        if not self._has_title:
            self.console.print_wrapped(report.title, bold=True)
            self.console.print("")
            self._has_title = True
        lines = report.trace_lines()
        self.console.print_wrapped(*lines[self._lines_printed :])
        self._lines_printed = len(lines)

    def rewind(self, run: Run) -> None:
        """Forgets the printed lines that an undo has taken back, so that their successors are printed."""
        self._lines_printed = min(self._lines_printed, len(report_of(run).trace_lines()))

    def print_report(self, run: Run, *, all_assumptions: bool) -> None:
        self.catch_up(run)
        self.console.print("")
        report = report_of(run)
        for heading, lines in report.sections():
            self.console.print_wrapped(heading, bold=True)
            self.console.print_wrapped(*lines, indent=2)
        if report.verdict:
            print_assumptions(self.console, report.assumptions, in_full=all_assumptions)


def request_lines(run: Run, request: Request, lang: str) -> list[str]:
    """Returns who is asked for what, and then the tables to read or what each roll would bring."""
    text = request.text
    if request.player:
        text = f"{presenter_of(run).player(request.player)}: {text}"
    roll = request.roll
    if roll is None:
        return [text, *(f"  {line}" for table in request.tables for line in _table_lines(table))]
    return [f"{text} ({translate(_what_to_type(roll), lang)})", *(f"  {hint}" for hint in roll.hints)]


def _what_to_type(roll: RollToMake) -> Translatable:
    if roll.faces and roll.choices == roll.faces:
        return alternatives(face.label for face in roll.faces)
    each_die = Message("dialogue-each-die", example=roll.example)
    if roll.faces and roll.needs_each_die:
        return Joined((each_die, ", ".join(face.label for face in roll.faces)), "; ")
    if roll.needs_each_die:
        return each_die
    if roll.scores:
        return Joined((each_die, Message("dialogue-or-scores", scores=roll.how_to_give_scores)), "; ")
    numbers = f"{roll.lowest}–{roll.highest}" if roll.lowest >= 0 else f"{roll.lowest}..{roll.highest}"
    if roll.takes == "total":
        return numbers
    return alternatives([numbers, each_die])


def _table_lines(table: WordedTable) -> list[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [table.title, *lines]
