"""Finds the picks that leave no trace in a list's order: the record is looked at, and at most removed.

Between alike neighbours such a pick makes no difference, even if a later step goes by their order. Either
both are still there and still alike, or one is gone and the list reads the same.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..model.expressions import Expression, ListLiteral, Present, ReadVariable
from ..running.ops import (
    Assign,
    Decide,
    Finish,
    Op,
    Pass,
    PickOne,
    RemoveAll,
    RollDice,
    SelectAnswer,
    SelectCase,
    Test,
)
from .access import Access
from .liveness import Slots, has_slot

_CHANGE_NO_RECORD = (Assign, Decide, Finish, Pass, PickOne, RollDice, SelectAnswer, SelectCase, Test)


def is_fleeting(pick: PickOne, ops: Sequence[Op], accesses: Sequence[Access], live: Sequence[Slots]) -> bool:
    """Follows the pick's var for as long as it may be read, and the vars of all picks met on the way."""
    pending = [(pick.targets[0], pick.into.slot)]
    seen = set(pending)
    while pending:
        index, slot = pending.pop()
        if not has_slot(live[index], slot):
            continue
        op = ops[index]
        if not _leaves_neighbours_alike(op, accesses[index]):
            return False
        slots = [slot, op.into.slot] if isinstance(op, PickOne) and op.of_records else [slot]
        onward = {(target, followed) for target in op.targets for followed in slots} - seen
        seen |= onward
        pending.extend(onward)
    return True


def _leaves_neighbours_alike(op: Op, access: Access) -> bool:
    if access.needs_order_of or access.hands_on_order:
        return False
    if isinstance(op, RemoveAll):
        return _is_one_var(op.records.formula.expression)
    return isinstance(op, _CHANGE_NO_RECORD)


def _is_one_var(records: Expression) -> bool:
    match records:
        case ListLiteral(items=[ReadVariable() | Present(value=ReadVariable())]):
            return True
    return False
