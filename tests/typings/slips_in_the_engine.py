"""Slips that the type checker must refuse. `--strict` reports each `ignore` that is not needed."""

from typing import assert_never

from engine import builtins
from engine.findings import Finding
from engine.model import expressions
from engine.model.charts import EndNode, Node
from engine.model.steps import Roll, Step
from engine.running.ops import Op


def misspelt_class(node: expressions.Expression) -> bool:
    return isinstance(node, expressions.FieldAcces)  # type: ignore[attr-defined]


def misspelt_function(call: expressions.FunctionCall) -> bool:
    return call.function is builtins.FRIST  # type: ignore[attr-defined]


def function_without_its_effects() -> builtins.Builtin:
    return builtins.Builtin(name="sign", code=abs)  # type: ignore[call-arg]


def kind_as_a_word(node: Node) -> bool:
    return bool(node.kind == "edn")  # type: ignore[union-attr]


def field_of_another_kind(node: EndNode) -> object:
    return node.condition  # type: ignore[attr-defined]


def misspelt_field(op: Op) -> object:
    return op.promt  # type: ignore[union-attr]


def misspelt_check() -> Finding:
    return Finding("no-vlaue", "")  # type: ignore[arg-type]


def forgotten_case(step: Step) -> None:
    match step:
        case Roll():
            pass
        case _:
            assert_never(step)  # type: ignore[arg-type]


def changed_rules(node: EndNode, call: expressions.FunctionCall) -> None:
    node.quiet = True  # type: ignore[misc]
    call.arguments = ()  # type: ignore[misc]
