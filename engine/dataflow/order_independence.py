"""Finds the order-independent picks: those whose record is only looked at, and at most removed.

Between alike neighbours such a pick makes no difference, even if a later step goes by their order. Either
both are still there and still alike, or one is gone and the list reads the same.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..reachability import reachable
from .control_flow import ControlFlowGraph
from .liveness import Slots, has_slot


def is_order_independent(pick: int, graph: ControlFlowGraph, live: Sequence[Slots]) -> bool:
    """Follows the pick's var for as long as it is live, and the vars of all picks on the way."""

    def onward(use: tuple[int, int]) -> list[tuple[int, int]]:
        index, slot = use
        if not has_slot(live[index], slot):
            return []
        slots = {slot, graph.record_picks.get(index, slot)}
        return [(target, followed) for target in graph.successors[index] for followed in slots]

    uses = reachable([(graph.successors[pick][0], graph.record_picks[pick])], onward)
    return all(_keeps_neighbours_alike(index, graph) for index, slot in uses if has_slot(live[index], slot))


def _keeps_neighbours_alike(index: int, graph: ControlFlowGraph) -> bool:
    access = graph.accesses[index]
    return index in graph.inert_ops and not (access.needs_order_of or access.hands_on_order)
