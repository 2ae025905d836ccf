"""Narrows down the items of a pick by its priorities."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.memory import Memory
from ...model.steps import Pick, PriorityKind, TakeOneByOne
from ...model.types import Value
from ..context import Narrowing, RunContext
from ..functions import charge
from .base import Compile, Evaluator

#: The work that one priority counts for at each item.
_ITEM_COST = 10


class Priorities:
    """The compiled priorities of one step. They compare the items in lexicographic order."""

    def __init__(self, step: Pick | TakeOneByOne, compile: Compile) -> None:
        self._step = step
        self._keys = [(priority, Evaluator(priority.key, compile)) for priority in step.priorities]

    def narrow(self, items: Sequence[Value], memory: Memory, context: RunContext) -> Sequence[Value]:
        """Returns the items that all priorities leave. A priority is not consulted once only one is left."""
        if len(set(items)) == 1:
            return items
        deciding = None
        for priority, key in self._keys:
            keys = [key.evaluate(memory, context, item) for item in charge(memory, items, _ITEM_COST)]
            best = _best_of(keys, priority.kind)
            left = [item for item, its_key in zip(items, keys, strict=True) if its_key == best]
            if len(left) < len(items):
                deciding = priority
                items = left
            if len(set(items)) == 1:
                break
        if context.on_reading:
            context.on_reading(Narrowing(self._step, deciding, items, tuple(memory)))
        return items


def _best_of(keys: Sequence[int | None], kind: PriorityKind) -> int | None:
    """Returns the best key. A missing one is worse than any other, and true is better than false."""
    present = [key for key in keys if key is not None]
    return (min if kind == "lowest" else max)(present, default=None)
