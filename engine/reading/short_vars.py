"""Expands the short forms of a var: its first value alone, or its type alone."""

from __future__ import annotations

from ..dice import parse_dice
from ..spelling import parse_flag, parse_int
from .tree import Map, Scalar, Tree

VAR_SECTIONS = ("args", "results", "vars")
_PLAIN_TYPES = ("int", "bool", "text", "player", "dice")
#: A first value has the first of these types that can read it, and else is a text.
_PARSERS = {"int": parse_int, "bool": parse_flag, "dice": parse_dice}


def var_in_long_form(entry: Tree) -> Tree:
    """Expands `0` to `{default: 0}`, and `int` to `{type: int}`."""
    if not isinstance(entry, Scalar) or entry.broken:
        return entry
    return Map.single("type" if entry in _PLAIN_TYPES else "default", entry)


def with_type_of_default(entry: Tree) -> Tree:
    """Adds the type to a var that has only a first value, unless that is `none`."""
    if not isinstance(entry, Map) or "type" in entry:
        return entry
    default = entry.scalar("default")
    if default is None or default.lower() in ("none", "null"):
        return entry
    word = next((word for word, parse in _PARSERS.items() if parse(default) is not None), "text")
    return Map(entry.span, Map.single("type", Scalar(word, default.span)) | entry)
