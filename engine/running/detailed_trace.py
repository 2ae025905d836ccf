"""A trace that also records what a report leaves out: every value, skipped step and unasked pick."""

from __future__ import annotations

from ..model.declarations import Variable
from ..model.memory import Memory
from ..model.steps import all_steps, variables_set_by
from . import events, ops
from .tracing import Trace


class DetailedTrace(Trace):
    """The trace for a rules editor who wants to know why a run went as it did."""

    def _watch(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        was_asked = op is self._paused_op
        first_event = len(self.events)
        super()._watch(op, exit_index, memory)
        where = self._where(op)
        is_explained = was_asked or any(
            isinstance(event, events.Narrowed) for event in self.events[first_event:]
        )
        if isinstance(op, ops.TakeOne) and exit_index == ops.TakeOne.TAKEN and not is_explained:
            self._note_settled_taking(op, first_event)
        if isinstance(op, ops.PickOne) and not is_explained:
            self.events.append(events.PickSettled(where, op.step, memory[op.into.slot]))
        if isinstance(op, ops.Test) and exit_index == ops.Test.FAILS:
            guarded = [
                step for step in all_steps(where.node.steps) if step.head.guard is op.condition.formula
            ]
            self.events += [events.GuardFailed(where, step, tuple(memory)) for step in guarded]
        for variable in _variables_stored_by(op, exit_index):
            self.events.append(events.ValueSet(where, variable, None, memory[variable.slot]))

    def _note_settled_taking(self, op: ops.TakeOne, first_event: int) -> None:
        """Puts the pick before the event of the record that it has just removed or moved."""
        for place in reversed(range(first_event, len(self.events))):
            event = self.events[place]
            if isinstance(event, events.RecordsRemoved | events.RecordsMoved):
                self.events.insert(place, events.PickSettled(event.where, op.step, event.records[0]))

    def _is_news(self, variable: Variable, has_changed: bool) -> bool:
        return variable.role != "internal"


def _variables_stored_by(op: ops.Op, exit_index: int) -> list[Variable]:
    """Returns the vars that an op has stored into. An assignment notes its own."""
    if isinstance(op, ops.EnterChart):
        return [argument.target for argument in op.call.arguments]
    takes_an_item = isinstance(op, ops.TakeNext) and exit_index == ops.TakeNext.TOOK_ONE
    stores = takes_an_item or isinstance(op, ops.RollDice | ops.PickOne | ops.AddRecords)
    return variables_set_by(op.place.step) if stores and op.place.step else []
