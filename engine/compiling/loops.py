"""Chooses the Python code that a comprehension compiles to, such as a `for` statement or a `.count()` call.

A third choice is the careful search: an `any` or `all` that holds back a fault on one record until it has
tried the others.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from .. import builtins
from ..model import expressions as nodes
from ..model.effects import can_fail_on_an_item, is_search_of_records
from ..model.expressions import Expression
from ..model.types import ListType


class PlainLoop(NamedTuple):
    """A comprehension that is written as a `for` statement, which takes half the time of a generator."""

    #: What the loop makes of its elements.
    gathering: Literal["list", "sum", "any", "all"]
    comprehension: nodes.Comprehension

    @property
    def items(self) -> Expression:
        return self.comprehension.loops[0].items


def plain_loop(node: Expression) -> PlainLoop | None:
    match node:
        case nodes.Comprehension(loops=[_]):
            return PlainLoop("list", node)
        case nodes.FunctionCall(arguments=[nodes.Comprehension(loops=[_]) as items]):
            if node.function is builtins.SUM and not counted_value(items):
                return PlainLoop("sum", items)
            if node.function in (builtins.ANY, builtins.ALL) and not is_careful_search(items):
                return PlainLoop("any" if node.function is builtins.ANY else "all", items)
    return None


def is_careful_search(comprehension: nodes.Comprehension) -> bool:
    """Whether a fault on one record must wait until the others have been tried."""
    return is_search_of_records(comprehension) and can_fail_on_an_item(comprehension)


def counted_value(comprehension: nodes.Comprehension) -> Expression | None:
    """Returns the 6 of `die == 6 for die in dice`, if working it out can neither fail nor cost anything."""
    loop, *inner_loops = comprehension.loops
    test = comprehension.element
    if inner_loops or loop.conditions or not isinstance(test, nodes.Comparison) or test.sign != "==":
        return None
    if (
        not _is_item_of(loop, test.left)
        or _is_item_of(loop, test.right)
        or isinstance(test.left.type, ListType)
    ):
        return None
    return test.right if isinstance(test.right, nodes.Constant | nodes.Local) else None


def _is_item_of(loop: nodes.Loop, node: Expression) -> bool:
    return isinstance(node, nodes.Local) and node.number == loop.item.number
