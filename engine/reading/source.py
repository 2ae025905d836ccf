"""Bytes, as editors and Windows save them, to clean lines of text."""

from __future__ import annotations

import codecs
import re
import unicodedata
from pathlib import Path

from .. import limits
from ..errors import InputError
from ..findings import CheckId, Finding
from ..source import Source, Span

#: What XML cannot hold, and what YAML alone takes for a line break.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


def read_source(path: Path) -> Source:
    try:
        if path.is_dir():
            raise refusal("unreadable", str(path), "this is a folder; name a file in it")
        with path.open("rb") as file:
            return decode(file.read(limits.FILE_BYTES + 1), str(path))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise refusal("unreadable", str(path), f"cannot read this file: {cause}") from None


def decode(data: bytes, name: str) -> Source:
    if len(data) > limits.FILE_BYTES:
        raise refusal("limit", name, f"the file is larger than {limits.FILE_BYTES // 2**20} MB; split it")
    text = _text(data)
    if text is None or "\0" in text:
        raise refusal("unreadable", name, "this is not a text file; save it as plain text in UTF-8")
    text = _SURROGATE_PAIR.sub(_one_escape, unicodedata.normalize("NFC", text))
    lines = re.split(r"\r+\n|\r|\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return Source(name, [line.rstrip(" \t\xa0") for line in lines])


def refusal(id: CheckId, name: str, message: str) -> InputError:
    """An error about a file as a whole."""
    return InputError(Finding.at(id, Span.at(Source(name, [])), message))


def _text(data: bytes) -> str | None:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if wide else ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _one_escape(pair: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML wants as one."""
    return f"\\U{ord(bytes.fromhex(pair[1] + pair[2]).decode('utf-16-be')):08x}"
