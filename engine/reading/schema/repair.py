"""Reports where a tree violates its schema, and repairs it so that later stages can go on.

A misspelt key gets its right name. A wrong or missing value becomes a broken one, which they pass over.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import FindingLog
from ...messages import Message, Translatable
from ...name_log import note_lookup
from ...spelling import closest, did_you_mean, fold, suggestion
from ..tree import Map, Scalar, Seq, Tree, broken_at, is_broken, is_empty
from .explanations import purpose_of, wrong_value_message
from .validator import MissingKeys, Subject, UnknownKeys, WrongValue, types_in, violations

#: Keys are English; these are what a German editor is likely to try.
_IN_ENGLISH = {
    "frage": "question",
    "aktion": "action",
    "ende": "end",
    "faelle": "cases",
    "sonst": "otherwise",
    "weiter": "next",
    "wenn": "if",
    "nummer": "number",
    "knoten": "nodes",
    "titel": "title",
    "zustand": "state",
    "wurf": "roll",
    "als": "as",
    "setze": "set",
    "ergebnis": "outcome",
}
#: These keys may stand nearly anywhere, and are seldom what a misspelt key means.
_NEVER_SUGGESTED = ("accept", "drop")
_MOST_ROUNDS = 4


def require(mapping: Map, key: str, log: FindingLog, purpose: Translatable) -> Tree:
    """Returns a key's value. A missing key is reported with its `purpose`, and has a broken value."""
    if key in mapping:
        return mapping[key]
    first_key = next(iter(mapping), mapping)
    log.add("missing-key", first_key.span, Message("schema-key-missing", key=key, purpose=purpose))
    return broken_at(mapping.span)


def check_schema(tree: Map, subject: Subject, log: FindingLog) -> None:
    # A mended key can decide which kind of box this is, and its value has yet to be looked at.
    for _ in range(_MOST_ROUNDS):
        found = violations(tree, subject)
        renamed = [_repair_keys(violation, log) for violation in found if isinstance(violation, UnknownKeys)]
        for violation in found:
            if isinstance(violation, WrongValue):
                _repair_value(tree, violation, log)
        if not any(renamed):
            break
    for violation in found:
        if isinstance(violation, MissingKeys):
            mapping = violation.mapping
            for key in violation.required:
                mapping[Scalar(key, mapping.span)] = require(mapping, key, log, purpose_of(key, mapping))


def _repair_keys(violation: UnknownKeys, log: FindingLog) -> bool:
    """Renames or removes each unknown key, keeps the order, and returns whether it renamed one."""
    mapping = violation.mapping
    entries = list(mapping.items())
    unused = [name for name in violation.known if name not in mapping and name not in _NEVER_SUGGESTED]
    has_renamed = False
    # This is the last known key if it is empty though it takes keys. The next are probably its own.
    empty_parent: Scalar | None = None
    mapping.clear()
    for key, value in entries:
        note_lookup(key, {name: violation.known[name].get("description") for name in unused})
        if violation.allows(key):
            mapping[key] = value
            empty_parent = key if is_empty(value) and _takes_keys(violation, key) else None
        elif empty_parent:
            _report_unindented(mapping, empty_parent, key, log)
        elif name := _report_unknown(key, unused, log):
            unused.remove(name)
            mapping[Scalar(name, key.span)] = value
            has_renamed = True
    return has_renamed


def _takes_keys(violation: UnknownKeys, key: str) -> bool:
    return "object" in types_in(violation.known.get(key, {}).get("type", ()))


def _report_unindented(mapping: Map, parent: Scalar, key: Scalar, log: FindingLog) -> None:
    if not is_broken(mapping[parent]):
        log.add("indentation", key.span, Message("schema-indent-further", key=key, parent=parent))
    mapping[parent] = broken_at(key.span)


def _report_unknown(key: Scalar, unused: Sequence[str], log: FindingLog) -> str | None:
    """Reports an unknown key, and returns the key that was probably meant."""
    meant = closest(_IN_ENGLISH.get(fold(key), key), unused)
    advice = did_you_mean(meant) if meant else suggestion(key, unused)
    log.add("unknown-key", key.span, Message("schema-key-unknown", key=key, suggestion=advice))
    return meant


def _repair_value(tree: Map, violation: WrongValue, log: FindingLog) -> None:
    *way, last = violation.path
    holder: Tree | None = tree
    for step in way:
        holder = _child(holder, step)
    value = _child(holder, last)
    if value is None or is_broken(value):
        # It has been reported already, or lies inside something that has.
        return
    note_lookup(value, ("true", "false") if "boolean" in violation.types else violation.choices)
    log.add("bad-value", violation.value.span, wrong_value_message(violation))
    if isinstance(holder, Map):
        holder[last] = broken_at(value.span)
    elif isinstance(holder, Seq):
        holder[int(last)] = broken_at(value.span)


def _child(tree: Tree | None, step: str | int) -> Tree | None:
    if isinstance(tree, Map):
        return tree.get(step)
    if isinstance(tree, Seq):
        return tree[int(step)]
    return None
