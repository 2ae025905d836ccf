"""Words an expression for a printed card, with the labels of what it reads."""

from __future__ import annotations

from collections.abc import Sequence

from ..messages import Message, translate
from ..model import expressions as nodes
from ..model.declarations import Variable
from ..model.expressions import Expression
from ..model.formulas import Formula
from .explain import COMPARISON_SIGNS, SIGNS
from .node_labels import is_printed_by_value
from .presenter import Presenter


def formula_in_words(formula: Formula, presenter: Presenter, *, is_a_factor: bool = False) -> str:
    """Words a formula with the labels of what it reads. One that is too involved stands as it is written."""
    if is_printed_by_value(formula) and not formula.arity:
        return presenter.in_advance(formula)
    words = expression_in_words(formula.expression, presenter) or f"‹{formula.source}›"
    return f"({words})" if is_a_factor and isinstance(formula.expression, nodes.Arithmetic) else words


def expression_in_words(node: Expression, presenter: Presenter, result: Variable | None = None) -> str:
    """Returns the words for names, sums, comparisons, their logic and `if`, and nothing for the rest.

    The variable `result` holds the roll that the box has just printed.
    """
    operands: Sequence[Expression]
    signs: Sequence[str]
    if is_value_of(result, node):
        return translate(Message("the-result"), presenter.lang)
    match node:
        case nodes.Not():
            words = _operand_in_words(node.condition, node, presenter, result)
            return words and translate(Message("logic-not", condition=words), presenter.lang)
        case nodes.Logic():
            word = Message("logic-and") if node.word == "and" else Message("logic-or")
            operands, signs = node.conditions, [translate(word, presenter.lang)] * len(node.conditions[1:])
        case nodes.Conditional():
            condition, then, otherwise = (expression_in_words(part, presenter, result) for part in node.parts)
            choice = Message("value-if-else", then=then, condition=condition, otherwise=otherwise)
            return translate(choice, presenter.lang) if condition and then and otherwise else ""
        case nodes.Constant():
            return presenter.value(node.type, node.value)
        case nodes.Local():
            return translate(Message("the-die"), presenter.lang)
        case nodes.Comparison() if node.sign in COMPARISON_SIGNS:
            operands, signs = (node.left, node.right), (node.sign,)
        case nodes.Arithmetic() | nodes.DiceSum():
            operands, signs = node.operands, node.signs
        case _:
            name = _name_of(node, presenter)
            return name and f"‹{name}›"
    parts = [_operand_in_words(operand, node, presenter, result) for operand in operands]
    if not all(parts):
        return ""
    first, *others = parts
    return first + "".join(
        f" {SIGNS.get(sign, sign)} {part}" for sign, part in zip(signs, others, strict=True)
    )


def _operand_in_words(
    operand: Expression, whole: Expression, presenter: Presenter, result: Variable | None
) -> str:
    """Puts a compound operand in brackets. A comparison among conditions needs none."""
    words = expression_in_words(operand, presenter, result)
    is_compound = isinstance(operand, nodes.Arithmetic | nodes.DiceSum | nodes.Comparison | nodes.Logic)
    is_clear = isinstance(whole, nodes.Logic) and isinstance(operand, nodes.Comparison)
    return f"({words})" if words and is_compound and not is_clear else words


def _name_of(node: Expression, presenter: Presenter) -> str:
    """Returns what players call a value, after whose it is or what it is looked up by, or else nothing."""
    lang = presenter.lang
    match node:
        case nodes.Present():
            return _name_of(node.value, presenter)
        case nodes.ReadSetting():
            return node.setting.label(lang)
        case (
            nodes.FieldAccess(record=owner, field=named)
            | nodes.AttributeAccess(member=owner, attribute=named)
        ):
            whose = _name_of(owner, presenter)
            return whose and f"{whose}: {named.label(lang)}"
        case nodes.Lookup() if not any(isinstance(key, nodes.Lookup) for key in node.parts):
            keys = [
                expression_in_words(key, presenter).replace("‹", "").replace("›", "") for key in node.parts
            ]
            return f"{node.table.title(lang)}: {', '.join(keys)}" if all(keys) else ""
        case nodes.TermCall(arguments=()) if not node.term.modifiers:
            return node.term.name.replace("_", " ")
    return presenter.name_of(node)


def is_value_of(variable: Variable | None, node: Expression) -> bool:
    read = node.value if isinstance(node, nodes.Present) else node
    return isinstance(read, nodes.ReadVariable) and read.variable is variable
