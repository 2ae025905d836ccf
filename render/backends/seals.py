"""A seal is a comment with a drawing's hash. By it, trampel later knows the file as its own and unchanged."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass

_BYTES_OF_THE_LAST_PNG_CHUNK = 12


@dataclass(frozen=True)
class Seal:
    """A `Seal` says how and where a file format takes a comment."""

    #: This function turns a text into a comment.
    comment: Callable[[bytes], bytes]
    #: This function returns the last offset in a file at which a comment may stand.
    offset: Callable[[bytes], int] = len
    #: A text file still counts as unchanged if it has got the line ends of Windows.
    is_text: bool = True

    def apply(self, data: bytes) -> bytes:
        offset = self.offset(data)
        return data[:offset] + self._comment_for(data) + data[offset:]

    def is_intact(self, data: bytes) -> bool:
        """Returns whether `data` is just what `apply` once returned."""
        if self.is_text:
            data = data.replace(b"\r\n", b"\n")
        end = self.offset(data)
        start = end - len(self._comment_for(b""))
        return data[start:end] == self._comment_for(data[:start] + data[end:])

    def _comment_for(self, data: bytes) -> bytes:
        return self.comment(b"trampel " + hashlib.sha256(data).hexdigest()[:16].encode())


def comment_line(opening: bytes, closing: bytes = b"") -> Seal:
    """Returns the seal for a text format whose comments stand between `opening` and `closing`."""
    return Seal(lambda text: opening + text + closing + b"\n")


def _png_comment(text: bytes) -> bytes:
    content = b"Comment\0" + text
    return len(content).to_bytes(4) + b"tEXt" + content + zlib.crc32(b"tEXt" + content).to_bytes(4)


XML_COMMENT = comment_line(b"<!-- ", b" -->")
PDF_COMMENT = Seal(comment_line(b"% ").comment, lambda data: data.rfind(b"startxref"), is_text=False)
PNG_COMMENT = Seal(_png_comment, lambda data: len(data) - _BYTES_OF_THE_LAST_PNG_CHUNK, is_text=False)
