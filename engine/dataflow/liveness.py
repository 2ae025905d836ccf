"""Liveness analysis: works backwards through a program to find which slots still matter at each op.

A set of slots is a bit set in one int, so that thousands of ops and slots take little room.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NewType

from ..reachability import predecessors
from .control_flow import ControlFlowGraph

Slots = NewType("Slots", int)
#: A transfer function. From an op's index and the slots that matter after it, it gives those before it.
Transfer = Callable[[int, Slots], Slots]


def slot_set(slots: Iterable[int]) -> Slots:
    bits = 0
    for slot in slots:
        bits |= 1 << slot
    return Slots(bits)


def has_slot(slots: Slots, slot: int) -> bool:
    return bool(slots >> slot & 1)


def each_slot(slots: int) -> Iterator[int]:
    while slots:
        lowest = slots & -slots
        yield lowest.bit_length() - 1
        slots ^= lowest


def live_slots(graph: ControlFlowGraph, *, with_wording: bool) -> list[Slots]:
    """Returns for each op the slots whose values may be read from there on."""
    accesses = graph.accesses
    reads = [slot_set(access.reads | access.shows if with_wording else access.reads) for access in accesses]
    writes = [slot_set(access.writes) for access in accesses]

    def before(index: int, later: Slots) -> Slots:
        return Slots(reads[index] | (later & ~writes[index]))

    return _solve_backwards(graph.successors, before)


def ordered_slots(graph: ControlFlowGraph) -> list[Slots]:
    """Returns for each op the lists of records whose order may decide something from there on."""

    def before(index: int, later: Slots) -> Slots:
        access = graph.accesses[index]
        needed = (later & ~slot_set(access.writes)) | slot_set(access.needs_order_of)
        for target, origins in access.hands_on_order.items():
            if has_slot(later, target):
                needed |= slot_set(origins)
        return Slots(needed)

    return _solve_backwards(graph.successors, before)


def _solve_backwards(successors: Sequence[Sequence[int]], before: Transfer) -> list[Slots]:
    """Finds the least fixed point of a backward analysis with a worklist."""
    sources = predecessors(successors)
    found = [Slots(0)] * len(successors)
    pending = dict.fromkeys(range(len(successors)))
    while pending:
        index, _ = pending.popitem()
        later = 0
        for target in successors[index]:
            later |= found[target]
        needed = before(index, Slots(later))
        if needed != found[index]:
            found[index] = needed
            pending.update(dict.fromkeys(sources[index]))
    return found
