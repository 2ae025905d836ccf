"""Translates between the protocol's URIs and positions, and the engine's paths and places."""

from __future__ import annotations

import re
from bisect import bisect_right
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from trampel.engine.api import InputError, Span
from trampel.engine.api.assistance import Place, normalised, read_bytes, text_in

_LINE_END = re.compile(r"\r\n|\r|\n")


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
        self._lines: dict[Path, list[str]] = {}

    def uri_of(self, path: Path) -> str:
        return self._opened[path].uri if path in self._opened else from_fs_path(str(path)) or ""

    def place_at(self, path: Path, position: types.Position) -> Place:
        line = self._line(path, position.line + 1)
        offset = bisect_right(
            range(1, len(line) + 1), position.character, key=lambda end: self._units(line[:end])
        )
        column = len(normalised(line[:offset])) + 1
        return Place(path, position.line + 1, column, column)

    def range_of(self, place: Place) -> types.Range:
        path, line, column, end_column = place
        return types.Range(self._position(path, line, column), self._position(path, line, end_column))

    def range_of_span(self, path: Path, span: Span) -> types.Range:
        start = self._position(path, span.line, span.column)
        return types.Range(start, self._position(path, span.end_line, span.end_column))

    def location_of(self, place: Place) -> types.Location:
        return types.Location(self.uri_of(place.path), self.range_of(place))

    def _position(self, path: Path, number: int, column: int) -> types.Position:
        line = self._line(path, number)
        offset = bisect_right(
            range(1, len(line) + 1), column - 1, key=lambda end: len(normalised(line[:end]))
        )
        return types.Position(number - 1, self._units(line[:offset]))

    def _units(self, text: str) -> int:
        units: int = self._codec.client_num_units(text)
        return units

    def _line(self, path: Path, number: int) -> str:
        if path not in self._lines:
            self._lines[path] = _LINE_END.split(self._text(path))
        lines = self._lines[path]
        return lines[number - 1] if number <= len(lines) else ""

    def _text(self, path: Path) -> str:
        if path in self._opened:
            return self._opened[path].text
        try:
            return text_in(read_bytes(path), str(path))
        except InputError:
            return ""
