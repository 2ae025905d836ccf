"""Validates a tree against the JSON Schemas, and gives each violation as a value.

The schemas are written for editors, where YAML has already made numbers, flags and nulls out of some words.
In a tree every scalar is still text, so `type` is judged here by what the text can be read as.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, assert_never

from trampel.schemas import schema

from ...spelling import parse_flag, parse_int
from ..kinds import DocumentKind
from ..tree import Map, Scalar, Seq, Tree, is_empty

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

Schema: TypeAlias = Mapping[str, Any]
#: A tree is validated against the schema of a whole file, or against that of one node.
Subject: TypeAlias = DocumentKind | Literal["node"]
JsonType = Literal["string", "integer", "number", "boolean", "null", "array", "object"]

#: For editors, these two spell out what `parse_flag` and `parse_int` take.
_SPELT_OUT: Mapping[str, Schema] = {"flag": {"type": "boolean"}, "integer": {"type": "integer"}}

#: An edit leaves most parts of a file as they are. These contents have been found to fit these definitions.
_valid_parts: set[tuple[str, str]] = set()
_MOST_VALID_PARTS = 20_000


@dataclass(frozen=True)
class UnknownKeys:
    """This violation is a mapping with keys that do not belong there."""

    mapping: Map
    #: This has the schema of each key that belongs there.
    known: Mapping[str, Schema]
    patterns: Sequence[str]

    def allows(self, key: str) -> bool:
        return key in self.known or any(re.search(pattern, key) for pattern in self.patterns)


@dataclass(frozen=True)
class MissingKeys:
    """This violation is a mapping that lacks a required key."""

    mapping: Map
    #: The mapping needs all of these keys, and lacks at least one.
    required: Sequence[str]


@dataclass(frozen=True)
class WrongValue:
    """This violation is a value of the wrong type, or outside what is allowed."""

    value: Tree
    #: These keys and indexes lead to the value.
    path: Sequence[str | int]
    #: These types may stand there. There are none if the type is right and the value is too small.
    types: Sequence[JsonType] = ()
    #: This is set if only certain words may stand there.
    choices: Sequence[str] = ()
    #: This is set if the value is a number that is too small.
    minimum: int | None = None


Violation: TypeAlias = UnknownKeys | MissingKeys | WrongValue


def violations(tree: Map, subject: Subject) -> list[Violation]:
    return [_as_violation(error) for error in _validator(subject).iter_errors(tree)]


def types_in(declared: JsonType | Sequence[JsonType]) -> Sequence[JsonType]:
    """Returns a schema's `type`, which is one name or a list of them, as a list."""
    if isinstance(declared, str):
        return [declared]
    return declared


def _as_violation(error: ValidationError) -> Violation:
    value: Any = error.instance
    rule: Any = error.schema
    path = list(error.absolute_path)
    match error.validator:
        case "additionalProperties":
            return UnknownKeys(value, rule["properties"], list(rule.get("patternProperties", ())))
        case "required":
            return MissingKeys(value, rule["required"])
        case "type":
            return WrongValue(value, path, types_in(rule["type"]))
        case "enum":
            return WrongValue(value, path, ["string"], rule["enum"])
        case "minimum":
            return WrongValue(value, path, minimum=rule["minimum"])
        case _:
            return WrongValue(value, path)


@cache
def _validator(subject: Subject) -> Validator:
    # Importing jsonschema takes a tenth of a second, which commands that read no rules should not pay.
    from jsonschema import Draft7Validator, validators

    keywords = {"$ref": _follow_reference, "type": _check_type, "minimum": _check_minimum}
    for_trees: type[Validator] = validators.extend(Draft7Validator, keywords)  # type: ignore[no-untyped-call]
    if subject == "node":
        return for_trees(_definition("node"))
    return for_trees(schema(subject))


def _definition(name: str) -> Schema:
    return _SPELT_OUT.get(name) or schema("flow")["definitions"][name]


def _follow_reference(validator: Any, target: str, value: Tree, _: Schema) -> Iterator[ValidationError]:
    """Resolves a `$ref` among the definitions of the flow schema. Nothing is ever fetched."""
    name = target.rpartition("/")[2]
    content = repr(value)
    if (name, content) in _valid_parts:
        return
    errors = list(validator.descend(value, _definition(name)))
    # An empty text looks the same with and without quotes, though only one of the two may be valid.
    if not errors and repr("") not in content:
        if len(_valid_parts) >= _MOST_VALID_PARTS:
            _valid_parts.clear()
        _valid_parts.add((name, content))
    yield from errors


def _check_type(
    _: Validator, declared: JsonType | Sequence[JsonType], value: Tree, __: Schema
) -> Sequence[ValidationError]:
    if _fits(value, types_in(declared)):
        return ()
    return [_failure()]


def _check_minimum(_: Validator, minimum: int, value: Tree, __: Schema) -> Sequence[ValidationError]:
    number = parse_int(value) if isinstance(value, Scalar) else None
    if number is None or number >= minimum:
        return ()
    return [_failure()]


def _failure() -> ValidationError:
    """Returns a blank error. jsonschema adds the keyword, the value and the path, which suffice."""
    from jsonschema import ValidationError

    return ValidationError("")


def _fits(value: Tree, types: Sequence[JsonType]) -> bool:
    match value:
        case Map():
            return "object" in types
        case Seq():
            return "array" in types
        case Scalar():
            return _scalar_fits(value, types)
        case _:
            assert_never(value)


def _scalar_fits(value: Scalar, types: Sequence[JsonType]) -> bool:
    if "string" in types:
        # Beside "string", "null" stands for the word `null`, and not for a value that was left out.
        return not is_empty(value)
    if is_empty(value):
        return "null" in types
    if "integer" in types:
        return parse_int(value) is not None
    return "boolean" in types and parse_flag(value) is not None
