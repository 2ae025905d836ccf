"""What can still be seen of records at each op of a program."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.declarations import ROSTER
from ..model.formulas import Formula
from ..model.types import holds_records
from ..running.ops import BaseOp, Halt, Op, PickOne
from .access import Access
from .liveness import each_slot, has_slot, live_slots, ordered_slots, slot_set
from .order_independence import is_fleeting
from .symmetry import Sight


class Outlook:
    """What the steps can see, and the `measures` that will be taken of the end."""

    def __init__(
        self,
        ops: Sequence[Op],
        accesses: Sequence[Access],
        measures: Sequence[Formula] = (),
        afterwards: Sequence[Formula] = (),
    ) -> None:
        """`afterwards` are evaluated at the end too, but the order of their values decides nothing."""
        self.measures = tuple(measures)
        self._ops = ops
        final = _access_of_measures(measures).evaluating(*afterwards)
        self._accesses = [final if isinstance(op, Halt) else accesses[op.index] for op in ops]
        self._read = live_slots(ops, self._accesses, with_wording=False)
        self._ordered = ordered_slots(ops, self._accesses)
        self._sees_removed = any(formula.effects.sees_removed for formula in final.formulas)
        self._sees_start = any(formula.effects.sees_start for formula in final.formulas)
        #: The slots of all vars that hold records.
        self.holders = slot_set(slot for access in self._accesses for slot in access.holders)
        self._fleeting: dict[PickOne, bool] = {}
        self._sights: dict[tuple[int, int], Sight] = {}

    def access_of(self, op: Op) -> Access:
        """That of the end is that of the measures."""
        return self._accesses[op.index]

    def sight_at(self, index: int) -> Sight:
        """Before that op runs."""
        return self._sight(index, overwritten=0)

    def sight_after(self, pick: BaseOp) -> Sight:
        """Once a pick is made. The var that it fills no longer holds what it did."""
        sight = self._sight(pick.targets[0], slot_set(self._accesses[pick.index].writes))
        if sight.ordered and isinstance(pick, PickOne):
            if pick not in self._fleeting:
                self._fleeting[pick] = is_fleeting(pick, self._ops, self._accesses, self._read)
            return sight._replace(fleeting_pick=self._fleeting[pick])
        return sight

    def _sight(self, index: int, overwritten: int) -> Sight:
        if (index, overwritten) not in self._sights:
            self._sights[index, overwritten] = Sight(
                holders=tuple(each_slot(self._read[index] & self.holders & ~overwritten)),
                ordered=frozenset(each_slot(self._ordered[index])),
                ids=has_slot(self._read[index], ROSTER),
                # `before` can reach the removed records as well.
                removed=self._sees_removed or self._sees_start,
                start=self._sees_start,
            )
        return self._sights[index, overwritten]


def _access_of_measures(measures: Sequence[Formula]) -> Access:
    access = Access()
    for measure in measures:
        access.evaluating_in_order(measure)
        if holds_records(measure.type):
            # Such a value is given by the ids of its records.
            access.reads.add(ROSTER)
    return access
