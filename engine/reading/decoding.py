"""Decodes files, as editors and Windows save them, into clean lines of text."""

from __future__ import annotations

import re
import unicodedata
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
_LINE_END = re.compile(r"\r+\n|\r|\n")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_MEGABYTE = 2**20


def read_source(path: Path) -> Source:
    name = str(path)
    try:
        if path.is_dir():
            raise _refusal("unreadable", name, Message("file-is-folder"))
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError as error:
        missing = Joined((cause_of(error), renaming_advice([path])), "")
        raise _refusal("unreadable", name, Message("file-unreadable", cause=missing)) from None
    except OSError as error:
        raise _refusal("unreadable", name, Message("file-unreadable", cause=cause_of(error))) from None
    except ValueError:
        cause = Message("refused-bad-name")
        raise _refusal("unreadable", name, Message("file-unreadable", cause=cause)) from None
    return decode(data, name)


def decode(data: bytes, name: str) -> Source:
    if len(data) > limits.FILE_BYTES:
        raise _refusal("limit", name, Message("file-too-large", megabytes=limits.FILE_BYTES // _MEGABYTE))
    # With no sample to judge, the first encoding that fits is taken. A sample with `≥1,500` in it
    # can pass for a mess in UTF-8, and would then be read as Windows-1252.
    reading = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if reading is None or "\0" in str(reading):
        raise _refusal("unreadable", name, Message("file-not-text"))
    text = unicodedata.normalize("NFC", str(reading))
    text = _SURROGATE_PAIR.sub(_as_one_escape, text)
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    return Source(name, [line.rstrip(" \t\xa0") for line in _LINE_END.split(text)])


def _refusal(id: CheckId, name: str, message: Message) -> InputError:
    """Returns an error about a file as a whole."""
    return InputError.at(id, Span.at(Source(name, [])), message)


def _as_one_escape(pair: re.Match[str]) -> str:
    """Joins the two escapes in which JSON writes an emoji, as YAML wants one."""
    character = bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
    return f"\\U{ord(character):08x}"
