"""Holds the messages for a tree that violates its schema."""

from __future__ import annotations

from collections.abc import Sequence

from ...messages import Message, Translatable, alternatives
from ...spelling import suggestion
from ..tree import Map, Scalar, Seq, Tree, is_empty
from .validator import JsonType, WrongValue

#: These messages say what each key that a schema requires is for.
_PURPOSES = {
    "any_of": Message("schema-purpose-any-of"),
    "as": Message("schema-purpose-as"),
    "by": Message("schema-purpose-by"),
    "do": Message("schema-purpose-do"),
    "examples": Message("schema-purpose-examples"),
    "expect": Message("schema-purpose-expect"),
    "format": Message("schema-purpose-format"),
    "if": Message("schema-purpose-if"),
    "label": Message("schema-purpose-label"),
    "name": Message("schema-purpose-name"),
    "outcome": Message("schema-purpose-outcome"),
    "question": Message("schema-purpose-question"),
    "to": Message("schema-purpose-to-box"),
    "up_to": Message("schema-purpose-up-to"),
}
#: The other types stand in a list only because YAML makes them out of what is meant as text.
_TYPE_NAMES: dict[JsonType, Message] = {
    "string": Message("schema-type-text"),
    "integer": Message("schema-type-integer"),
    "array": Message("schema-type-list"),
    "object": Message("schema-type-mapping"),
}
_SHOWN_OF_A_VALUE = 40


def purpose_of(key: str, mapping: Map) -> Message:
    if key == "to" and "update" in mapping:
        return Message("schema-purpose-to-fields")
    if key == "to" and "move" in mapping:
        return Message("schema-purpose-to-list")
    return _PURPOSES[key]


def wrong_value_message(violation: WrongValue) -> Message:
    value = violation.value
    name = _name_of(violation.path[-1])
    if is_empty(value):
        return Message("schema-value-empty", name=name)
    if violation.choices and isinstance(value, Scalar):
        nearest = suggestion(value, violation.choices)
        return Message("schema-not-a-choice", value=value, name=name, suggestion=nearest)
    if violation.minimum is not None:
        return Message("schema-too-small", name=name, minimum=violation.minimum)
    if not violation.types:
        return Message("schema-needs-an-entry", name=name)
    return _wrong_type_message(violation, name)


def _wrong_type_message(violation: WrongValue, name: Translatable) -> Message:
    value = violation.value
    if list(violation.types) == ["array"] and isinstance(value, Map):
        return Message("schema-needs-dashes", name=name)
    message = Message("schema-wrong-type", name=name, wanted=_wanted(violation.types), found=_found(value))
    if list(violation.path[-2:-1]) == ["settings"] and isinstance(value, Scalar):
        shown = value[:_SHOWN_OF_A_VALUE]
        return Message("schema-bare-setting", fault=message, key=violation.path[-1], value=shown)
    return message


def _name_of(key_or_index: str | int) -> Translatable:
    if isinstance(key_or_index, int):
        return Message("schema-this-entry")
    return f"`{key_or_index}`"


def _wanted(types: Sequence[JsonType]) -> Translatable:
    if list(types) == ["boolean"]:
        return Message("schema-type-flag")
    return alternatives(_TYPE_NAMES[name] for name in types if name in _TYPE_NAMES)


def _found(value: Tree) -> Translatable:
    if isinstance(value, Scalar):
        return f"'{value[:_SHOWN_OF_A_VALUE]}'"
    sort = Message("schema-type-list") if isinstance(value, Seq) else Message("schema-found-mapping")
    if value.inline:
        return Message("schema-found-in-brackets", sort=sort)
    return Message("schema-found-indented", sort=sort)
