"""Checks a call of a built-in function against the signature in its record.

`before` and `removed` are special forms: they look like functions, but become nodes of their own.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import assert_never

from ... import builtins
from ...builtins import BUILTINS, Builtin, Parameter
from ...messages import Message
from ...model import expressions as nodes
from ...model import types
from ...model.expressions import INVALID, Expression
from ...model.types import ANY_LIST, BOOL, DICE, INT, UNKNOWN, ListType, Type, item_type
from . import syntax
from .coercion import Operand
from .type_checker import TypeChecker

#: This says how to call each function and special form, by name.
USAGES = {
    **{function.name: function.usage for function in BUILTINS},
    "before": Message("usage-before"),
    "removed": Message("usage-with-list", name="removed"),
}
#: These functions of one list also take a list and a key of this type: `min(foes, far)` is `min(foes.far)`.
_KEY_TYPES: dict[str, Type] = {"min": UNKNOWN, "max": UNKNOWN, "any": BOOL, "all": BOOL}
_LISTS: tuple[Parameter, ...] = ("list", "sortable list", "conditions", "summands")


def check_function_call(checker: TypeChecker, call: syntax.Call) -> Expression:
    if call.name in ("before", "removed") and len(call.arguments) == 1:
        return _special_form(checker, call)
    first = None
    if call.name in _KEY_TYPES and _count_of_plain_arguments(call) == 2:
        first = checker.operand(call.arguments[0])
        if isinstance(first.type, ListType):
            first = _values_of_key(checker, call, first)
            call = replace(call, arguments=call.arguments[1:])
    return _check_overload(checker, call, first)


def _count_of_plain_arguments(call: syntax.Call) -> int:
    return len(list(takewhile(lambda given: not isinstance(given, syntax.Default), call.arguments)))


def _values_of_key(checker: TypeChecker, call: syntax.Call, items: Operand) -> Operand:
    """Returns the list that `min(list, key)` is about: the key's value for each item."""
    key = call.arguments[1]
    values = checker.for_each_item(checker.present(items), key, _KEY_TYPES[call.name])
    if not _may_read(values.element, values.loops[0].item):
        # Whoever writes `min(rolls, 3)` does not mean 3.
        message = Message("key-reads-no-item", written=checker.written(key.place), name=call.name)
        return Operand(checker.fail("wrong-arguments", key.place, message), key.place)
    return Operand(values, key.place)


def _may_read(expression: Expression, item: nodes.Local) -> bool:
    if expression is item or expression is INVALID:
        return True
    return any(_may_read(part, item) for part in expression.parts)


def _check_overload(checker: TypeChecker, call: syntax.Call, first: Operand | None) -> Expression:
    count = len(call.arguments)
    overloads = [found for found in BUILTINS if found.name == call.name and count in found.argument_counts]
    if not overloads:
        return checker.fail("wrong-arguments", call.place, Message("write-usage", usage=USAGES[call.name]))
    function = next((found for found in overloads if not _lacks_default(found, call)), overloads[0])
    return _CallChecker(checker, call, function, first).check()


def _lacks_default(function: Builtin, call: syntax.Call) -> bool:
    """Returns whether the call has something else in the place of `default=`."""
    pairs = zip(function.parameters, call.arguments, strict=False)
    return any(parameter == "default" and not isinstance(given, syntax.Default) for parameter, given in pairs)


class _CallChecker:
    """A _CallChecker checks the arguments of one call. The lists come first, as the rest depend on them."""

    def __init__(
        self, checker: TypeChecker, call: syntax.Call, function: Builtin, first: Operand | None
    ) -> None:
        """Takes the `first` argument as it is, if that has been checked already."""
        self._checker = checker
        self._first = first
        self._arguments = call.arguments
        self._function = function
        self._lists = {
            index: self._list(parameter, given)
            for index, (parameter, given) in enumerate(zip(function.parameters, call.arguments, strict=False))
            if parameter in _LISTS
        }
        self._first_list = next(iter(self._lists.values()), INVALID)
        self._last_list = next(reversed(self._lists.values()), INVALID)
        #: This is the type of the first list's items. A default can widen it.
        self._item = item_type(self._first_list.type)

    def check(self) -> Expression:
        function = self._function
        if function is builtins.ANY and not self._has_conditions():
            function = builtins.HAS_ITEMS
        arguments: list[Expression] = []
        for index, (parameter, given) in enumerate(zip(function.parameters, self._arguments, strict=False)):
            if parameter == "default" and not isinstance(given, syntax.Default):
                return self._checker.fail("wrong-arguments", given.place, Message("write-default-before"))
            arguments.append(self._argument(parameter, index))
        if function.parameters[-1] == "numbers":
            arguments += self._checker.expect_all(self._arguments[len(arguments) :], INT)
        return nodes.FunctionCall(self._result_type(), function, tuple(arguments))

    def _list(self, parameter: Parameter, given: syntax.Syntax) -> Expression:
        if parameter == "sortable list":
            return _sortable_list(self._checker, self._operand(given))
        return self._checker.coerce(self._operand(given), ANY_LIST)

    def _operand(self, given: syntax.Syntax) -> Operand:
        if self._first and given is self._arguments[0]:
            return self._first
        return self._checker.operand(given)

    def _has_conditions(self) -> bool:
        is_selection = isinstance(self._arguments[0], syntax.Selection)
        return not is_selection and isinstance(self._item, types.BoolType | types.IntType | types.UnknownType)

    def _argument(self, parameter: Parameter, index: int) -> Expression:
        checker = self._checker
        given = self._arguments[index]
        match parameter:
            case "number" | "numbers":
                return checker.coerce(self._operand(given), INT)
            case "dice":
                return checker.expect(given, DICE)
            case "list" | "sortable list":
                return self._lists[index]
            case "list or text":
                operand = checker.operand(given)
                is_text = isinstance(operand.type, types.TextType)
                return checker.coerce(operand, types.TEXT if is_text else ANY_LIST)
            case "conditions":
                return checker.coerce(Operand(self._lists[index], given.place), ListType(BOOL))
            case "summands" if given is self._arguments[-1]:
                return _as_numbers(checker, Operand(self._lists[index], given.place))
            case "summands":
                return _as_numbers(checker, self._keys(self._arguments[-1]))
            case "default":
                assert isinstance(given, syntax.Default)
                return self._default(given)
            case "item":
                return checker.expect(given, item_type(self._last_list.type))
            case "item key":
                return checker.for_each_item(self._first_list, given, item_type(self._last_list.type))
            case "number key":
                return _as_numbers(checker, self._keys(given))
            case "sortable key":
                return _sortable_list(checker, self._keys(given))
            case _:
                assert_never(parameter)

    def _keys(self, given: syntax.Syntax) -> Operand:
        return Operand(self._checker.for_each_item(self._first_list, given, UNKNOWN), given.place)

    def _default(self, given: syntax.Default) -> Expression:
        default = self._checker.operand(given.value, self._item)
        self._item = types.common_type(self._item, default.type) or self._item
        return self._checker.coerce(default, self._item)

    def _result_type(self) -> Type:
        match self._function.result:
            case "number":
                return INT
            case "flag":
                return BOOL
            case "dice":
                return DICE
            case "numbers":
                return ListType(INT)
            case "item":
                return self._item
            case "item or none":
                return types.with_optional(self._item, True)
            case "same list":
                return self._first_list.type
            case _:
                assert_never(self._function.result)


def _special_form(checker: TypeChecker, call: syntax.Call) -> Expression:
    if checker.scope.outcome is None:
        return checker.fail("unknown-name", call.place, Message("known-only-at-the-end", name=call.name))
    (argument,) = call.arguments
    value = checker.check(argument)
    if call.name == "before":
        return nodes.Before(value.type, value)
    if value is INVALID:
        return INVALID
    record_lists = checker.symbols.record_lists
    if not isinstance(argument, syntax.Name) or argument.name not in record_lists:
        return checker.fail("wrong-arguments", argument.place, Message("removed-takes-a-record-list"))
    return nodes.Removed(value.type, (record_lists[argument.name],))


def _as_numbers(checker: TypeChecker, operand: Operand) -> Expression:
    """Returns a list of numbers, or of conditions, of which each that holds counts as 1."""
    items = _list_without_none(checker, operand)
    if isinstance(item_type(items.type), types.BoolType):
        return items
    return checker.coerce(Operand(items, operand.place), ListType(INT))


def _list_without_none(checker: TypeChecker, operand: Operand) -> Expression:
    """Returns a list to calculate with. If its items may be none, each is checked as the flow runs."""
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
