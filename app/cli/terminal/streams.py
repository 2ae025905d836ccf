"""Writes to the standard streams. They carry UTF-8, and any of them may be closed or full."""

from __future__ import annotations

import io
import os
import sys
from typing import TextIO

import click


class OutputError(Exception):
    """Says that standard output takes nothing. It is no `OSError`, as those may be reported there."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause


def prepare() -> None:
    # Python makes a closed stream None. Its stand-in is opened the wrong way round, and so fails as closed.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def write(text: str) -> None:
    """Writes a line to standard output."""
    try:
        _echo(text, sys.stdout)
    except OSError as error:
        _abandon(sys.stdout)
        raise OutputError(error) from None


def write_bytes(data: bytes) -> None:
    try:
        # Without a buffer, as under `python -u`, one call may take only a part.
        while data:
            written = sys.stdout.buffer.write(data)
            data = data[written:]
        sys.stdout.buffer.flush()
    except OSError as error:
        _abandon(sys.stdout)
        raise OutputError(error) from None


def write_aside(text: str) -> None:
    """Writes a line to standard error. If that fails, nothing can say so, and the work goes on."""
    try:
        _echo(text, sys.stderr)
    except OSError:
        _abandon(sys.stderr)


def _echo(text: str, stream: TextIO) -> None:
    click.echo(text, stream, color=False if os.environ.get("NO_COLOR") else None)


def _abandon(stream: TextIO) -> None:
    """Discards what is left in a stream's buffer, at which Python would fail again when it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
