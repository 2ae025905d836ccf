"""Describes what a name stands for, from the entry that defines it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from ..messages import Joined, Message, Translatable, pick_language, translate
from ..model.rules import Status
from ..name_log import Definition
from ..presentation.assumptions import status_label
from ..reading.files import parsed_source
from ..reading.kinds import NODE_KINDS
from ..reading.tree import Map, Scalar, Seq, Tree
from .places import Place
from .symbols import SymbolIndex
from .workspace import Workspace

_KINDS = {
    "nodes": Message("part-box"),
    "terms": Message("part-term"),
    "tables": Message("part-table"),
    "modifiers": Message("part-modifier"),
    "dice": Message("part-die"),
    "settings": Message("part-setting"),
    "state": Message("part-state"),
    "var": Message("part-var"),
    "rulings": Message("part-ruling"),
    "outcomes": Message("part-outcome"),
    "field": Message("kind-field"),
    "values": Message("kind-value"),
}
_STATUSES: dict[str, Message] = {status: status_label(status) for status in get_args(Status)}
#: An entry's text is under the first of these keys that it has.
_KEYS_OF_TEXTS = ("label", "title", "means", *NODE_KINDS)


def hover(workspace: Workspace, cursor: Place) -> tuple[Place, str] | None:
    """Returns the word at the cursor, and what it stands for."""
    index = SymbolIndex(workspace.check(only=cursor.path).names)
    symbol = index.symbol_at(cursor)
    if symbol is None:
        return None
    place = next(iter(symbol.occurrences))
    if definition := index.definitions.get(place) or index.definitions.get(symbol.definition):
        return place, describe(definition, index, workspace.lang)
    if symbol.occurrences[symbol.definition]:
        lines = workspace.finder.read(symbol.definition.path).lines
        return place, lines[symbol.definition.line - 1].strip()
    return place, symbol.definition.path.name


def describe(definition: Definition, index: SymbolIndex, lang: str) -> str:
    """Returns a heading with the kind and the name, and below it what the entry says."""
    heading = Joined((*filter(None, [_KINDS.get(definition.section)]), definition.name), " ")
    lines: list[Translatable] = [heading]
    entry = definition.entry
    if isinstance(entry, Map):
        lines += [text_of(entry, lang), *_facts(entry), _reason(entry, index, lang)]
    elif isinstance(entry, Scalar | Seq) and entry != definition.name:
        lines.append(f"= {_as_written(entry)}")
    return "\n".join(filter(None, (translate(line, lang) for line in lines)))


def text_of(entry: object, lang: str) -> str:
    """Returns the label, the meaning or the text of an entry, on one line."""
    texts = (_text(entry.get(key), lang) for key in _KEYS_OF_TEXTS) if isinstance(entry, Map) else ()
    return next(filter(None, texts), "")


def _text(written: Tree | None, lang: str) -> str:
    versions = dict(written) if isinstance(written, Map) else {"": written}
    version = pick_language(versions, lang, None)
    return " ".join(version.split()) if isinstance(version, Scalar) else ""


def _facts(entry: Map) -> Iterator[str]:
    if "is" in entry:
        yield f"= {_as_written(entry['is'])}"
    for key in ("number", "default", "type", "min", "max", "faces"):
        if isinstance(entry.get(key), Scalar | Seq):
            yield f"{key}: {_as_written(entry[key])}"
    if values := [*entry.map("values"), *entry.scalars("values")]:
        yield f"values: {', '.join(values)}"
    if grid := entry.scalar("grid"):
        yield grid.rstrip()
    for id, row in entry.map("rows").items():
        yield f"{id}: {row.word('add') if isinstance(row, Map) else ''}"


def _as_written(tree: Tree) -> str:
    return " ".join((tree.as_written() if isinstance(tree, Seq) else str(tree)).split())


def _reason(entry: Map, index: SymbolIndex, lang: str) -> Translatable:
    """Returns the entry's status and reason. A house rule's new value has not the reason of the old one."""
    value = entry.get("default", entry.get("is"))
    file = parsed_source(value.span.source)[0] if value is not None else None
    if isinstance(file, Map) and "extends" in file:
        reason = entry.get("reason")
        is_explained = reason is not None and reason.span.source is file.span.source
        text = _text(reason if is_explained else file.get("reason", file.get("title")), lang)
        return Joined(tuple(filter(None, [_STATUSES["house"], text])), ": ")
    named = entry.scalar("ruling")
    ruling = index.definition_behind(named, named.span) if named else None
    source = Map(entry.span, ruling.entry | entry) if ruling and isinstance(ruling.entry, Map) else entry
    status = _STATUSES.get(source.word("status") or "")
    return Joined(tuple(filter(None, [status, _text(source.get("reason"), lang)])), ": ")
