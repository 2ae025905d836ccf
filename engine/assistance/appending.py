"""Adds an entry below the last one of a section, and leaves the rest of the file as it is."""

from __future__ import annotations

from pathlib import Path
from textwrap import indent

from ..errors import FindingLog
from ..reading.files import Finder
from ..reading.tree import Map, Seq
from .places import Place, TextEdit


def appended(entry: str, section: str, path: Path, finder: Finder) -> TextEdit | None:
    """Returns the edit that adds an entry, or None unless the section has entries on lines of their own."""
    tree = finder.read_tree(path, FindingLog())
    entries = tree.get(section) if isinstance(tree, Map) else None
    if not isinstance(entries, Map | Seq) or entries.inline:
        return None
    span = entries.span
    lines = span.source.lines
    last = min(span.end_line, len(lines))
    # A text of several lines ends where the next line begins.
    while span.end_column == 1 and (last == span.end_line or not lines[last - 1]):
        last -= 1
    end = len(lines[last - 1]) + 1
    return TextEdit(Place(path, last, end, end), "\n\n" + indent(entry.rstrip(), " " * (span.column - 1)))
