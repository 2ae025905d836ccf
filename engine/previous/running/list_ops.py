"""The operations over lists: picks, lots, removing, updating, and `for_each`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import model
from ..expressions.runtime import ORDER, ROWS, Constants, Fault, Memory, spend
from ..expressions.scope import Variable
from ..expressions.typed import Formula
from .ops import Need, Op, checked, slots_of
from .records import Tables

#: The work that one round of a `for_each` counts for, so that nested ones cannot hang a run.
_ROUND = 100


class Choose(Op):
    """A pick or lot. Among items that are all alike nobody is asked."""

    #: The slots with records that later steps read; being in one sets a record apart.
    holders: Sequence[int] = ()
    #: Others hold records only for words or measures, which may tell alike records apart.
    has_onlookers = False

    def __init__(self, items: Formula, step: model.Pick | model.ThinOut, tables: Tables) -> None:
        self.items, self.by, self.prompt, self.tables = items, step.by, step.prompt, tables
        self.of_records = items.type.holds_records
        self.reads, self.shows = slots_of(items, step.by), slots_of(step.prompt)

    def offer(self, m: Memory, k: Constants, items: Sequence[Any]) -> int | Need:
        if self.of_records:
            options = tuple(sorted(set(items)))
            alike = self.tables.alike(m, options, self.holders)
        else:
            options = tuple(dict.fromkeys(items))
            alike = tuple((option,) * (1 if self.by else items.count(option)) for option in options)
        if len(alike) == 1:
            return self.resume(m, k, options[0])
        return (
            Need("choice", self.by.fn(m, k), options, alike)
            if self.by
            else Need("draw", None, options, alike)
        )


class PickOne(Choose):
    def __init__(self, step: model.Pick, tables: Tables) -> None:
        super().__init__(step.items, step, tables)
        self.into, self.writes = step.into, 1 << step.into.at

    def run(self, m: Memory, k: Constants) -> int | Need:
        items = self.items.fn(m, k)
        if not items or None in items:
            raise Fault("no-value", f"`{self.items.source}` has nothing to pick")
        return self.offer(m, k, items)

    def resume(self, m: Memory, k: Constants, answer: Any) -> int:
        m[self.into.at] = checked(self.into.declaration, answer)
        return 0


class RemoveOne(Choose):
    """Exit 0 after removing one, exit 1 when there is none left or the count is used up."""

    def __init__(self, step: model.ThinOut, tables: Tables, counter: int | None) -> None:
        super().__init__(step.records, step, tables)
        self.counter = counter
        self.reads |= 0 if counter is None else 1 << counter

    def run(self, m: Memory, k: Constants) -> int | Need:
        if self.counter is not None and m[self.counter] <= 0:
            return 1
        records = self.tables.present(m, self.items.fn(m, k))
        return self.offer(m, k, records) if records else 1

    def resume(self, m: Memory, k: Constants, answer: int) -> int:
        self.tables.remove(m, [answer])
        if self.counter is not None:
            m[self.counter] -= 1
        return 0


class RemoveAll(Op):
    def __init__(self, step: model.Remove, tables: Tables) -> None:
        self.records, self.tables, self.reads = step.records, tables, step.records.uses.slots

    def run(self, m: Memory, k: Constants) -> int:
        self.tables.remove(m, self.records.fn(m, k))
        return 0


class Change(Op):
    """Changes one field of all the records at once, then the next field, so their order does not matter."""

    def __init__(self, step: model.Update, columns: dict[str, int]) -> None:
        self.records = step.records
        self.changes = [(columns[field.name], field, value) for field, value in step.assignments]
        self.reads = slots_of(step.records, *(value for _, value in step.assignments))
        self.reads |= ORDER if any(value.expr.in_file_order for _, value in step.assignments) else 0

    def run(self, m: Memory, k: Constants) -> int:
        records = [record for record in self.records.fn(m, k) if record is not None]
        for column, field, value in self.changes:
            rows = list(m[ROWS])
            for record in records:
                new = checked(field, value.fn(m, k, record))
                rows[record] = (*rows[record][:column], new, *rows[record][column + 1 :])
            m[ROWS] = tuple(rows)
        return 0


class TakeNext(Op):
    """Exit 0 with the next item of a `for_each`, exit 1 when none is left."""

    def __init__(self, queue: int, into: Variable) -> None:
        self.queue, self.into, self.reads, self.writes = queue, into, 1 << queue, 1 << into.at

    def run(self, m: Memory, k: Constants) -> int:
        spend(m, (None,), _ROUND)
        if not m[self.queue]:
            m[self.into.at] = None
            return 1
        m[self.into.at], m[self.queue] = checked(self.into.declaration, m[self.queue][0]), m[self.queue][1:]
        return 0
