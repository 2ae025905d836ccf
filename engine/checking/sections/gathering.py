"""Gathers one section, such as `terms`, from all files of a load, with their house rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...messages import Message
from ...name_log import note_definition, note_lookup
from ...reading.documents import RuleDocument
from ...reading.dropping import without_dropped
from ...reading.house_rules import merged_entries, section_of
from ...reading.tree import Map, Scalar, Tree, is_broken, plain
from ..context import Context


class Definition(NamedTuple):
    """A Definition is an entry of a section with its key as written, such as a term's with parameters."""

    key: Scalar
    entry: Tree


def gather(section: str, documents: Sequence[RuleDocument], context: Context) -> dict[str, Definition]:
    """Returns a section's entries by name. Only a house rule may redefine a name that is taken."""
    if not documents:
        return {}
    files = _each_once(document.layers[0] for document in documents)
    house_rules = _each_once(layer for document in documents for layer in document.layers[1:])
    keys: dict[str, Scalar] = {}
    entries = _entries_of(section, files, keys, context)
    for house_rule in house_rules:
        paths = [path for path in house_rule.scalars("drop") if section_of(path) == section]
        if section == "terms":
            paths = [Scalar(without_parameters(path), path.span) for path in paths]
        entries = without_dropped(Map.single(section, entries), paths, context.log).map(section)
        given = _entries_of(section, [house_rule], keys, context)
        entries = merged_entries(section, _with_own_fields(entries, given), given, context.log)
    context.definitions.update({(section, str(name)): keys[name] for name in entries})
    for name, entry in entries.items():
        note_definition(name, section, entry)
    return {str(name): Definition(keys[name], entry) for name, entry in entries.items()}


def without_parameters(term: str) -> str:
    """Turns `heavy(f)` into `heavy`, and the path `terms.heavy(f).means` into `terms.heavy.means`."""
    return re.sub(r"\s*\([^)]*\)?", "", term).strip()


def _each_once(files: Iterable[Map]) -> list[Map]:
    return list({file.span.source: file for file in files}.values())


def _entries_of(section: str, files: Sequence[Map], keys: dict[str, Scalar], context: Context) -> Map:
    """Returns the entries of these files by name, and notes in `keys` where each was last written."""
    entries = Map(files[0].map(section).span)
    for file in files:
        if is_broken(file.get(section)):
            context.symbols.incomplete = True
        for key, entry in file.map(section).items():
            name = Scalar(without_parameters(key), key.span) if section == "terms" else key
            note_lookup(name, keys)
            if name in entries and plain(entries[name]) != plain(entry):
                message = Message("defined-twice", name=name, place=str(keys[name].span))
                context.log.add("duplicate-name", key.span, message)
            entries[name] = entry
            keys[name] = key
    return entries


def _with_own_fields(entries: Map, given: Map) -> Map:
    """Gives a list that shares another's fields a copy of them, if a house rule changes its fields."""
    for name, entry in given.items():
        shared = entries.map(entries.map(name).word("fields") or "").map("fields")
        if shared and isinstance(entry, Map) and entry.map("fields"):
            entries[name] = entries.map(name).having("fields", shared)
    return entries
