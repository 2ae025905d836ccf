"""Checks a list of modifiers, and builds the term for its sum from ordinary expressions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ... import builtins
from ...messages import Text
from ...model import expressions as nodes
from ...model.expressions import INVALID, Expression
from ...model.formulas import Formula, ModifierRow, Modifiers, Template, Term
from ...model.types import BOOL, INT, UNKNOWN, ListType, Type
from ...reading.tree import Scalar
from ...spelling import parse_int

#: This checks an expression for a wanted type, where the modifiers are used.
Check = Callable[[Scalar, Type], Formula]
#: This checks the expressions in a text there.
CheckText = Callable[[Text], Template]

_ZERO = nodes.Constant(INT, 0)


class RowSource(NamedTuple):
    """A RowSource is a row of modifiers as written."""

    label: Text
    add: Scalar
    condition: Scalar | None
    per: Scalar | None
    ruling: str | None


@dataclass(frozen=True)
class ModifiersSource:
    """A ModifiersSource is a list of modifiers as written. Like a term, it is checked where it is used."""

    title: Text
    min: int | None
    max: int | None
    rows: Mapping[str, RowSource]

    def term(self, name: Scalar, ruling: str | None, check: Check, check_text: CheckText) -> Term | None:
        """Returns the term for the sum, or None if a row has an error."""
        rows = {id: _checked_row(row, check, check_text) for id, row in self.rows.items()}
        formulas = [formula for row in rows.values() for formula in (row.add, row.condition, row.per)]
        if any(formula and formula.expression is INVALID for formula in formulas):
            return None
        modifiers = Modifiers(self.title, self.min, self.max, rows, ruling)
        summands = [_summand(f"{name}.{id}", row) for id, row in rows.items()]
        signs: list[nodes.ArithmeticSign] = ["+"] * len(summands)
        total: Expression = nodes.Arithmetic(INT, (_ZERO, *summands), tuple(signs)) if rows else _ZERO
        for function, limit in ((builtins.MAX_OF_NUMBERS, self.min), (builtins.MIN_OF_NUMBERS, self.max)):
            if limit is not None:
                total = nodes.FunctionCall(INT, function, (total, nodes.Constant(INT, limit)))
        source = "; ".join([*(f"{id}: {row.source}" for id, row in rows.items()), modifiers.limits_source])
        return Term(str(name), Formula(total, source, name.span), None, ruling, modifiers)


def _checked_row(row: RowSource, check: Check, check_text: CheckText) -> ModifierRow:
    number = parse_int(row.add)
    return ModifierRow(
        label=check_text(row.label),
        add=check(row.add, INT) if number is None else check(Scalar(str(number), row.add.span), INT),
        condition=check(row.condition, BOOL) if row.condition else None,
        per=_times(row.per, check) if row.per else None,
        ruling=row.ruling,
    )


def _times(source: Scalar, check: Check) -> Formula:
    """Checks how many times a row counts. A list counts once for each item."""
    formula = check(source, UNKNOWN)
    if isinstance(formula.type, ListType) and not formula.type.optional:
        return replace(formula, expression=nodes.FunctionCall(INT, builtins.LEN, (formula.expression,)))
    return formula if formula.expression is INVALID else check(source, INT)


def _summand(name: str, row: ModifierRow) -> Expression:
    """Returns what a row adds. Its number is a term of its own, which a run reads only if the row applies."""
    summand: Expression = nodes.TermCall(INT, Term(name, row.add, None, row.ruling), ())
    if row.per:
        product = nodes.Arithmetic(INT, (row.per.expression, summand), ("*",))
        summand = nodes.Conditional(
            INT, nodes.Comparison(BOOL, row.per.expression, "!=", _ZERO), product, _ZERO
        )
    if row.condition:
        summand = nodes.Conditional(INT, row.condition.expression, summand, _ZERO)
    return summand
