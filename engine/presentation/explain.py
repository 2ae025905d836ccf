"""Says why a condition came out as it did, from the values that decided it."""

from __future__ import annotations

from dataclasses import replace
from weakref import WeakKeyDictionary

from .. import builtins
from ..compiling.codegen import compiled
from ..faults import FAULTS
from ..model import expressions as nodes
from ..model.declarations import Declaration
from ..model.expressions import Expression
from ..model.memory import Snapshot, working_copy
from ..model.types import BOOL, EnumType, IntType, ListType, Value
from .presenter import Presenter

COMPARISON_SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥", "==": "=", "!=": "≠"}
_SIGN_IF_FALSE = {"<": "≥", "<=": ">", ">": "≤", ">=": "<", "==": "≠", "!=": "="}
#: These signs are typeset otherwise than they are typed.
SIGNS = {"*": "×", "-": "−", **COMPARISON_SIGNS}

#: The expression that lists the deciding items of an `any` or `all` is kept, so that it is compiled once.
_deciding_items: WeakKeyDictionary[Expression, Expression] = WeakKeyDictionary()


def explain(condition: Expression, memory: Snapshot, presenter: Presenter) -> str:
    """Returns the reasons for a condition's value, or an empty text where the question's own words say it
    all.
    """
    try:
        reasons = _Explainer(memory, presenter, ()).reasons(condition)
    except FAULTS:
        # Listing all that decides looks at items that the condition itself never reached.
        return ""
    return "; ".join(dict.fromkeys(reasons))


def explain_value(value: Expression, memory: Snapshot, presenter: Presenter) -> str:
    """Returns the value in words, after the sum or product that gives it."""
    explainer = _Explainer(memory, presenter, ())
    return " = ".join(dict.fromkeys([explainer.operand(value), explainer.shown(value)]))


class _Explainer:
    """A walk over an expression that evaluates its parts in one memory and words those that decide it."""

    def __init__(self, memory: Snapshot, presenter: Presenter, arguments: tuple[Value, ...]) -> None:
        self.memory = memory
        self.presenter = presenter
        #: These are the arguments of the term that is being explained.
        self.arguments = arguments

    def value(self, node: Expression) -> Value:
        evaluate = compiled(node, len(self.arguments))
        return evaluate(working_copy(self.memory), self.presenter.context, *self.arguments)

    def shown(self, node: Expression) -> str:
        return self.presenter.value(node.type, self.value(node))

    def reasons(self, node: Expression) -> list[str]:
        """Returns the reasons for a condition's value. A plain flag, for one, needs none."""
        match node:
            case nodes.Not(condition=inner) | nodes.Present(value=inner):
                return self.reasons(inner)
            case nodes.Logic():
                return self._logic(node)
            case nodes.Conditional():
                return self.reasons(node.then if self.value(node.condition) else node.otherwise)
            case nodes.TermCall():
                return self._term(node)
            case nodes.Comparison():
                return self._comparison(node)
            case nodes.FunctionCall():
                return self._function(node)
        return []

    def _logic(self, node: nodes.Logic) -> list[str]:
        """Explains the one condition that settles an `and` or an `or`, or else all of them."""
        settling_value = node.word == "or"
        for condition in node.conditions:
            if self.value(condition) == settling_value:
                return self.reasons(condition)
        return [reason for condition in node.conditions for reason in self.reasons(condition)]

    def _term(self, call: nodes.TermCall) -> list[str]:
        arguments = tuple(map(self.value, call.arguments))
        if call.term.explain:
            return [self.presenter.template(call.term.explain, self.memory, *arguments)]
        return _Explainer(self.memory, self.presenter, arguments).reasons(call.term.body.expression)

    def _function(self, call: nodes.FunctionCall) -> list[str]:
        items = call.arguments[0]
        if call.function is builtins.HAS_ITEMS and self.value(call):
            return [self.shown(items)]
        if call.function not in (builtins.ANY, builtins.ALL) or not isinstance(items, nodes.Comprehension):
            return []
        is_any = call.function is builtins.ANY
        if self.value(call) != is_any:
            return []
        if call not in _deciding_items:
            _deciding_items[call] = _items_for_which(items, holds=is_any)
        return [self.shown(_deciding_items[call])]

    def _comparison(self, node: nodes.Comparison) -> list[str]:
        left = node.left
        is_with_constant = isinstance(node.right, nodes.Constant)
        is_count = isinstance(left, nodes.FunctionCall) and left.function is builtins.LEN
        if is_count and is_with_constant and self.value(left):
            return [self.shown(left.parts[0])]
        if node.sign in COMPARISON_SIGNS and (isinstance(left.type, IntType) or not is_with_constant):
            signs = COMPARISON_SIGNS if self.value(node) else _SIGN_IF_FALSE
            return [f"{self.operand(left)} {signs[node.sign]} {self.operand(node.right)}"]
        return self._subject(left)

    def _subject(self, node: Expression) -> list[str]:
        """Words the value that was compared, under its label if players know it by one."""
        declaration = _declaration_of(node)
        if declaration and (declaration.has_own_label or declaration.name in self.presenter.rules.state):
            return [f"{declaration.label(self.presenter.lang)} = {self.shown(node)}"]
        # The cell of a table has a line of its own in the report.
        if isinstance(node, nodes.Constant | nodes.Lookup) or (
            declaration and isinstance(node.type, EnumType)
        ):
            return []
        return [self.shown(node)]

    def operand(self, node: Expression) -> str:
        """Words a sum or a product with its parts, and anything else as its value."""
        if not isinstance(node, nodes.Arithmetic):
            return self.shown(node)
        text = self._part_of(node, node.operands[0])
        for sign, operand in zip(node.signs, node.operands[1:], strict=True):
            text += f" {SIGNS.get(sign, sign)} {self._part_of(node, operand)}"
        return text

    def _part_of(self, whole: nodes.Arithmetic, part: Expression) -> str:
        """Words one operand. Only a product within a sum can be spelt out without brackets."""
        if _is_sum(whole) and isinstance(part, nodes.Arithmetic) and not _is_sum(part):
            return self.operand(part)
        return self.shown(part)


def _is_sum(node: nodes.Arithmetic) -> bool:
    return node.signs[0] in ("+", "-")


def _declaration_of(node: Expression) -> Declaration | None:
    match node:
        case nodes.Present(value=inner):
            return _declaration_of(inner)
        case nodes.ReadVariable():
            return node.variable.declaration
        case nodes.FieldAccess():
            return node.field
    return None


def _items_for_which(comprehension: nodes.Comprehension, *, holds: bool) -> Expression:
    """Builds an expression for the items of the first loop for which the element holds, or does not."""
    condition = comprehension.element
    if not holds:
        condition = nodes.Not(BOOL, condition)
    *outer_loops, inner_loop = comprehension.loops
    inner_loop = replace(inner_loop, conditions=(*inner_loop.conditions, condition))
    item = comprehension.loops[0].item
    return nodes.Comprehension(ListType(item.type), item, (*outer_loops, inner_loop))
