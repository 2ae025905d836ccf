"""Translates between the protocol's URIs and positions, and the engine's paths and places."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from trampel.engine.api import InputError, Span
from trampel.engine.api.assistance import LINE_END, Place, normalised, read_bytes, text_in


class _Line(NamedTuple):
    """A _Line is a line as the engine counts them, with its number in the protocol."""

    text: str
    number: int


def path_of(uri: str) -> Path | None:
    """Returns the real path of a URI, or None for a document that is no file."""
    name = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(name).resolve() if name else None


class Documents:
    """Documents are the texts of all files as the client has them, for the time of one request.

    The protocol counts code units of the text as it was typed. The engine counts characters of the normalised
    text, in which an umlaut is always one.
    """

    def __init__(self, opened: dict[Path, types.TextDocumentItem], codec: PositionCodec) -> None:
        self._opened = opened
        self._codec = codec
        self._lines: dict[Path, list[_Line]] = {}

    def uri_of(self, path: Path) -> str:
        return self._opened[path].uri if path in self._opened else from_fs_path(str(path)) or ""

    def place_at(self, path: Path, position: types.Position) -> Place:
        number = bisect_right(self._lines_of(path), position.line, key=lambda line: line.number)
        line = self._line(path, number).text
        offset = bisect_right(
            range(1, len(line) + 1), position.character, key=lambda end: self._units(line[:end])
        )
        column = len(normalised(line[:offset])) + 1
        return Place(path, number, column, column)

    def range_of(self, place: Place) -> types.Range:
        path, line, column, end_column = place
        return types.Range(self._position(path, line, column), self._position(path, line, end_column))

    def range_of_span(self, path: Path, span: Span) -> types.Range:
        start = self._position(path, span.line, span.column)
        return types.Range(start, self._position(path, span.end_line, span.end_column))

    def location_of(self, place: Place) -> types.Location:
        return types.Location(self.uri_of(place.path), self.range_of(place))

    def _position(self, path: Path, number: int, column: int) -> types.Position:
        line, in_protocol = self._line(path, number)
        offset = bisect_right(
            range(1, len(line) + 1), column - 1, key=lambda end: len(normalised(line[:end]))
        )
        return types.Position(in_protocol, self._units(line[:offset]))

    def _units(self, text: str) -> int:
        units: int = self._codec.client_num_units(text)
        return units

    def _line(self, path: Path, number: int) -> _Line:
        lines = self._lines_of(path)
        return lines[number - 1] if number <= len(lines) else _Line("", number - 1)

    def _lines_of(self, path: Path) -> list[_Line]:
        """Returns a file's lines. To the protocol, a line end with two carriage returns is two."""
        if path not in self._lines:
            text = self._text(path)
            numbers = accumulate((end.count("\r") or 1 for end in LINE_END.findall(text)), initial=0)
            self._lines[path] = list(map(_Line, LINE_END.split(text), numbers))
        return self._lines[path]

    def _text(self, path: Path) -> str:
        if path in self._opened:
            return self._opened[path].text
        try:
            return text_in(read_bytes(path), str(path))
        except InputError:
            return ""
