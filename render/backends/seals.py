"""Puts a hash into a drawing as a comment, by which trampel later knows it as its own and unchanged."""

from __future__ import annotations

import hashlib
import zlib

_COMMENTS = {
    "svg": b"<!-- %s -->\n",
    "html": b"<!-- %s -->\n",
    "dot": b"// %s\n",
    "mermaid": b"%%%% %s\n",
    "pdf": b"%% %s\n",
}
_BYTES_OF_THE_LAST_PNG_CHUNK = 12


def sealed(data: bytes, format: str) -> bytes:
    place = _place_of_seal(data, format)
    return data[:place] + _seal(data, format) + data[place:]


def is_sealed(data: bytes, format: str) -> bool:
    """Returns whether these bytes are just what `sealed` once gave, but for the line ends of a text."""
    if format not in ("pdf", "png"):
        data = data.replace(b"\r\n", b"\n")
    end = _place_of_seal(data, format)
    start = end - len(_seal(b"", format))
    return data[start:end] == _seal(data[:start] + data[end:], format)


def _place_of_seal(data: bytes, format: str) -> int:
    """Returns the last offset at which the format allows a comment."""
    if format == "pdf":
        return data.rfind(b"startxref")
    if format == "png":
        return len(data) - _BYTES_OF_THE_LAST_PNG_CHUNK
    return len(data)


def _seal(data: bytes, format: str) -> bytes:
    text = b"trampel " + hashlib.sha256(data).hexdigest()[:16].encode()
    if format == "png":
        return _png_chunk(b"tEXt", b"Comment\0" + text)
    return _COMMENTS[format] % text


def _png_chunk(kind: bytes, content: bytes) -> bytes:
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)
