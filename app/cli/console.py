"""Printing and exit codes. Errors end up here as messages, never as tracebacks."""

from __future__ import annotations

import codecs
import io
import json
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from trampel.engine.api import Finding, TrampelError

DONE, FOUND, WAITING, INTERRUPTED = 0, 1, 3, 130
_ASCII = {
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "→": "->",
    "─": "-",
    "–": "-",
    "−": "-",
    "×": "x",
    "·": "|",
    "█": "#",
}
_ASCII |= {
    "ä": "ae",
    "ö": "oe",
    "ü": "ue",
    "Ä": "Ae",
    "Ö": "Oe",
    "Ü": "Ue",
    "ß": "ss",
    **dict.fromkeys("„“”", '"'),
}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """For consoles that are not UTF-8."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    spelt = (
        _ASCII.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() or "?"
        for c in lacking
    )
    return "".join(spelt), error.end


def guarded(work: Callable[[], int], as_json: bool) -> None:
    codecs.register_error("spell-out", _spell_out)
    for stream, errors in ((sys.stdout, "spell-out"), (sys.stderr, "spell-out"), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        sys.exit(_exit_code(work, as_json))
    except KeyboardInterrupt:
        click.echo(err=True)
        sys.exit(INTERRUPTED)


def _exit_code(work: Callable[[], int], as_json: bool) -> int:
    from trampel.engine.api import Finding, InputError, TrampelError

    try:
        return work()
    except TrampelError as error:
        return _failed(error, as_json)
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        place = f" '{error.filename}'" if error.filename else ""
        return _failed(
            InputError(Finding("system", f"cannot use{place}: {error.strerror or error}")), as_json
        )


def _failed(error: TrampelError, as_json: bool) -> int:
    if as_json:
        print_json(error.as_dict())
    else:
        print_findings(error.findings, err=True)
    return FOUND


def echo(*lines: str, err: bool = False) -> None:
    if lines:
        click.echo("\n".join(lines), file=sys.stderr if err else sys.stdout)


def fitted(lines: Iterable[str]) -> list[str]:
    """On a terminal, long lines break between words and go on indented."""
    if not sys.stdout.isatty():
        return list(lines)
    width = max(shutil.get_terminal_size().columns, 40)
    indents = ((line, line[: len(line) - len(line.lstrip())] + "  ") for line in lines)
    return [
        textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)
        for line, indent in indents
    ]


def heading(text: str) -> str:
    return click.style(text, bold=True)


def print_json(data: Any) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower().startswith("utf")
    echo(json.dumps(data, indent=2, ensure_ascii=not is_utf8))


def print_findings(findings: Iterable[Finding], *, err: bool = False) -> None:
    for finding in findings:
        head, *excerpt = str(finding).split("\n")
        colour = "red" if finding.severity == "error" else "yellow"
        head = head.replace(
            f"{finding.severity}: ", click.style(f"{finding.severity}: ", colour, bold=True), 1
        )
        echo(head, *excerpt[:1], *(click.style(line, colour) for line in excerpt[1:]), err=err)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
