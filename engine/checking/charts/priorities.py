"""Checks the priorities under a step's `prefer`."""

from __future__ import annotations

from typing import get_args

from ...messages import Message
from ...model.formulas import Formula, Template
from ...model.steps import Priority, PriorityKind
from ...model.types import BOOL, UNKNOWN, IntType, Type, describe, item_type
from ...reading.tree import Map
from ..context import Context, expression_source
from ..expressions.names import check_formula
from ..expressions.scope import Scope
from ..expressions.tokens import names_in

_KINDS: tuple[PriorityKind, ...] = get_args(PriorityKind)


def check_priorities(context: Context, scope: Scope, step: Map, items: Formula) -> tuple[Priority, ...]:
    """Returns the priorities among these items. Their keys may also call an item by the step's `as`."""
    type = item_type(items.type)
    if type == UNKNOWN:
        return ()
    priorities = [
        _priority(context, scope, entry, step.scalar("as") or "", type) for entry in step.maps("prefer")
    ]
    return tuple(filter(None, priorities))


def _priority(context: Context, scope: Scope, entry: Map, name: str, type: Type) -> Priority | None:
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
    words = names_in(source)
    if "it" in words:
        # Beside `it`, the step's name can only mean an earlier value.
        name = ""
    elif name in words and scope.variable(name):
        context.log.add("duplicate-name", source.span, Message("priority-name-is-ambiguous", name=name))
    key = check_formula(source, scope, BOOL if kind == "if" else UNKNOWN, {name: type}, is_about_an_item=True)
    if kind != "if" and key.type != UNKNOWN and not isinstance(key.type, IntType):
        message = Message("priority-is-no-number", written=key.source, found=describe(key.type), key=kind)
        context.log.add("type-mismatch", key.span, message)
    return Priority(context.template(entry, "label", scope) or Template({}), kind, key)
