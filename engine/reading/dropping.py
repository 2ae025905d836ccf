"""Carries out `drop`, the only way in which a house rule takes away what it inherits."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

from ..errors import FindingLog
from ..messages import Message, Translatable
from ..name_log import note_lookup
from ..spelling import did_you_mean, suggestion
from .tree import Map, Scalar, Seq


def without_dropped(inherited: Map, paths: Iterable[Scalar], log: FindingLog) -> Map:
    """Returns a copy without what the paths name. A path has keys with dots, as in `fields.hp.max`."""
    for path in paths:
        inherited = _without_key(inherited, path.strip(), path, log)
    return inherited


def _without_key(mapping: Map, rest: str, path: Scalar, log: FindingLog) -> Map:
    """Returns the mapping without `rest`, which is the part of the path that lies within it."""
    _note_part(mapping, rest, path)
    if rest in mapping:
        remainder = copy(mapping)
        del remainder[rest]
        return remainder
    for key, inner in mapping.items():
        below = rest.removeprefix(f"{key}.")
        if below != rest and isinstance(inner, Map):
            return mapping.having(key, _without_key(inner, below, path, log))
        if below != rest and isinstance(inner, Seq):
            return mapping.having(key, _without_item(inner, below, path, log))
    _report_unknown_path(path, _advice(mapping, rest), log)
    return mapping


def _without_item(items: Seq, name: str, path: Scalar, log: FindingLog) -> Seq:
    _note_part([item for item in items if isinstance(item, Scalar)], name, path)
    remainder = copy(items)
    if name in items:
        remainder.remove(Scalar(name, path.span))
    else:
        _report_unknown_path(
            path, suggestion(name, [item for item in items if isinstance(item, Scalar)]), log
        )
    return remainder


def _note_part(known: Iterable[str], rest: str, path: Scalar) -> None:
    start = len(path.rstrip()) - len(rest)
    word = rest.partition(".")[0]
    note_lookup(word, known, path.part(start, start + len(word)))


def _advice(mapping: Map, name: str) -> Translatable:
    for key, inner in mapping.items():
        if isinstance(inner, Map | Seq) and name in inner:
            return did_you_mean(f"{key}.{name}")
    return suggestion(name.partition(".")[0], mapping)


def _report_unknown_path(path: Scalar, advice: Translatable, log: FindingLog) -> None:
    log.add("unknown-key", path.span, Message("nothing-to-drop", path=path, suggestion=advice))
