"""Checks the priorities under a step's `prefer`."""

from __future__ import annotations

from typing import get_args

from ...messages import Message
from ...model.formulas import Formula
from ...model.steps import Priority, PriorityKind
from ...model.types import BOOL, UNKNOWN, IntType, Type, describe, item_type
from ...reading.tree import Map
from ..context import Context, expression_source
from ..expressions.names import check_formula
from ..expressions.scope import Scope

_KINDS: tuple[PriorityKind, ...] = get_args(PriorityKind)


def check_priorities(context: Context, scope: Scope, step: Map, items: Formula) -> tuple[Priority, ...]:
    """Returns the priorities among these items. Their keys may also call an item by the step's `as`."""
    item = {step.word("as") or "": item_type(items.type)}
    if UNKNOWN in item.values():
        return ()
    priorities = [_priority(context, scope, entry, item) for entry in step.maps("prefer")]
    return tuple(filter(None, priorities))


def _priority(context: Context, scope: Scope, entry: Map, item: dict[str, Type]) -> Priority | None:
    kinds = [kind for kind in _KINDS if kind in entry]
    if not kinds:
        context.log.add("missing-key", entry.span, Message("priority-needs-one-key"))
        return None
    kind, *others = kinds
    if others:
        context.log.add("conflicting-keys", entry.key(others[0]).span, Message("priority-needs-one-key"))
    source = expression_source(entry, kind)
    if source is None:
        return None
    key = check_formula(source, scope, BOOL if kind == "if" else UNKNOWN, item, is_about_an_item=True)
    if kind != "if" and key.type != UNKNOWN and not isinstance(key.type, IntType):
        message = Message("priority-is-no-number", written=key.source, found=describe(key.type), key=kind)
        context.log.add("type-mismatch", key.span, message)
    return Priority(context.label(entry, "label"), kind, key)
