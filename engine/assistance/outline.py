"""Outlines a file: its sections, and the boxes, names or examples in each."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..errors import FindingLog
from ..reading.tree import Map, Scalar, Seq, Tree
from ..source import Span
from .hover import text_of
from .workspace import Workspace


class OutlineEntry(NamedTuple):
    """An OutlineEntry is a section of a file, or one entry of a section."""

    name: str
    text: str
    #: The first span is that of the name, and the second that of the whole entry.
    key: Span
    span: Span
    children: list[OutlineEntry]


def outline(workspace: Workspace, path: Path) -> list[OutlineEntry]:
    tree = workspace.finder.read_tree(path, FindingLog())
    if not isinstance(tree, Map):
        return []
    return [
        _entry(key, section, workspace.lang)._replace(text="", children=_entries_in(section, workspace.lang))
        for key, section in tree.items()
        if key.strip() and isinstance(section, Map | Seq)
    ]


def _entries_in(section: Tree, lang: str) -> list[OutlineEntry]:
    if isinstance(section, Map):
        return [_entry(key, entry, lang) for key, entry in section.items() if key.strip()]
    named = [(item.scalar("name"), item) for item in section if isinstance(item, Map)]
    return [_entry(name, item, lang) for name, item in named if name and name.strip()]


def _entry(name: Scalar, entry: Tree, lang: str) -> OutlineEntry:
    spans = (name.span, entry.span)
    start = min((span.line, span.column) for span in spans)
    end = max((span.end_line, span.end_column) for span in spans)
    return OutlineEntry(str(name), text_of(entry, lang), name.span, Span(name.span.source, *start, *end), [])
