"""Finds conditions that are always true or always false, given the declared values and limits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import product
from math import prod
from types import SimpleNamespace

from ..compiling.codegen import compiled
from ..faults import FAULTS
from ..findings import Finding
from ..messages import Message
from ..model import expressions as nodes
from ..model.declarations import FUEL, ROWS, Declaration
from ..model.expressions import Expression
from ..model.formulas import Formula
from ..model.types import BoolType, EnumType, IntType, Value

#: A condition is tried on every value that it can read, if those are at most this many.
_MOST_TRIES = 512
#: Stands in for a run context, which needs a program, and rules with errors have none. The expressions that
#: are tried read only these members of it.
_UNTRACKED = SimpleNamespace(reads=None, on_reading=None)
#: The values of these expressions depend on more than the declarations say.
_UNKNOWABLE = (
    nodes.Invalid,
    nodes.ReadSetting,
    nodes.Players,
    nodes.AsPlayer,
    nodes.FieldAccess,
    nodes.RecordId,
    nodes.AttributeAccess,
    nodes.Before,
    nodes.Removed,
)


def constant_conditions(conditions: Iterable[Formula]) -> Iterator[Finding]:
    for condition in conditions:
        value = _constant_value(condition.expression)
        if value is not None:
            written = condition.source
            message = (
                Message("always-true", written=written) if value else Message("always-false", written=written)
            )
            yield Finding.at("constant-condition", condition.span, message)


def _constant_value(condition: Expression) -> bool | None:
    """Returns the value that a condition always has, or None if it varies or that is not known."""
    if not isinstance(condition.type, BoolType):
        return None
    if isinstance(condition, nodes.Logic):
        settling_value = condition.word == "or"
        if any(_constant_value(part) is settling_value for part in condition.conditions):
            return settling_value
    if isinstance(condition, nodes.Comparison) and _compares_with_itself(condition):
        return condition.sign in ("==", "<=", ">=")
    return _value_in_all_tries(condition)


def _compares_with_itself(comparison: nodes.Comparison) -> bool:
    return comparison.sign not in ("in", "not in") and _is_same(comparison.left, comparison.right)


def _is_same(first: object, second: object) -> bool:
    """Tells whether two expressions, or two of their parts, are written alike."""
    if isinstance(first, nodes.Invalid) or type(first) is not type(second):
        return False
    if isinstance(first, nodes.BaseExpression | nodes.Loop):
        names = [field.name for field in fields(first) if field.name != "type"]
        return all(_is_same(getattr(first, name), getattr(second, name)) for name in names)
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(_is_same, first, second))
    return first == second


def _value_in_all_tries(condition: Expression) -> bool | None:
    domains: dict[int, Sequence[Value]] = {}
    if not _gather_domains(condition, domains) or prod(map(len, domains.values())) > _MOST_TRIES:
        return None
    evaluate = compiled(condition)
    results = set()
    for values in product(*domains.values()):
        # Only these slots are read, and no constant.
        memory = {FUEL: 0, ROWS: (), **dict(zip(domains, values, strict=True))}
        try:
            results.add(evaluate(memory, _UNTRACKED))
        except FAULTS:
            return None
        if len(results) > 1:
            return None
    return next(iter(results), None)


def _gather_domains(node: Expression, domains: dict[int, Sequence[Value]]) -> bool:
    """Collects the values of each slot that is read. Returns False if some values cannot be listed."""
    if isinstance(node, _UNKNOWABLE):
        return False
    if isinstance(node, nodes.ReadVariable):
        domains[node.variable.slot] = _domain(node.variable.declaration)
        return bool(domains[node.variable.slot])
    if isinstance(node, nodes.TermCall) and not _gather_domains(node.term.body.expression, domains):
        return False
    return all(_gather_domains(part, domains) for part in node.parts)


def _domain(declaration: Declaration) -> list[Value]:
    """Returns all values that a declaration allows, or none if they are too many."""
    values: list[Value] = []
    match declaration:
        case Declaration(type=BoolType()):
            values = [False, True]
        case Declaration(type=EnumType(enum=enum)):
            values = list(enum.members)
        case Declaration(type=IntType(), min=int(least), max=int(most)) if most - least < _MOST_TRIES:
            # The ends come first, as most conditions differ there.
            values = list(dict.fromkeys([least, most, *range(least, most)]))
    if values and declaration.type.optional:
        return [None, *values]
    return values
