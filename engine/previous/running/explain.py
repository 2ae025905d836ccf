"""Says why a condition came out as it did, from the values that decided it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from ..expressions.codegen import compile_expression
from ..expressions.nodes import Expr
from ..expressions.runtime import FAULTS, Compiled
from ..expressions.types import UNKNOWN, list_of
from .show import Presenter

#: Each sign as printed when the comparison holds, and when it does not.
_SIGNS = {"<": "<≥", "<=": "≤>", ">": ">≤", ">=": "≥<", "==": "=≠", "!=": "≠="}
_compiled: WeakKeyDictionary[Expr, Compiled] = WeakKeyDictionary()
_witnesses: WeakKeyDictionary[Expr, Expr] = WeakKeyDictionary()


def explain(condition: Expr, m: Sequence[Any], show: Presenter) -> str:
    """Empty where the question's own words say it all."""
    try:
        return "; ".join(dict.fromkeys(_Explainer([0, *m[1:]], show, ()).reasons(condition)))
    except FAULTS:
        # Listing every witness looks at items that the condition itself never reached.
        return ""


class _Explainer:
    def __init__(self, m: list[Any], show: Presenter, arguments: tuple[Any, ...]) -> None:
        self.m, self.show, self.arguments = m, show, arguments

    def value(self, expr: Expr) -> Any:
        if expr not in _compiled:
            _compiled[expr] = compile_expression(expr, len(self.arguments))
        return _compiled[expr](self.m, self.show.k, *self.arguments)

    def shown(self, expr: Expr) -> str:
        return self.show.value(expr.type, self.value(expr))

    def reasons(self, expr: Expr) -> list[str]:
        match expr.op:
            case "not" | "present":
                return self.reasons(expr.args[0])
            case "and" | "or":
                deciding = next((arg for arg in expr.args if self.value(arg) == (expr.op == "or")), None)
                return [
                    reason for arg in ([deciding] if deciding else expr.args) for reason in self.reasons(arg)
                ]
            case "if":
                return self.reasons(expr.args[1 if self.value(expr.args[0]) else 2])
            case "term":
                arguments = tuple(map(self.value, expr.args))
                if expr.value.explain:
                    return [self.show.template(expr.value.explain, self.m, *arguments)]
                return _Explainer(self.m, self.show, arguments).reasons(expr.value.body.expr)
            case "compare":
                return self.comparison(expr)
            case "call" if expr.value is bool:
                return [self.shown(expr.args[0])] if self.value(expr) else []
            case "reduce" if self.value(expr) == (expr.value is any):
                return [self.shown(_witnesses.setdefault(expr, _deciding_items(expr)))]
        return []

    def comparison(self, expr: Expr) -> list[str]:
        (left, right), (sign,) = expr.args, expr.value
        if left.op == "call" and left.value is len and right.op == "constant" and self.value(left):
            return [self.shown(left.args[0])]
        if sign in _SIGNS and (left.type.kind == "int" or right.op != "constant"):
            return [f"{self.operand(left)} {_SIGNS[sign][not self.value(expr)]} {self.operand(right)}"]
        subject = left.args[0] if left.op == "present" else left
        declaration = subject.value[1] if subject.op in ("slot", "field") else None
        if declaration and (declaration.label.span or declaration.name in self.show.rules.state):
            return [f"{declaration.label(self.show.lang)} = {self.shown(left)}"]
        return [] if left.op == "constant" or (left.type.enum and declaration) else [self.shown(left)]

    def operand(self, expr: Expr) -> str:
        """A sum with its parts, anything else as its value."""
        if expr.op not in ("sum", "product") or expr.type.kind != "int":
            return self.shown(expr)
        parts = [
            self.operand(arg) if expr.op == "sum" and arg.op == "product" else self.shown(arg)
            for arg in expr.args
        ]
        signs = [{"*": "×", "-": "−"}.get(sign, sign) for sign in expr.value]
        return parts[0] + "".join(f" {sign} {part}" for sign, part in zip(signs, parts[1:], strict=True))


def _deciding_items(expr: Expr) -> Expr:
    """For `any(… for x in …)` the items that satisfy it; for `all` those that do not."""
    element, *clauses = expr.args[0].args
    loop = next(clause for clause in clauses if clause.op == "for")
    item = Expr("local", loop.args[0].type.element, value=loop.value)
    test = element if expr.value is any else Expr("not", element.type, (element,))
    return replace(
        expr.args[0], type=list_of(item.type), args=(item, *clauses, Expr("where", UNKNOWN, (test,)))
    )
