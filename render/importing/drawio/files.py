"""Unpacks the pages of a draw.io file or picture, within limits and without XML entities."""

from __future__ import annotations

import base64
import os
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote
from xml.parsers import expat

from trampel.engine.api import limits
from trampel.engine.messages import Message

from ..sketch import Sketch

#: All pages together may have this size, once they are unpacked.
MOST_BYTES = 8 * limits.FILE_BYTES
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
#: A chunk of a PNG begins with its length and its type. Its data and a checksum follow.
_CHUNK_HEADER = struct.Struct(">I4s")
_CHECKSUM_BYTES = 4


@dataclass
class XmlElement:
    """An `XmlElement` is an element of an XML document, with the line that it begins in."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list[XmlElement] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    def all(self, tag: str) -> Iterator[XmlElement]:
        """Yields the elements with a tag, at any depth and including this one."""
        if self.tag == tag:
            yield self
        for child in self.children:
            yield from child.all(tag)


def is_png(path: Path) -> bool:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(len(_PNG_SIGNATURE)) == _PNG_SIGNATURE


def chart_in_picture(path: Path, sketch: Sketch) -> str:
    """Returns the XML that draw.io keeps in a text chunk of a PNG."""
    with path.open("rb") as file:
        file.seek(len(_PNG_SIGNATURE))
        while len(header := file.read(_CHUNK_HEADER.size)) == _CHUNK_HEADER.size:
            length, kind = _CHUNK_HEADER.unpack(header)
            end = file.tell() + length + _CHECKSUM_BYTES
            if kind in (b"tEXt", b"zTXt"):
                keyword, _, data = file.read(min(length, MOST_BYTES)).partition(b"\0")
                if keyword in (b"mxfile", b"mxGraphModel"):
                    return unquote(data) if kind == b"tEXt" else _text_of_packed_chunk(data, sketch)
            file.seek(end)
    raise sketch.error(1, Message("import-no-chart-in-picture"))


def _text_of_packed_chunk(data: bytes, sketch: Sketch) -> str:
    """Unpacks a chunk. After the method's byte, some versions of draw.io omit zlib's header."""
    start = 3 if data[1:2] == b"x" else 1
    return unquote(_inflate(data[start:], MOST_BYTES, sketch, line=1).replace(b"+", b" "))


def pages_of(text: str, sketch: Sketch, line: int | None) -> Iterator[tuple[str, XmlElement]]:
    """Yields each page with its name. All that is packed counts as standing in the line of its page."""
    root = _parse(text, sketch, line)
    if root.tag == "svg" and "content" in root.attributes:
        root = _parse(root.attributes["content"], sketch, root.line)
    if root.tag == "mxGraphModel":
        yield "", root
        return
    if root.tag != "mxfile":
        raise sketch.error(root.line, Message("import-unknown-kind"))
    room = MOST_BYTES
    for page in root.all("diagram"):
        packed = "".join(page.text).strip()
        if packed and not page.children:
            unpacked = _unpack(packed, room, sketch, page.line)
            room -= len(unpacked)
            page.children.append(_parse(unquote(unpacked), sketch, page.line))
        yield page.attributes.get("name", ""), page


def _unpack(packed: str, room: int, sketch: Sketch, line: int) -> bytes:
    try:
        data = base64.b64decode(packed)
    except ValueError:
        raise sketch.error(line, Message("import-damaged-page")) from None
    return _inflate(data, room, sketch, line)


def _inflate(packed: bytes, room: int, sketch: Sketch, line: int) -> bytes:
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = unpacker.decompress(packed, room + 1)
    except zlib.error:
        raise sketch.error(line, Message("import-damaged-page")) from None
    if len(data) > room:
        raise sketch.error(line, Message("import-page-too-large", limit=MOST_BYTES // 2**20), id="limit")
    if not unpacker.eof:
        raise sketch.error(line, Message("import-damaged-page"))
    return data


def _parse(text: str, sketch: Sketch, line: int | None = None) -> XmlElement:
    """Parses XML into its root element. `line` is where the text stands, if it is not the file itself."""
    parser = expat.ParserCreate()
    path = [XmlElement("", {}, 1)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = XmlElement(tag, attributes, line or parser.CurrentLineNumber)
        sketch.check_depth(len(path), element.line)
        path[-1].children.append(element)
        path.append(element)

    def refuse_entities(*_declaration: object) -> None:
        raise sketch.error(line or parser.CurrentLineNumber, Message("import-entities"))

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: path.pop()
    parser.CharacterDataHandler = lambda data: path[-1].text.append(data)
    parser.EntityDeclHandler = refuse_entities
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        column = 1 if line else error.offset + 1
        raise sketch.error(line or error.lineno, Message("import-broken-xml"), column) from None
    return path[0].children[0]
