"""Prints messages, findings and JSON in the user's language."""

from __future__ import annotations

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import click

from trampel.engine.api import Finding, printable
from trampel.engine.messages import Translatable, without_controls

from ...i18n import translate
from . import streams
from .advice import with_advice

Colour = Literal["red", "green", "yellow", "cyan"]

_NARROWEST_TERMINAL = 40


@dataclass(frozen=True)
class Console:
    """Prints to the standard streams in one language."""

    lang: str

    def words(self, text: Translatable) -> str:
        return without_controls(translate(text, self.lang))

    def print(
        self, *lines: Translatable, indent: int = 0, colour: Colour | None = None, bold: bool = False
    ) -> None:
        for line in lines:
            streams.write(_styled(" " * indent + self.words(line), colour, bold))

    def print_heading(self, heading: Translatable) -> None:
        self.print(heading, bold=True)

    def print_wrapped(
        self, *lines: Translatable, indent: int = 0, colour: Colour | None = None, bold: bool = False
    ) -> None:
        """Prints lines. On a terminal, long ones break between words and go on indented."""
        for line in lines:
            self.print(_wrapped(" " * indent + self.words(line)), colour=colour, bold=bold)

    def print_aside(self, line: Translatable) -> None:
        """Prints a line that is not part of the result, on standard error."""
        streams.write_aside(self.words(line))

    def print_json(self, data: object) -> None:
        """Prints data as JSON. Any findings in it must have gone through `for_user` before."""
        streams.write(json.dumps(data, indent=2, ensure_ascii=False))

    def for_user(self, finding: Finding) -> Finding:
        """Returns the finding in the user's language, with advice on the flags that would help."""
        return with_advice(finding).in_language(self.lang)

    def print_findings(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            streams.write(_coloured(self.for_user(finding)))

    def print_findings_aside(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            streams.write_aside(_coloured(self.for_user(finding)))


def _styled(text: str, colour: Colour | None, bold: bool) -> str:
    if colour is None and not bold:
        return text
    return click.style(text, colour, bold=bold or None)


def _wrapped(line: str) -> str:
    if not sys.stdout.isatty():
        return line
    width = max(shutil.get_terminal_size().columns, _NARROWEST_TERMINAL)
    indent = line.removesuffix(line.lstrip())
    return textwrap.fill(line, width, subsequent_indent=indent + "  ", break_on_hyphens=False)


def _coloured(finding: Finding) -> str:
    colour = "red" if finding.severity == "error" else "yellow"
    label = click.style(f"{finding.severity_label}: ", colour, bold=True)
    lines = [f"{finding.place()}{label}{printable(finding.message)} [{finding.id}]"]
    if excerpt := finding.excerpt_lines():
        source_line, underline = excerpt
        lines += [source_line, click.style(underline, colour)]
    return "\n".join(lines)
