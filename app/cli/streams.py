"""The three standard streams, any of which may be closed, full or unable to take an umlaut."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys
import unicodedata
from contextlib import suppress
from typing import TextIO

import click

_STANDARD_INPUT = 0
_STANDARD_ERROR = 2

_SPELLINGS = {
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
    "ä": "ae",
    "ö": "oe",
    "ü": "ue",
    "Ä": "Ae",
    "Ö": "Oe",
    "Ü": "Ue",
    "ß": "ss",
    "„": '"',
    "“": '"',
    "”": '"',
}


class OutputError(Exception):
    """Standard output takes nothing. This is no OSError, as those may be reported there, in JSON."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause


def prepare() -> None:
    # Python sets a stream that was closed at its start to None. The next file or pipe to be opened would get
    # that stream's number, and a worker process would take it for the stream.
    if sys.stdin is None:
        _point_at_nothing(_STANDARD_INPUT)
    if sys.stderr is None:
        _point_at_nothing(_STANDARD_ERROR)
        sys.stderr = os.fdopen(_STANDARD_ERROR, "w", encoding="utf-8")
    codecs.register_error("spell-out", _spell_out)
    _on_encoding_errors(sys.stdin, "replace")
    _on_encoding_errors(sys.stdout, "spell-out")
    _on_encoding_errors(sys.stderr, "spell-out")
    if sys.stdout is None:
        raise OutputError(_closed())


def write(text: str) -> None:
    """A line on standard output. Colours are left out unless that is a terminal."""
    try:
        click.echo(text, file=sys.stdout)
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
    """A line on standard error. If that fails, there is nowhere left to say so, and the work goes on."""
    try:
        click.echo(text, file=sys.stderr)
    except OSError:
        _abandon(sys.stderr)


def read_bytes(most: int) -> bytes:
    if sys.stdin is None:
        raise _closed()
    return sys.stdin.buffer.read(most)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _closed() -> OSError:
    return OSError(errno.EBADF, os.strerror(errno.EBADF))


def _abandon(stream: TextIO) -> None:
    """Python writes what is left in a stream's buffer when it exits, and would fail at that again, aloud."""
    with suppress(OSError):
        _point_at_nothing(stream.fileno())


def _point_at_nothing(descriptor: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    if nothing != descriptor:
        os.dup2(nothing, descriptor)
        os.close(nothing)
    os.set_inheritable(descriptor, True)


def _on_encoding_errors(stream: TextIO | None, handler: str) -> None:
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=handler)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """For consoles that are not UTF-8."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(map(_in_ascii, lacking)), error.end


def _in_ascii(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    without_accents = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return without_accents or "?"
