"""What an expression depends on, derived from its nodes.

The order of a list needs care. Most expressions only hand it on: a filter over a list comes out in the
list's order, and `len` of that no longer depends on it. Only some, such as `first`, let it decide a value.
So the walk returns, for each list, where its order comes from, and notes those origins where it decides.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias, assert_never

from . import expressions as nodes
from .declarations import Declaration, Variable
from .expressions import Expression, parts_of
from .tables import Table
from .types import ListType, NoneType, RecordType, holds_records

if TYPE_CHECKING:
    from .formulas import Term

#: Where a list's order comes from: a variable that holds records, the parameter with that number, or the
#: state file, whose order a removed record no longer shows by its place in a list.
Origin: TypeAlias = Variable | int | Literal["state file"]
Origins: TypeAlias = frozenset[Origin]

_NO_ORIGINS: Origins = frozenset()


@dataclass
class Effects:
    """Of one expression, through all its terms."""

    reads: set[Variable] = field(default_factory=set)
    #: Read only to explain a term in words.
    shows: set[Variable] = field(default_factory=set)
    #: The fields of records that it reads, in the order met.
    fields: list[Declaration] = field(default_factory=list)
    #: The settings and the attributes of enums that it reads.
    constants: set[Declaration] = field(default_factory=set)
    terms: set[Term] = field(default_factory=set)
    #: For each table that it looks into, the first look.
    lookups: dict[Table, nodes.Lookup] = field(default_factory=dict)
    #: The lists whose order decides something in it.
    needs_order_of: set[Origin] = field(default_factory=set)
    #: If its value is a list: those whose order that list follows.
    keeps_order_of: Origins = _NO_ORIGINS
    sees_ids: bool = False
    #: It lists the players, or only matches a name against them.
    lists_players: bool = False
    sees_players: bool = False
    sees_start: bool = False
    sees_removed: bool = False
    can_fail: bool = False

    @property
    def needs_a_run(self) -> bool:
        """False if the settings alone give its value."""
        return bool(self.reads) or self.sees_players or self.sees_start or self.sees_removed


def effects_of(expression: Expression) -> Effects:
    effects = Effects()
    effects.keeps_order_of = _Walk(effects).visit(expression)
    return effects


def is_search_of_records(comprehension: nodes.Comprehension) -> bool:
    """Whether `any` or `all` of this looks past a record on which it fails, for one that settles it.

    That keeps the order of the records from deciding between an answer and an error.
    """
    return len(comprehension.loops) == 1 and isinstance(comprehension.loops[0].item.type, RecordType)


def can_fail_on_an_item(comprehension: nodes.Comprehension) -> bool:
    _, *done_for_each_item = parts_of(comprehension)
    return any(effects_of(part).can_fail for part in done_for_each_item)


class _Walk:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects

    def visit(self, node: Expression) -> Origins:
        """Notes the node's effects, and returns the origins of its value's order."""
        match node:
            case nodes.Invalid() | nodes.Constant():
                return _NO_ORIGINS
            case nodes.ReadSetting():
                self.effects.constants.add(node.setting)
                return _NO_ORIGINS
            case nodes.ReadVariable():
                return self._variable(node.variable)
            case nodes.Local():
                return self._origin_if_list(node, node.number)
            case nodes.Players() | nodes.AsPlayer():
                self.effects.lists_players |= isinstance(node, nodes.Players)
                self.effects.sees_players = True
                return self._hand_on(node)
            case nodes.Present():
                self.effects.can_fail |= not _is_state(node.value)
                return self._hand_on(node)
            case nodes.FieldAccess():
                self._hand_on(node)
                self._note_field(node.field)
                return _NO_ORIGINS
            case nodes.RecordId():
                self.effects.sees_ids = True
                return self._ignore_order(node)
            case nodes.Index():
                self.effects.can_fail = True
                self._need_order(node)
                return _NO_ORIGINS
            case nodes.Slice():
                return self._need_order(node)
            case nodes.Comparison():
                return self._comparison(node)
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
            case nodes.Concatenation() | nodes.Comprehension() | nodes.Conditional():
                return self._hand_on(node)
            case nodes.FunctionCall():
                return self._function(node)
            case nodes.TermCall():
                return self._term(node)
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

    def _hand_on(self, node: Expression) -> Origins:
        origins = _NO_ORIGINS
        for part in parts_of(node):
            origins |= self.visit(part)
        return origins

    def _ignore_order(self, node: Expression) -> Origins:
        self._hand_on(node)
        return _NO_ORIGINS

    def _need_order(self, node: Expression) -> Origins:
        origins = self._hand_on(node)
        self.effects.needs_order_of |= origins
        return origins

    def _origin_if_list(self, node: Expression, origin: Origin) -> Origins:
        if isinstance(node.type, ListType):
            return frozenset([origin])
        return _NO_ORIGINS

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
        has_default = len(call.arguments) > 1
        match call.function:
            case "abs" | "has_items" | "larger" | "len" | "majority" | "range" | "smaller" | "sorted" | "sum":
                return self._ignore_order(call)
            case "exploding":
                self.effects.can_fail = True
                return self._ignore_order(call)
            case "distinct" | "reversed" | "sorted_by":
                return self._hand_on(call)
            case "in_turn":
                self.effects.can_fail = True
                return self._hand_on(call)
            case "any" | "all":
                if _order_decides_on_failing(call.arguments[0]):
                    self._need_order(call)
                    return _NO_ORIGINS
                return self._ignore_order(call)
            case "min" | "max" | "only":
                self.effects.can_fail |= call.function == "only" or not has_default
                return self._ignore_order(call)
            case "first" | "after":
                self.effects.can_fail |= call.function == "after" or not has_default
                self._need_order(call)
                return _NO_ORIGINS
            case "starting_with":
                self.effects.can_fail = True
                return self._need_order(call)
            case _:
                assert_never(call.function)

    def _term(self, call: nodes.TermCall) -> Origins:
        arguments = [self.visit(argument) for argument in call.arguments]
        body = call.term.body.effects
        self._include(body)
        self.effects.terms.add(call.term)
        self.effects.needs_order_of |= _as_the_caller_sees(frozenset(body.needs_order_of), arguments)
        if call.term.explain:
            for formula in call.term.explain.formulas:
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
        """Takes over all but what concerns order."""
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
    """State that is not optional has a value, since a run does not start without what it reads."""
    return isinstance(node, nodes.ReadVariable) and node.variable.role == "state" and not node.type.optional


def _may_divide_by_zero(node: nodes.Arithmetic) -> bool:
    for sign, operand in zip(node.signs, node.operands[1:], strict=True):
        is_safe = isinstance(operand, nodes.Constant) and operand.value != 0
        if sign in ("//", "%") and not is_safe:
            return True
    return False


def _order_decides_on_failing(items: Expression) -> bool:
    """`any` and `all` stop at the item that settles them, and so may never get to one on which they fail."""
    if not isinstance(items, nodes.Comprehension) or is_search_of_records(items):
        return False
    return can_fail_on_an_item(items)
