"""Judges by its outermost keys whether a file is one of trampel's, even if those keys have typos."""

from __future__ import annotations

from collections.abc import Collection

from trampel.schemas import schema

from ..spelling import closest
from .tree import Map

#: The files of all sorts of programs have these keys.
_COMMON_KEYS = {"title", "version", "summary"}
#: A key must be this alike to count as a typo. `name` is not so alike to `game`.
_LIKENESS = 0.8


def resembles_rules(tree: Map) -> bool:
    """Returns whether a file has a numbered `format`, or enough of the keys that rule files have."""
    if any(tree.number(key) and closest(key, ["format"], _LIKENESS) for key in tree):
        return True
    keys = tree.keys() - _COMMON_KEYS
    alike = _count_alike(keys, {*schema("flow")["properties"], *schema("examples")["properties"]})
    return alike >= 2 or alike == len(keys) == 1


def resembles_data(tree: Map, names: Collection[str]) -> bool:
    """Returns whether at least half of a file's keys are these names, or typos of them."""
    return 2 * _count_alike(tree, names) >= len(tree)


def _count_alike(keys: Collection[str], known: Collection[str]) -> int:
    return sum(closest(key, known, _LIKENESS) is not None for key in keys)
