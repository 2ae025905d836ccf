"""The ops that pick from lists, and that add, move, remove and change records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ... import limits
from ...dataflow.access import Access
from ...dataflow.symmetry import Groups, Observables
from ...faults import FAULTS, Fault
from ...messages import Message
from ...model import expressions as nodes
from ...model.declarations import ROWS, Variable
from ...model.memory import Memory, Record
from ...model.steps import Add, Move, Pick, Remove, TakeOneByOne, Update
from ...model.types import Value, holds_records
from ..context import RunContext
from ..needs import PickNeeded
from ..record_lists import RecordLists, with_cells
from ..storing import checked
from .base import BaseOp, Compile, Evaluator, player_from
from .priorities import Priorities


class BasePick(BaseOp):
    """The base of picks and lots. Among items that are all alike nobody is asked, and the first is taken."""

    def __init__(self, step: Pick | TakeOneByOne, compile: Compile) -> None:
        self.step = step
        self.of_records = holds_records(step.items.type)
        self._takes_away = isinstance(step, TakeOneByOne)
        self._items = Evaluator(step.items, compile)
        self._player = Evaluator.optional(step.by, compile)
        self._priorities = Priorities(step, compile) if step.priorities else None

    def _offer(self, memory: Memory, context: RunContext, items: Sequence[Value]) -> int | PickNeeded:
        if self._priorities:
            items = self._priorities.narrow(items, memory, context)
        options = tuple(sorted(set(items)) if self.of_records else dict.fromkeys(items))
        if len(options) == 1:
            return self.resume(memory, options[0])
        if self.of_records:
            groups = self.alike(memory, context, options, context.program.observables[self.index])
        else:
            groups = tuple([(option,) for option in options])
        if not self._player and len(items) > len(options):
            groups = _with_all_chances(groups, items)
        if len(groups) > 1:
            player = player_from(self._player, memory, context)
            return PickNeeded(self.step, player, options, groups, self._distinct(memory, context, groups))
        if not self._observer_tells_apart(memory, context, options):
            return self.resume(memory, options[0])
        player = None
        # A game does not ask here, and so never fails for want of somebody to ask.
        with suppress(*FAULTS):
            player = player_from(self._player, memory, context)
        return PickNeeded(self.step, player, options, groups, groups)

    def alike(
        self,
        memory: Sequence[Value],
        context: RunContext,
        records: Sequence[Record],
        observables: Observables,
    ) -> Groups:
        return context.symmetry.groups(memory, observables, records, leaving=self._takes_away)

    def _distinct(self, memory: Memory, context: RunContext, groups: Groups) -> Groups:
        """Joins the groups that only their order sets apart, so that no pick's odds depend on the file."""
        if not self._player or not self.of_records:
            return groups
        unordered = context.program.unordered_observables[self.index]
        if unordered == context.program.observables[self.index]:
            return groups
        by_first = {group[0]: group for group in groups}
        joined = self.alike(memory, context, list(by_first), unordered)
        return tuple([tuple([record for first in firsts for record in by_first[first]]) for firsts in joined])

    def _observer_tells_apart(self, memory: Memory, context: RunContext, records: Sequence[Record]) -> bool:
        """Whether a measure tells the records apart. Its odds must not depend on which stands first."""
        if context.observer is None:
            return False
        return len(self.alike(memory, context, records, context.observer.after_pick(self.index))) > 1

    def access(self) -> Access:
        keys = [priority.key for priority in self.step.priorities]
        labels = [priority.label for priority in self.step.priorities]
        return Access().evaluating(self.step.items, *keys, self.step.by).showing(self.step.prompt, *labels)


def _with_all_chances(groups: Groups, items: Sequence[Value]) -> Groups:
    """Lists each option as often as it stands among the items of a lot."""
    chances = Counter(items)
    return tuple(tuple(option for option in group for _ in range(chances[option])) for group in groups)


class PickOne(BasePick):
    """An op that picks or draws one item into a var."""

    def __init__(self, step: Pick, compile: Compile) -> None:
        super().__init__(step, compile)
        self.into = step.into

    def run(self, memory: Memory, context: RunContext) -> int | PickNeeded:
        items = self._items.evaluate(memory, context)
        if not items or None in items:
            raise Fault("no-value", Message("nothing-to-pick", written=self.step.items.source))
        return self._offer(memory, context, items)

    def resume(self, memory: Memory, answer: Value) -> int:
        memory[self.into.slot] = checked(self.into.declaration, answer)
        return 0

    def access(self) -> Access:
        return super().access().writing(self.into)


class TakeOne(BasePick):
    """An op that picks or draws one record, and removes or moves it."""

    TAKEN = 0
    #: The exit for when no record is left, or the count is used up.
    DONE = 1

    def __init__(
        self,
        step: TakeOneByOne,
        compile: Compile,
        record_lists: RecordLists,
        counter: Variable | None,
        moved: Variable | None,
    ) -> None:
        """`moved` keeps the records that this step has moved, where they may come from their destination."""
        super().__init__(step, compile)
        self._record_lists = record_lists
        self._counter = counter
        self._moved = moved
        self.destination = step.destination

    def run(self, memory: Memory, context: RunContext) -> int | PickNeeded:
        if self._counter and memory[self._counter.slot] <= 0:
            return self.DONE
        in_play = set(self._record_lists.members(memory))
        if passed_over := self._moved or self.destination:
            in_play.difference_update(memory[passed_over.slot] or ())
        records = [record for record in self._items.evaluate(memory, context) if record in in_play]
        if not records:
            return self.DONE
        return self._offer(memory, context, records)

    def resume(self, memory: Memory, answer: Value) -> int:
        self.take(memory, (answer,))
        return self.TAKEN

    def take(self, memory: Memory, records: tuple[Record, ...]) -> None:
        if self.destination:
            self._record_lists.move(memory, records, self.destination.slot)
        else:
            self._record_lists.remove(memory, records)
        if self._moved:
            memory[self._moved.slot] += records
        if self._counter:
            memory[self._counter.slot] -= len(records)

    @property
    def takes_a_fixed_number(self) -> bool:
        return self._counter is not None and self._moved is None and self.targets[self.TAKEN] == self.index

    def still_to_take(self, memory: Sequence[Value]) -> int:
        assert self._counter
        count: int = memory[self._counter.slot]
        return count

    def access(self) -> Access:
        access = super().access().reading(self._counter)
        if self._moved:
            access.appending(self._moved)
        return access.appending(self.destination) if self.destination else access


class AddRecords(BaseOp):
    """An op that adds new records to a list."""

    def __init__(self, step: Add, compile: Compile, record_lists: RecordLists) -> None:
        self.step = step
        self._values = [Evaluator(value, compile) for value in step.values]
        self._count = Evaluator.optional(step.count, compile)
        self._record_lists = record_lists

    def run(self, memory: Memory, context: RunContext) -> int:
        count = self._count.evaluate(memory, context) if self._count else 1
        if count < 0:
            raise Fault("out-of-range", Message("adds-fewer-than-none", number=count))
        if len(memory[ROWS]) + count > limits.RECORDS:
            raise Fault("limit", Message("too-many-records", limit=limits.RECORDS))
        slot = self.step.record_list.slot
        records: tuple[Record, ...] = ()
        if count:
            fields = zip(self._record_lists.by_slot[slot].fields.values(), self._values, strict=True)
            row = tuple([checked(field, value.evaluate(memory, context)) for field, value in fields])
            records = self._record_lists.add(memory, slot, [row] * count)
        if into := self.step.into:
            memory[into.slot] = checked(into.declaration, records if self._count else records[0])
        return 0

    def access(self) -> Access:
        access = Access().appending(self.step.record_list).evaluating(self.step.count).writing(self.step.into)
        for value in self.step.values:
            access.evaluating_in_order(value)
        return access


class MoveAll(BaseOp):
    """An op that moves records to another list."""

    def __init__(self, step: Move, compile: Compile, record_lists: RecordLists) -> None:
        self.destination = step.destination
        self._records = Evaluator(step.records, compile)
        self._record_lists = record_lists

    def run(self, memory: Memory, context: RunContext) -> int:
        self._record_lists.move(memory, self._records.evaluate(memory, context), self.destination.slot)
        return 0

    def access(self) -> Access:
        return Access().appending(self.destination, self._records.formula)


class RemoveAll(BaseOp):
    """An op that removes records."""

    def __init__(self, step: Remove, compile: Compile, record_lists: RecordLists) -> None:
        self.records = Evaluator(step.records, compile)
        self._record_lists = record_lists

    @property
    def removes_one_var(self) -> bool:
        match self.records.formula.expression:
            case nodes.ListLiteral(items=[nodes.ReadVariable() | nodes.Present(value=nodes.ReadVariable())]):
                return True
        return False

    def run(self, memory: Memory, context: RunContext) -> int:
        self._record_lists.remove(memory, self.records.evaluate(memory, context))
        return 0

    def access(self) -> Access:
        return Access().evaluating(self.records.formula)


class UpdateRecords(BaseOp):
    """An op that changes one field of all its records, then the next, so their order does not matter."""

    def __init__(self, step: Update, compile: Compile) -> None:
        self._step = step
        self._records = Evaluator(step.records, compile)
        self._values = [Evaluator(assignment.value, compile) for assignment in step.assignments]

    def run(self, memory: Memory, context: RunContext) -> int:
        records = [record for record in self._records.evaluate(memory, context) if record is not None]
        for assignment, value in zip(self._step.assignments, self._values, strict=True):
            cells = {}
            for record in records:
                cells[record] = checked(assignment.field, value.evaluate(memory, context, record))
            memory[ROWS] = with_cells(memory[ROWS], assignment.column, cells)
        return 0

    def access(self) -> Access:
        access = Access().evaluating(self._step.records)
        for assignment in self._step.assignments:
            access.evaluating_in_order(assignment.value)
        return access
