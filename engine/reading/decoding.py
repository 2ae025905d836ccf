"""Decodes files, as editors and Windows save them, into clean lines of text."""

from __future__ import annotations

import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from charset_normalizer import from_bytes

from .. import limits
from ..errors import InputError
from ..findings import CheckId
from ..messages import Joined, Message, cause_of
from ..source import Source, Span
from .text_suffix import renaming_advice

_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)
#: A file that was converted to Windows' line ends twice has two carriage returns.
LINE_END = re.compile(r"\r+\n|\r|\n")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_MEGABYTE = 2**20
#: What is worked out from a file alone is remembered for this many files, or versions of one.
FILES_REMEMBERED = 128


def read_source(path: Path) -> Source:
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    """Returns a file's content, and of one that is too large a little more than the limit."""
    name = str(path)
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError as error:
        missing = Joined((cause_of(error), renaming_advice([path])), "")
        raise _refusal("unreadable", name, Message("file-unreadable", cause=missing)) from None
    except OSError as error:
        if os.path.isdir(path):
            raise _refusal("unreadable", name, Message("file-is-folder")) from None
        raise _refusal("unreadable", name, Message("file-unreadable", cause=cause_of(error))) from None
    except ValueError:
        cause = Message("refused-bad-name")
        raise _refusal("unreadable", name, Message("file-unreadable", cause=cause)) from None


@lru_cache(FILES_REMEMBERED)
def decode(data: bytes, name: str) -> Source:
    """Returns the source of a file. It is the same object for as long as the file stays the same."""
    text = normalised(text_in(data, name)).rstrip(_DOS_END_OF_FILE)
    return Source(name, [line.rstrip(" \t\xa0") for line in LINE_END.split(text)])


def text_in(data: bytes, name: str) -> str:
    """Returns a file's text as an editor shows it. Raises `InputError` if it is no text."""
    if len(data) > limits.FILE_BYTES:
        raise _refusal("limit", name, Message("file-too-large", megabytes=limits.FILE_BYTES // _MEGABYTE))
    # With no sample to judge, the first encoding that fits is taken. A sample with `≥1,500` in it
    # can pass for a mess in UTF-8, and would then be read as Windows-1252.
    reading = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if reading is None or "\0" in str(reading):
        raise _refusal("unreadable", name, Message("file-not-text"))
    return str(reading).lstrip(_BYTE_ORDER_MARK)


def normalised(text: str) -> str:
    """Returns a text with the characters that a source has for it, which may be fewer."""
    composed = unicodedata.normalize("NFC", text)
    return _SURROGATE_PAIR.sub(_as_one_escape, composed).lstrip(_BYTE_ORDER_MARK)


def _refusal(id: CheckId, name: str, message: Message) -> InputError:
    """Returns an error about a file as a whole."""
    return InputError.at(id, Span.at(Source(name, [])), message)


def _as_one_escape(pair: re.Match[str]) -> str:
    """Joins the two escapes in which JSON writes an emoji, as YAML wants one."""
    character = bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
    return f"\\U{ord(character):08x}"
