"""The built-in functions: what each takes and gives."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...messages import Message, Translatable
from ...model import expressions as nodes
from ...model import types
from ...model.expressions import INVALID, Expression, Function, FunctionCall
from ...model.types import ANY_LIST, BOOL, INT, UNKNOWN, ListType, item_type
from . import syntax
from .coercion import Operand
from .type_checker import TypeChecker


class Signature(NamedTuple):
    #: How to call it, for messages.
    usage: Translatable
    argument_counts: range
    check: Callable[[TypeChecker, syntax.Call], Expression]


def _any(checker: TypeChecker, call: syntax.Call) -> Expression:
    items = checker.expect(call.arguments[0], ANY_LIST)
    are_conditions = isinstance(item_type(items.type), types.BoolType | types.IntType | types.UnknownType)
    if isinstance(call.arguments[0], syntax.Selection) or not are_conditions:
        return FunctionCall(BOOL, "has_items", (items,))
    conditions = checker.coerce(Operand(items, call.arguments[0].place), ListType(BOOL))
    return FunctionCall(BOOL, "any", (conditions,))


def _all(checker: TypeChecker, call: syntax.Call) -> Expression:
    items = checker.expect(call.arguments[0], ANY_LIST)
    conditions = checker.coerce(Operand(items, call.arguments[0].place), ListType(BOOL))
    return FunctionCall(BOOL, "all", (conditions,))


def _sum(checker: TypeChecker, call: syntax.Call) -> Expression:
    _, numbers = _items_and_keys(checker, call)
    return FunctionCall(INT, "sum", (_as_numbers(checker, numbers),))


def _majority(checker: TypeChecker, call: syntax.Call) -> Expression:
    items, weights = _items_and_keys(checker, call)
    winner = types.with_optional(item_type(items.type), True)
    if len(call.arguments) == 1:
        return FunctionCall(winner, "majority", (items,))
    return FunctionCall(winner, "majority", (items, _as_numbers(checker, weights)))


def _in_turn(checker: TypeChecker, call: syntax.Call) -> Expression:
    items = checker.expect(call.arguments[0], ANY_LIST)
    turns = checker.expect(call.arguments[2], ANY_LIST)
    keys = checker.for_each_item(items, call.arguments[1], item_type(turns.type))
    return FunctionCall(items.type, "in_turn", (items, keys, turns))


def _items_and_keys(checker: TypeChecker, call: syntax.Call) -> tuple[Expression, Operand]:
    """The list, and what the second argument gives for each item. Without one, an item is its own key."""
    items = checker.expect(call.arguments[0], ANY_LIST)
    if len(call.arguments) == 1:
        return items, Operand(items, call.arguments[0].place)
    keys = checker.for_each_item(items, call.arguments[1], UNKNOWN)
    return items, Operand(keys, call.arguments[1].place)


def _as_numbers(checker: TypeChecker, operand: Operand) -> Expression:
    """A condition that holds counts as 1."""
    items = _list_without_none(checker, operand)
    if isinstance(item_type(items.type), types.BoolType):
        return items
    return checker.coerce(Operand(items, operand.place), ListType(INT))


def _len(checker: TypeChecker, call: syntax.Call) -> Expression:
    operand = checker.operand(call.arguments[0])
    if isinstance(operand.type, types.TextType):
        return FunctionCall(INT, "len", (checker.coerce(operand, types.TEXT),))
    return FunctionCall(INT, "len", (checker.coerce(operand, ANY_LIST),))


def _abs(checker: TypeChecker, call: syntax.Call) -> Expression:
    return FunctionCall(INT, "abs", checker.expect_all(call.arguments, INT))


def _range(checker: TypeChecker, call: syntax.Call) -> Expression:
    return FunctionCall(ListType(INT), "range", checker.expect_all(call.arguments, INT))


def _extreme(of_list: Function, of_numbers: Function, checker: TypeChecker, call: syntax.Call) -> Expression:
    first, *others = call.arguments
    has_default = len(others) == 1 and isinstance(others[0], syntax.Default)
    if has_default or not others:
        return _one_item(of_list, _sortable_list(checker, checker.operand(first)), checker, call)
    return FunctionCall(INT, of_numbers, checker.expect_all(call.arguments, INT))


def _item_of_list(function: Function, checker: TypeChecker, call: syntax.Call) -> Expression:
    return _one_item(function, checker.expect(call.arguments[0], ANY_LIST), checker, call)


def _one_item(function: Function, items: Expression, checker: TypeChecker, call: syntax.Call) -> Expression:
    """One item of a list, or what `default=` gives for an empty one."""
    item = item_type(items.type)
    if len(call.arguments) == 1:
        return FunctionCall(item, function, (items,))
    second = call.arguments[1]
    if not isinstance(second, syntax.Default):
        return checker.fail("wrong-arguments", second.place, Message("write-default-before"))
    default = checker.operand(second.value)
    type = types.common_type(item, default.type) or item
    return FunctionCall(type, function, (items, checker.coerce(default, type)))


def _sorted(checker: TypeChecker, call: syntax.Call) -> Expression:
    items, keys = _items_and_keys(checker, call)
    sortable = _sortable_list(checker, keys)
    if len(call.arguments) == 1:
        return FunctionCall(sortable.type, "sorted", (sortable,))
    return FunctionCall(items.type, "sorted_by", (items, sortable))


def _rearranged(function: Function, checker: TypeChecker, call: syntax.Call) -> Expression:
    items = checker.expect(call.arguments[0], ANY_LIST)
    return FunctionCall(items.type, function, (items,))


def _starting_with(checker: TypeChecker, call: syntax.Call) -> Expression:
    item, items = _item_and_list(checker, call)
    return FunctionCall(items.type, "starting_with", (item, items))


def _after(checker: TypeChecker, call: syntax.Call) -> Expression:
    item, items = _item_and_list(checker, call)
    return FunctionCall(item_type(items.type), "after", (item, items))


def _item_and_list(checker: TypeChecker, call: syntax.Call) -> tuple[Expression, Expression]:
    items = checker.expect(call.arguments[1], ANY_LIST)
    return checker.expect(call.arguments[0], item_type(items.type)), items


def _before(checker: TypeChecker, call: syntax.Call) -> Expression:
    if checker.scope.outcome is None:
        return _only_at_the_end(checker, call)
    value = checker.check(call.arguments[0])
    return nodes.Before(value.type, value)


def _removed(checker: TypeChecker, call: syntax.Call) -> Expression:
    if checker.scope.outcome is None:
        return _only_at_the_end(checker, call)
    (argument,) = call.arguments
    records = checker.check(argument)
    if records is INVALID:
        return INVALID
    record_lists = checker.symbols.record_lists
    if not isinstance(argument, syntax.Name) or argument.name not in record_lists:
        return checker.fail("wrong-arguments", argument.place, Message("removed-takes-a-record-list"))
    return nodes.Removed(records.type, (record_lists[argument.name],))


def _only_at_the_end(checker: TypeChecker, call: syntax.Call) -> Expression:
    return checker.fail("unknown-name", call.place, Message("known-only-at-the-end", name=call.name))


def _list_without_none(checker: TypeChecker, operand: Operand) -> Expression:
    """A list to calculate with. If its items may be none, each is checked as the flow runs."""
    items = checker.coerce(operand, ANY_LIST)
    type = item_type(items.type)
    if not type.optional:
        return items
    item = checker.new_local(type)
    value = nodes.Present(types.required(type), item, checker.quoted(operand.place))
    return nodes.Comprehension(ListType(value.type), value, (nodes.Loop(item, items),))


def _sortable_list(checker: TypeChecker, operand: Operand) -> Expression:
    items = _list_without_none(checker, operand)
    if isinstance(
        item_type(items.type), types.IntType | types.TextType | types.PlayerType | types.UnknownType
    ):
        return items
    message = Message(
        "has-no-order", written=checker.written(operand.place), found=types.describe(items.type)
    )
    return checker.fail("type-mismatch", operand.place, message)


def _with_list(name: str) -> Message:
    return Message("usage-with-list", name=name)


def _with_key(name: str) -> Message:
    return Message("usage-with-key", name=name)


_ONE = range(1, 2)
_ONE_OR_TWO = range(1, 3)
_TWO = range(2, 3)
_THREE = range(3, 4)
_SEVERAL = range(1, 1000)

FUNCTIONS = {
    "any": Signature(_with_list("any"), _ONE, _any),
    "all": Signature(_with_list("all"), _ONE, _all),
    "sum": Signature(_with_key("sum"), _ONE_OR_TWO, _sum),
    "len": Signature(_with_list("len"), _ONE, _len),
    "min": Signature(Message("usage-extreme", name="min"), _SEVERAL, partial(_extreme, "min", "smaller")),
    "max": Signature(Message("usage-extreme", name="max"), _SEVERAL, partial(_extreme, "max", "larger")),
    "abs": Signature(Message("usage-abs"), _ONE, _abs),
    "range": Signature(Message("usage-range"), _ONE_OR_TWO, _range),
    "sorted": Signature(_with_key("sorted"), _ONE_OR_TWO, _sorted),
    "majority": Signature(_with_key("majority"), _ONE_OR_TWO, _majority),
    "in_turn": Signature(Message("usage-in-turn"), _THREE, _in_turn),
    "reversed": Signature(_with_list("reversed"), _ONE, partial(_rearranged, "reversed")),
    "distinct": Signature(_with_list("distinct"), _ONE, partial(_rearranged, "distinct")),
    "first": Signature(_with_list("first"), _ONE_OR_TWO, partial(_item_of_list, "first")),
    "only": Signature(_with_list("only"), _ONE_OR_TWO, partial(_item_of_list, "only")),
    "starting_with": Signature(Message("usage-with-item", name="starting_with"), _TWO, _starting_with),
    "after": Signature(Message("usage-with-item", name="after"), _TWO, _after),
    "before": Signature(Message("usage-before"), _ONE, _before),
    "removed": Signature(_with_list("removed"), _ONE, _removed),
}
