"""The built-in functions: what each takes and gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from . import runtime
from .checker import ANY_LIST, Checker
from .nodes import INVALID, Expr
from .syntax import Syntax
from .types import BOOL, INT, TEXT, UNKNOWN, common, list_of

_RANKED = ("int", "text", "player", "unknown")


class Function(NamedTuple):
    usage: str
    arguments: range
    check: Callable[[Checker, Syntax], Expr]


def _reduce(function: object, items: Expr, result: Expr) -> Expr:
    return replace(result, op="reduce" if items.op == "each" else "call", args=(items,), value=function)


def _any_or_all(checker: Checker, node: Syntax) -> Expr:
    items = checker.expect(node.args[0], ANY_LIST)
    if node.value == "any" and items.type.element.kind not in ("bool", "int", "unknown"):
        return Expr("call", BOOL, (items,), bool)
    items = checker.fit(items, node.args[0], list_of(BOOL))
    return _reduce(any if node.value == "any" else all, items, Expr("", BOOL))


def _sum(checker: Checker, node: Syntax) -> Expr:
    items = _complete(checker, node.args[0])
    if items.type.element.kind != "bool":
        items = checker.fit(items, node.args[0], list_of(INT))
    return _reduce(sum, items, Expr("", INT))


def _complete(checker: Checker, node: Syntax) -> Expr:
    """A list to calculate with, in which no item may be none."""
    items = checker.expect(node, ANY_LIST)
    if not items.type.element.optional:
        return items
    number, type = checker.local_count, items.type.element
    checker.local_count += 1
    item = Expr("present", type.required, (Expr("local", type, value=number),), checker.text(node))
    return Expr("each", list_of(type.required), (item, Expr("for", UNKNOWN, (items,), number)))


def _ranked(checker: Checker, node: Syntax) -> Expr:
    items = _complete(checker, node)
    if items.type.element.kind not in _RANKED:
        message = f"`{checker.text(node)}` is {items.type}, but only numbers, text and players have an order"
        return checker.fail("type-mismatch", node, message)
    return items


def _one_of(checker: Checker, node: Syntax, items: Expr, function: object) -> Expr:
    """One item of a list, or what `default=` gives for an empty one."""
    if len(node.args) == 1:
        return Expr("call", items.type.element, (items,), function)
    if node.args[1].op != "default":
        return checker.fail("wrong-arguments", node.args[1], "write `default=` before this")
    inner = node.args[1].args[0]
    default = checker.check(inner)
    type = common(items.type.element, default.type) or items.type.element
    return Expr("call", type, (items, checker.fit(default, inner, type)), function)


def _extreme(checker: Checker, node: Syntax) -> Expr:
    least = node.value == "min"
    if len(node.args) == 1 or (len(node.args) == 2 and node.args[1].op == "default"):
        return _one_of(
            checker, node, _ranked(checker, node.args[0]), runtime.least if least else runtime.greatest
        )
    return Expr("call", INT, tuple(checker.expect(arg, INT) for arg in node.args), min if least else max)


def _first_or_only(checker: Checker, node: Syntax) -> Expr:
    items = checker.expect(node.args[0], ANY_LIST)
    if node.value == "first":
        checker.reads_order(items)
    return _one_of(checker, node, items, runtime.first if node.value == "first" else runtime.only)


def _sorted(checker: Checker, node: Syntax) -> Expr:
    items = _ranked(checker, node.args[0])
    return Expr("call", items.type, (items,), lambda values: tuple(sorted(values)))


def _rearranged(function: object) -> Callable[[Checker, Syntax], Expr]:
    def check(checker: Checker, node: Syntax) -> Expr:
        items = checker.expect(node.args[0], ANY_LIST)
        return Expr("call", items.type, (items,), function, items.in_file_order)

    return check


def _round(checker: Checker, node: Syntax) -> Expr:
    items = checker.expect(node.args[1], ANY_LIST)
    item = checker.expect(node.args[0], items.type.element)
    checker.reads_order(items)
    if node.value == "after":
        return Expr("call", items.type.element, (item, items), runtime.after)
    return Expr("call", items.type, (item, items), runtime.starting_with)


def _len(checker: Checker, node: Syntax) -> Expr:
    items = checker.check(node.args[0])
    wanted = TEXT if items.type.kind == "text" else ANY_LIST
    return Expr("call", INT, (checker.fit(items, node.args[0], wanted),), len)


def _of_numbers(checker: Checker, node: Syntax) -> Expr:
    numbers = tuple(checker.expect(arg, INT) for arg in node.args)
    if node.value == "abs":
        return Expr("call", INT, numbers, abs)
    return Expr("call", list_of(INT), numbers, runtime.counting)


def _looking_back(checker: Checker, node: Syntax) -> Expr:
    if checker.scope.outcome is None:
        return checker.fail("unknown-name", node, f"`{node.value}` is known only in measures and `ensure`")
    inner = checker.check(node.args[0])
    checker.uses.start = True
    if node.value == "before":
        checker.uses.before = True
        return Expr("before", inner.type, (inner,), in_file_order=inner.in_file_order)
    table = checker.scope.world.tables.get(node.args[0].value) if node.args[0].op == "name" else None
    if table is None:
        message = "`removed` takes the name of a list of records"
        return INVALID if inner is INVALID else checker.fail("wrong-arguments", node.args[0], message)
    return Expr("removed", inner.type, value=table.at, in_file_order=True)


ONE, ONE_OR_TWO, TWO = range(1, 2), range(1, 3), range(2, 3)
FUNCTIONS = {
    "any": Function("any(list)", ONE, _any_or_all),
    "all": Function("all(list)", ONE, _any_or_all),
    "sum": Function("sum(list)", ONE, _sum),
    "len": Function("len(list)", ONE, _len),
    "min": Function("min(a, b) or min(list)", range(1, 1000), _extreme),
    "max": Function("max(a, b) or max(list)", range(1, 1000), _extreme),
    "abs": Function("abs(number)", ONE, _of_numbers),
    "range": Function("range(end) or range(start, end)", ONE_OR_TWO, _of_numbers),
    "sorted": Function("sorted(list)", ONE, _sorted),
    "reversed": Function("reversed(list)", ONE, _rearranged(lambda items: items[::-1])),
    "distinct": Function("distinct(list)", ONE, _rearranged(runtime.distinct)),
    "first": Function("first(list)", ONE_OR_TWO, _first_or_only),
    "only": Function("only(list)", ONE_OR_TWO, _first_or_only),
    "starting_with": Function("starting_with(item, list)", TWO, _round),
    "after": Function("after(item, list)", TWO, _round),
    "before": Function("before(expression)", ONE, _looking_back),
    "removed": Function("removed(list)", ONE, _looking_back),
}
