"""An effect analysis: it derives what an expression reads, and whether it can fail.

The order of a list needs care. Most expressions only keep it: a filter over a list comes out in the list's
order, and `len` of that no longer depends on it. Only some, such as `first`, let it decide a value. So the
visitor returns where the order of each list comes from, and notes those origins where it decides.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias, assert_never

from . import expressions as nodes
from .declarations import Declaration, Variable
from .expressions import Expression
from .tables import Table
from .types import ListType, NoneType, RecordType, holds_records

if TYPE_CHECKING:
    from .formulas import Term

#: An order comes from a variable that holds records, the parameter with that number, or the
#: state file, whose order a removed record no longer shows by its place in a list.
Origin: TypeAlias = Variable | int | Literal["state file"]
Origins: TypeAlias = frozenset[Origin]

_NO_ORIGINS: Origins = frozenset()


@dataclass
class Effects:
    """Effects are all that one expression depends on, including through its terms."""

    reads: set[Variable] = field(default_factory=set)
    #: These variables are read only to explain a term in words.
    shows: set[Variable] = field(default_factory=set)
    #: It reads these fields of records, in this order.
    fields: list[Declaration] = field(default_factory=list)
    #: It reads these settings and attributes of enums.
    constants: set[Declaration] = field(default_factory=set)
    terms: set[Term] = field(default_factory=set)
    #: This has the first lookup in each table that it reads.
    lookups: dict[Table, nodes.Lookup] = field(default_factory=dict)
    #: The order of these lists decides something in it.
    needs_order_of: set[Origin] = field(default_factory=set)
    #: If its value is a list, that list follows the order of these.
    keeps_order_of: Origins = _NO_ORIGINS
    sees_ids: bool = False
    #: The first is true if it lists the players, and the second also if it only matches a name.
    lists_players: bool = False
    sees_players: bool = False
    sees_start: bool = False
    sees_removed: bool = False
    can_fail: bool = False

    @property
    def needs_a_run(self) -> bool:
        """Returns False if the settings alone give the expression's value."""
        return bool(self.reads) or self.sees_players or self.sees_start or self.sees_removed


def effects_of(expression: Expression) -> Effects:
    effects = Effects()
    effects.keeps_order_of = _EffectsVisitor(effects).visit(expression)
    return effects


def is_search_of_records(comprehension: nodes.Comprehension) -> bool:
    """Returns whether `any` or `all` of this passes over a record on which it fails.

    That keeps the order of the records from deciding between an answer and an error.
    """
    return len(comprehension.loops) == 1 and isinstance(comprehension.loops[0].item.type, RecordType)


def can_fail_on_an_item(comprehension: nodes.Comprehension) -> bool:
    _, *done_for_each_item = comprehension.parts
    return any(effects_of(part).can_fail for part in done_for_each_item)


class _EffectsVisitor:
    """This visitor adds the effects of each node that it is shown to one `Effects`."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects

    def visit(self, node: Expression) -> Origins:
        """Notes the node's effects, and returns the origins of its value's order."""
        match node:
            case nodes.Local():
                return frozenset([node.number]) if isinstance(node.type, ListType) else _NO_ORIGINS
            case nodes.TermCall():
                return self._term(node)
            case nodes.ReadVariable():
                return self._variable(node.variable)
            case nodes.Present():
                self.effects.can_fail |= not _is_state(node.value)
                return self._keep_order(node)
            case nodes.Comparison():
                return self._comparison(node)
            case nodes.FieldAccess():
                self._keep_order(node)
                self._note_field(node.field)
                return _NO_ORIGINS
            case nodes.Invalid() | nodes.Constant():
                return _NO_ORIGINS
            case nodes.Concatenation() | nodes.Comprehension() | nodes.Conditional():
                return self._keep_order(node)
            case nodes.FunctionCall():
                return self._function(node)
            case nodes.ReadSetting():
                self.effects.constants.add(node.setting)
                return _NO_ORIGINS
            case nodes.Players() | nodes.AsPlayer():
                self.effects.lists_players |= isinstance(node, nodes.Players)
                self.effects.sees_players = True
                return self._keep_order(node)
            case nodes.RecordId():
                self.effects.sees_ids = True
                return self._ignore_order(node)
            case nodes.Index():
                self.effects.can_fail = True
                self._need_order(node)
                return _NO_ORIGINS
            case nodes.Slice():
                return self._need_order(node)
            case nodes.Arithmetic():
                self.effects.can_fail |= _may_divide_by_zero(node)
                return self._ignore_order(node)
            case nodes.AttributeAccess():
                self.effects.constants.add(node.attribute)
                return self._ignore_order(node)
            case nodes.Negative() | nodes.Not() | nodes.Logic():
                return self._ignore_order(node)
            case nodes.ListLiteral() | nodes.NumberRange() | nodes.DiceSum():
                return self._ignore_order(node)
            case nodes.Lookup():
                self.effects.lookups.setdefault(node.table, node)
                self.effects.can_fail = True
                return self._ignore_order(node)
            case nodes.Before():
                return self._before(node)
            case nodes.Removed():
                self.effects.sees_removed = True
                self.effects.reads.update(node.record_lists)
                return frozenset(["state file"])
            case _:
                assert_never(node)

    def _keep_order(self, node: Expression) -> Origins:
        origins = _NO_ORIGINS
        for part in node.parts:
            origins |= self.visit(part)
        return origins

    def _ignore_order(self, node: Expression) -> Origins:
        self._keep_order(node)
        return _NO_ORIGINS

    def _need_order(self, node: Expression) -> Origins:
        origins = self._keep_order(node)
        self.effects.needs_order_of |= origins
        return origins

    def _variable(self, variable: Variable) -> Origins:
        self.effects.reads.add(variable)
        type = variable.declaration.type
        # A list of plain values needs no origin: where it was stored, its order was needed.
        if isinstance(type, ListType) and holds_records(type):
            return frozenset([variable])
        return _NO_ORIGINS

    def _note_field(self, declaration: Declaration) -> None:
        if declaration not in self.effects.fields:
            self.effects.fields.append(declaration)

    def _comparison(self, node: nodes.Comparison) -> Origins:
        is_with_none = any(isinstance(side.type, NoneType) for side in (node.left, node.right))
        if node.sign in ("==", "!=") and not is_with_none:
            self._need_order(node)
            return _NO_ORIGINS
        return self._ignore_order(node)

    def _function(self, call: nodes.FunctionCall) -> Origins:
        function = call.function
        has_default = "default" in function.parameters[: len(call.arguments)]
        self.effects.can_fail |= function.can_fail == "always"
        self.effects.can_fail |= function.can_fail == "without default" and not has_default
        match function.order:
            case "kept":
                return self._keep_order(call)
            case "stops early" if not _order_decides_on_failing(call.arguments[0]):
                return self._ignore_order(call)
            case "decides" | "stops early":
                origins = self._need_order(call)
                return origins if function.result == "same list" else _NO_ORIGINS
            case "ignored":
                return self._ignore_order(call)
            case _:
                assert_never(function.order)

    def _term(self, call: nodes.TermCall) -> Origins:
        arguments = [self.visit(argument) for argument in call.arguments]
        body = call.term.body.effects
        self._include(body)
        self.effects.terms.add(call.term)
        self.effects.needs_order_of |= _as_the_caller_sees(frozenset(body.needs_order_of), arguments)
        for formula in call.term.shown:
            self.effects.shows |= formula.effects.reads | formula.effects.shows
        return _as_the_caller_sees(body.keeps_order_of, arguments)

    def _before(self, node: nodes.Before) -> Origins:
        inner = effects_of(node.value)
        self._include(inner)
        self.effects.sees_start = True
        if inner.needs_order_of:
            self.effects.needs_order_of |= {"state file", *inner.needs_order_of}
        if inner.keeps_order_of:
            return inner.keeps_order_of | {"state file"}
        return _NO_ORIGINS

    def _include(self, inner: Effects) -> None:
        """Takes over the effects of an inner expression, but for those that concern order."""
        self.effects.reads |= inner.reads
        self.effects.shows |= inner.shows
        self.effects.constants |= inner.constants
        self.effects.terms |= inner.terms
        for table, lookup in inner.lookups.items():
            self.effects.lookups.setdefault(table, lookup)
        for declaration in inner.fields:
            self._note_field(declaration)
        self.effects.sees_ids |= inner.sees_ids
        self.effects.lists_players |= inner.lists_players
        self.effects.sees_players |= inner.sees_players
        self.effects.sees_start |= inner.sees_start
        self.effects.sees_removed |= inner.sees_removed
        self.effects.can_fail |= inner.can_fail


def _as_the_caller_sees(origins: Origins, arguments: list[Origins]) -> Origins:
    """Puts the origins of each argument in place of its parameter's number."""
    found: set[Origin] = set()
    for origin in origins:
        if isinstance(origin, int):
            found |= arguments[origin]
        else:
            found.add(origin)
    return frozenset(found)


def _is_state(node: Expression) -> bool:
    """Returns whether the node reads required state, which has a value in every run that reads it."""
    return isinstance(node, nodes.ReadVariable) and node.variable.role == "state" and not node.type.optional


def _may_divide_by_zero(node: nodes.Arithmetic) -> bool:
    for sign, operand in zip(node.signs, node.operands[1:], strict=True):
        is_safe = isinstance(operand, nodes.Constant) and operand.value != 0
        if sign in ("//", "%") and not is_safe:
            return True
    return False


def _order_decides_on_failing(items: Expression) -> bool:
    """Returns whether `any` or `all` may or may not reach an item that fails, depending on the order."""
    if not isinstance(items, nodes.Comprehension) or is_search_of_records(items):
        return False
    return can_fail_on_an_item(items)
