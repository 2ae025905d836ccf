"""Observability analysis: what the rest of a run can still see of records, at each op of a program."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.declarations import ROSTER
from ..model.formulas import Formula
from ..model.types import holds_records
from .access import Access
from .control_flow import ControlFlowGraph
from .liveness import each_slot, has_slot, live_slots, ordered_slots, slot_set
from .order_independence import is_order_independent
from .symmetry import Observables


class Observability:
    """What the steps can observe, together with the measures that will be taken at the end."""

    def __init__(
        self, graph: ControlFlowGraph, measures: Sequence[Formula] = (), afterwards: Sequence[Formula] = ()
    ) -> None:
        """`afterwards` are evaluated at the end too, but the order of their values decides nothing."""
        self.measures = tuple(measures)
        final = _access_of_measures(measures).evaluating(*afterwards)
        #: The access of each op. At the end of a run, only what the measures read is observable.
        self.accesses = [
            access if targets else final
            for access, targets in zip(graph.accesses, graph.successors, strict=True)
        ]
        self._graph = graph._replace(accesses=self.accesses)
        self._live = live_slots(self._graph, with_wording=False)
        self._ordered = ordered_slots(self._graph)
        self._sees_removed = any(formula.effects.sees_removed for formula in final.formulas)
        self._sees_start = any(formula.effects.sees_start for formula in final.formulas)
        #: The slots of all vars that hold records.
        self.record_vars = slot_set(slot for access in self.accesses for slot in access.record_vars)
        self._before: dict[int, Observables] = {}
        self._after_pick: dict[int, Observables] = {}

    def before(self, index: int) -> Observables:
        """Returns what is observable before that op runs."""
        if index not in self._before:
            self._before[index] = self._observables(index, overwritten=0)
        return self._before[index]

    def after_pick(self, index: int) -> Observables:
        """Returns what is observable once that op has picked. Its var no longer holds what it did."""
        if index not in self._after_pick:
            found = self._observables(self._graph.successors[index][0], slot_set(self.accesses[index].writes))
            if found.ordered and index in self._graph.record_picks:
                found = found._replace(
                    order_independent_pick=is_order_independent(index, self._graph, self._live)
                )
            self._after_pick[index] = found
        return self._after_pick[index]

    def _observables(self, index: int, overwritten: int) -> Observables:
        return Observables(
            record_vars=tuple(each_slot(self._live[index] & self.record_vars & ~overwritten)),
            ordered=frozenset(each_slot(self._ordered[index])),
            ids=has_slot(self._live[index], ROSTER),
            # `before` can reach the removed records as well.
            removed=self._sees_removed or self._sees_start,
            start=self._sees_start,
        )


def _access_of_measures(measures: Sequence[Formula]) -> Access:
    access = Access()
    for measure in measures:
        access.evaluating_in_order(measure)
        if holds_records(measure.type):
            # Such a value is given by the ids of its records.
            access.reads.add(ROSTER)
    return access
