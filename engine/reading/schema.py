"""Checks a tree against its JSON Schema and marks what is wrong, so that later stages pass over it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from trampel.schemas import schema

from ..errors import Report
from ..spelling import closest, fold, parse_flag, parse_int
from ..words import hint
from .tree import Map, Scalar, Seq, broken_at, is_broken

_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "`key: value` lines",
}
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
_TYPES = {
    "string": lambda _, v: isinstance(v, Scalar) and not v.empty,
    "null": lambda _, v: isinstance(v, Scalar) and v.empty,
    "number": lambda _, v: isinstance(v, int),
    "integer": lambda _, v: isinstance(v, Scalar) and parse_int(v) is not None,
    "boolean": lambda _, v: isinstance(v, Scalar) and parse_flag(v) is not None,
}


def check_schema(tree: Map, kind: str, report: Report, definition: str | None = None) -> None:
    """Reports and mends in place: a misspelt key gets its right name, a wrong value becomes broken."""
    validator = _validator(kind, definition)
    # A mended key can decide which kind of box this is, and its value has yet to be looked at.
    for _ in range(4):
        errors = list(validator.iter_errors(tree))
        extra = [e for e in errors if e.validator == "additionalProperties"]
        renamed = [_unknown_keys(error, report) for error in extra]
        for error in errors:
            if error.validator not in ("additionalProperties", "required"):
                _wrong_value(tree, error, report)
        if not any(renamed):
            break
    for error in errors:
        if error.validator == "required":
            for key in error.validator_value:
                require(error.instance, key, report, error.schema["properties"][key].get("description", ""))


def require(mapping: Map, key: str, report: Report, purpose: str) -> None:
    if key not in mapping:
        first = next(iter(mapping), mapping)
        report.add("missing-key", first.span, f"`{key}` is missing here. {purpose}".strip())
        mapping[Scalar(key, mapping.span)] = broken_at(mapping.span)


@cache
def _validator(kind: str, definition: str | None) -> Any:
    from jsonschema import Draft7Validator, validators

    definitions = schema("flow")["definitions"]

    def follow(validator: Any, target: str, instance: Any, _: Any) -> Iterator[Any]:
        """Every `$ref` names one of the flow schema's definitions; none is ever fetched."""
        yield from validator.descend(instance, definitions[target.rpartition("/")[2]])

    checker = Draft7Validator.TYPE_CHECKER.redefine_many(_TYPES)
    extended = validators.extend(Draft7Validator, {"$ref": follow}, type_checker=checker)  # type: ignore[no-untyped-call]
    return extended(definitions[definition] if definition else schema(kind))


def _unknown_keys(error: Any, report: Report) -> bool:
    mapping, known = error.instance, error.schema["properties"]
    patterns = error.schema.get("patternProperties", ())
    entries, renamed, previous = list(mapping.items()), False, None
    unused = [name for name in known if name not in mapping and name not in ("accept", "drop")]
    mapping.clear()
    for key, value in entries:
        if key in known or any(re.search(pattern, key) for pattern in patterns):
            mapping[key], previous = value, key if isinstance(value, Scalar) and value.empty else None
            continue
        if previous and "object" in str(known.get(previous, {}).get("type")):
            if not is_broken(mapping[previous]):
                report.add(
                    "indentation", key.span, f"if '{key}' belongs under `{previous}`, indent it further"
                )
            mapping[previous] = broken_at(key.span)
            continue
        near = closest(_IN_ENGLISH.get(fold(key), key), unused)
        fix = f"; did you mean '{near}'?" if near else hint(key, unused)
        report.add("unknown-key", key.span, f"the key '{key}' does not belong here{fix}")
        if near:
            unused.remove(near)
            mapping[Scalar(near, key.span)], renamed = value, True
    return renamed


def _wrong_value(tree: Map, error: Any, report: Report) -> None:
    value = error.instance
    *path, last = error.absolute_path
    holder: Any = tree
    try:
        for step in path:
            holder = holder[step]
        if is_broken(holder[last]):
            return
    except (LookupError, TypeError):
        return  # It lies inside something that has been reported.
    name = f"`{last}`" if isinstance(last, str) else "this entry"
    if isinstance(value, Scalar) and value.empty:
        message = f"{name} is empty; fill it in, or delete the line"
    elif error.validator == "enum" and isinstance(value, Scalar):
        message = f"'{value}' is not a possible {name}{hint(value, error.validator_value)}"
    elif error.validator in ("type", "enum"):
        message = f"{name} takes {_wanted(error)}, not {_found(value)}"
        if error.validator_value == "array" and isinstance(value, Map):
            message = f"{name} takes a list; put a dash and a space before each entry"
        elif path[-1:] == ["settings"] and isinstance(value, Scalar):
            message += f"; write `{last}: {{default: {value[:40]}}}`"
    else:
        message = f"{name} needs at least one entry"
    report.add("bad-value", value.span, message)
    holder[last] = broken_at(value.span)


def _wanted(error: Any) -> str:
    types = error.validator_value if error.validator == "type" else "string"
    names = [types] if isinstance(types, str) else types
    return " or ".join(_NAMES[n] for n in names if n in _NAMES and not (n == "boolean" and len(names) > 1))


def _found(value: Any) -> str:
    if isinstance(value, Scalar):
        return f"'{value[:40]}'"
    quote = "; if it is meant as text, put it in quotes" if value.inline else "; check the indentation"
    return ("a list" if isinstance(value, Seq) else "a mapping") + quote
