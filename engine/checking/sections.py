"""Gathers one section, such as `terms`, from all the files of a load."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..messages import Message
from ..reading.documents import Document, Library
from ..reading.tree import Map, Scalar, Tree, is_broken, plain
from ..spelling import suggestion
from .context import Context


class Definition(NamedTuple):
    key: Scalar
    entry: Tree


def gather(
    section: str, documents: Sequence[Document], library: Library, context: Context
) -> dict[str, Definition]:
    """By name. Only a house rule may say something else under a name that is taken."""
    found: dict[str, Definition] = {}
    house_rules = library.house_rules
    for document in documents:
        if is_broken(document.tree.get(section)):
            context.world.incomplete = True
        for key, entry in document.tree.map(section).items():
            name = key.partition("(")[0].strip() if section == "terms" else str(key)
            earlier = found.get(name)
            is_house_rule = entry.span.source in house_rules
            if earlier and is_house_rule:
                entry = library.override(section, earlier.entry, entry)
            elif earlier and plain(earlier.entry) != plain(entry):
                message = Message("defined-twice", name=name, place=str(earlier.key.span))
                context.report.add("duplicate-name", key.span, message)
            elif is_house_rule and _can_only_change(section, entry):
                message = Message(
                    "nothing-to-change", name=name, section=section, suggestion=suggestion(name, found)
                )
                context.report.add("unknown-name", key.span, message)
                continue
            found[name] = Definition(key, entry)
            context.definitions[section, name] = key
    return found


def _can_only_change(section: str, entry: Tree) -> bool:
    """A declaration without a type can only have been meant to change another."""
    return section in ("state", "settings") and isinstance(entry, Map) and "type" not in entry
