"""Opens states and settings, which may be a program's mapping, a file, or the bytes of a file."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from ..errors import FindingLog
from ..messages import Message
from ..model.types import Value
from ..reading.decoding import decode
from ..reading.files import Finder, evident_kind, head_of
from ..reading.kinds import describe_kind
from ..reading.parsing.parser import parse
from ..reading.tree import Map, Scalar
from ..source import Source
from ..spelling import fold

#: A state or settings is given as a mapping, or as the path or bundled name of a file.
Data: TypeAlias = Mapping[str, Value] | str | os.PathLike[str] | None


def open_data(given: Data, finder: Finder) -> Value:
    """Returns a state or settings, read from its file if it is named. Its reader checks its shape."""
    if given is None:
        return {}
    # A scalar is what a file held in place of a mapping, and so no name of another file.
    if isinstance(given, Scalar) or not isinstance(given, str | os.PathLike):
        return given
    return _parse_data(finder.read(finder.locate(given, state=True)))


def source_of(state: object) -> Source | None:
    """Returns the file that an opened state was read from, if there is one."""
    return state.span.source if isinstance(state, Map) else None


def source_lines_of(state: object) -> Sequence[str]:
    source = source_of(state)
    return source.lines if source else ()


def with_values(state: Data, values: Mapping[str, object], names: Mapping[str, str]) -> Data:
    """Returns a state or an entry with these values in place of its own. `names` maps spellings to names."""
    if not values or not isinstance(state, Mapping):
        return state
    replaced = {names[fold(name)] for name in values if fold(name) in names}
    merged: dict[str, Value] = Map(state.span) if isinstance(state, Map) else {}
    merged.update({key: value for key, value in state.items() if names.get(fold(str(key))) not in replaced})
    merged.update(values)
    return merged


def read_data(content: bytes, name: str) -> Value:
    """Parses a state or settings from the bytes of a file with that name."""
    return _parse_data(decode(content, name))


def _parse_data(source: Source) -> Value:
    log = FindingLog()
    tree = parse(source, log)
    kind = evident_kind(tree, Path(source.name)) if tree else "data"
    if tree and kind not in ("data", "game"):
        found = describe_kind(kind or "flow")
        message = Message("file-is-no-data", found=found, wanted=describe_kind("data"))
        log.add("wrong-kind", head_of(tree), message)
    log.raise_errors()
    return tree
