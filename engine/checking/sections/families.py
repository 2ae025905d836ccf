"""Finds families: record lists with the same fields, whose records are of one type."""

from __future__ import annotations

import json
from collections.abc import Mapping

from ...errors import FindingLog
from ...messages import Message
from ...model.types import RecordType
from ...name_log import note_lookup
from ...reading.tree import Map, Scalar, Tree, broken_at, plain
from ...spelling import suggestion
from .gathering import Definition


def with_shared_fields(state: Mapping[str, Definition], log: FindingLog) -> dict[str, Definition]:
    """Returns the state with another list's fields put in wherever `fields` names that list."""
    declared = {
        name: entry.map("fields")
        for name, (_, entry) in state.items()
        if isinstance(entry, Map) and isinstance(entry.get("fields"), Map)
    }
    filled = dict(state)
    for name, (key, entry) in state.items():
        if isinstance(entry, Map) and (other := entry.scalar("fields")) is not None:
            note_lookup(other, [state[known].key for known in declared])
            filled[name] = Definition(key, entry.having("fields", _fields_of(other, declared, log)))
    return filled


def _fields_of(name: Scalar, declared: Mapping[str, Map], log: FindingLog) -> Tree:
    if name in declared:
        return declared[name]
    message = Message("no-fields-to-share", name=name, suggestion=suggestion(name, declared))
    log.add("unknown-name", name.span, message)
    return broken_at(name.span)


def types_of_records(state: Mapping[str, Definition]) -> dict[str, RecordType]:
    """Returns the type of each list's records. Fields may differ in their labels, but not in order."""
    families: dict[str, str] = {}
    types = {}
    for name, (_, entry) in state.items():
        if isinstance(entry, Map) and "fields" in entry:
            fields = json.dumps(_without_labels(entry["fields"], are_names=True))
            types[name] = RecordType(name, family=families.setdefault(fields, name))
    return types


def _without_labels(tree: Tree, *, are_names: bool = False) -> object:
    """Returns a declaration as plain data. With `are_names`, its keys are the author's own."""
    if not isinstance(tree, Map):
        return plain(tree)
    return {
        str(key): _without_labels(value, are_names=not are_names and key in ("values", "attributes"))
        for key, value in tree.items()
        if are_names or key not in ("label", "aliases", "accept")
    }
