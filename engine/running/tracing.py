"""Records what happens in a run by watching a replay of it, so that a run that nobody reads pays nothing."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import assert_never

from ..model.charts import (
    ActionNode,
    AnswersNode,
    Case,
    CasesNode,
    Exit,
    Node,
    QuestionNode,
    formulas_of_node,
    modifiers_in,
    modifiers_of_node,
    texts_on_entering,
    texts_on_leaving,
)
from ..model.declarations import ROSTER, ROWS, Variable
from ..model.formulas import Template
from ..model.memory import Memory, Record, Snapshot
from ..model.steps import Call, Pick, Roll, Step, all_steps, priorities_of
from ..model.tables import CellPlace
from ..model.types import Value
from . import events, ops
from .answers import Answer
from .constants import ReadSet
from .context import ModifiersRead, Narrowing, Reading, RunContext, TableRead
from .events import Event, Where
from .machine import Position, step
from .needs import DecisionNeeded, PickNeeded, RollNeeded

#: Most ops are of these kinds, and the chain of cases in `_note_work` would take longer than they do.
_ONLY_LEADING_ON = (ops.Pass, ops.Test, ops.SelectCase)


class Trace:
    """The events of one run and all that it has passed and read, recorded while the run is replayed."""

    def __init__(self, start: Position, context: RunContext) -> None:
        self.context = context
        self.program = context.program
        self.position = start
        self.events: list[Event] = []
        #: Where among the events the last answer begins.
        self.last_answer_at = 0
        #: The picks that nothing has come of yet: no roll, no decision by a person, no change of records.
        self.open_choices: dict[Pick, events.PickResult] = {}
        #: What the steps have read, and the ids of the rulings that they have passed.
        self.reads = ReadSet(context.constants)
        self.rulings: set[str | None] = set()
        #: What the running op has read, and the cells that all have come to.
        self._readings: list[Reading] = []
        self.tracked_context = context.tracked(self.reads, self._readings.append)
        self.cells: set[CellPlace] = set()
        #: The nodes entered and the exits taken, in all charts.
        self.nodes: set[Node] = set()
        self.exits: set[Exit] = set()
        #: The step numbers passed in the started chart.
        self.path: list[str] = []
        self.removed: list[Record] = []
        #: The memory as the last op has left it.
        self.memory = start.memory
        #: The calls that have not returned, each with the memory that its flow began with.
        self.open_calls: list[tuple[Call, Snapshot]] = []
        #: For each of those calls, the node that made it.
        self._callers: list[Where] = []
        #: The op that the run is paused at. If it opens a node, that has been noted already.
        self._paused_op: ops.Op | None = None

    def advance(self, answer: Answer | None = None, within: Container[int] | None = None) -> None:
        """Replays up to the next request, or as far as it stays `within`. The first call takes no answer."""
        if answer:
            self._note_answer(answer)
        value = answer and answer.value
        self.position = step(self.program, self.tracked_context, self.position, value, self._watch, within)
        if self.position.need:
            self._paused_op = self.program.ops[self.position.op_index]
            if self._paused_op.opens_node:
                self._note_entry(self._paused_op)
            self._note_readings(self._paused_op)

    @property
    def whereabouts(self) -> list[Where]:
        """The node that the run is at in the started chart, and then in each sub-flow that it is inside."""
        if self.position.need is None:
            return [self.events[-1].where]
        return [*self._callers, self._where(self.program.ops[self.position.op_index])]

    def _where(self, op: ops.Op) -> Where:
        return Where(op.place.chart, op.place.node, len(self.open_calls))

    def _note_number(self, number: str | None) -> None:
        if number and not self.open_calls:
            self.path.append(number)

    def _note_answer(self, answer: Answer) -> None:
        where = self._where(self.program.ops[self.position.op_index])
        need = self.position.need
        self.last_answer_at = len(self.events)
        if not isinstance(need, PickNeeded):
            self.open_choices.clear()
        match need:
            case RollNeeded():
                self.events.append(events.Rolled(where, self.position, need, answer))
            case PickNeeded():
                self.events.append(events.Picked(where, self.position, need, answer))
            case DecisionNeeded() | None:
                pass  # the exit that is taken tells it
            case _:
                assert_never(need)

    def _note_entry(self, op: ops.Op) -> None:
        node = op.place.node
        self.rulings.update(node.rulings)
        self.nodes.add(node)
        if isinstance(node, ActionNode):
            self.events.append(events.ActionBegun(self._where(op), node, self.memory))
            if node.note:
                self.events.append(events.NoteRead(self._where(op), node.note, self.memory))
            self._note_number(node.number)
            self._note_shown_modifiers(op, texts_on_entering(node), self.memory)
        if self.program.interview:
            self._note_steps_left_to_players(op, node.steps)
            # A question has its modifiers as tables beside it.
            for modifiers in modifiers_of_node(node) if isinstance(node, ActionNode) else ():
                self.events.append(events.ModifiersSummed(self._where(op), modifiers, None))

    def _note_steps_left_to_players(self, op: ops.Op, steps: Iterable[Step]) -> None:
        """Notes the dice, priorities and sub-flows of a box in an interview, which runs no step."""
        for skipped in steps:
            inner = list(all_steps([skipped]))
            if any(isinstance(part, Roll) or priorities_of(part) for part in inner):
                self.events.append(events.StepSkipped(self._where(op), skipped))
            self.events += [
                events.StepSkipped(self._where(op), part) for part in inner if isinstance(part, Call)
            ]

    def _note_shown_modifiers(self, op: ops.Op, texts: Iterable[Template], memory: Sequence[Value]) -> None:
        """Notes the modifiers that only a text sums, since no op reads them."""
        shown = modifiers_in(formula for text in texts for formula in text.formulas)
        if shown and not self.program.interview:
            summed = modifiers_in(formulas_of_node(op.place.node))
            where = self._where(op)
            self.events += [
                events.ModifiersSummed(where, each, tuple(memory)) for each in shown if each not in summed
            ]

    def _note_readings(self, op: ops.Op) -> None:
        """Notes each reading once, though several cases may look at the same cell."""
        where = self._where(op)
        sums = {read.modifiers: read.memory for read in self._readings if isinstance(read, ModifiersRead)}
        self.events += [events.ModifiersSummed(where, *summed) for summed in sums.items()]
        cells = [reading for reading in self._readings if isinstance(reading, TableRead)]
        if isinstance(op, ops.RollDice):
            # Every face is scored before the roll, which tells nothing of the dice that fall.
            scoring = {table for score in op.roll.scoring for table in score.effects.lookups}
            cells = [reading for reading in cells if reading.lookup.table not in scoring]
        distinct = {(reading.place, reading.asked): reading for reading in cells}
        self.events += [events.CellRead(where, reading) for reading in distinct.values()]
        self.cells.update(place for place, _ in distinct)
        narrowings = [reading for reading in self._readings if isinstance(reading, Narrowing)]
        self.events += [events.Narrowed(where, narrowing) for narrowing in narrowings]
        self._readings.clear()

    def _watch(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        if op.opens_node and op is not self._paused_op:
            self._note_entry(op)
        self._paused_op = None
        if self._readings:
            self._note_readings(op)
        self.rulings |= op.known_rulings(exit_index)
        if op.node_exits:
            self._note_exit(op, op.node_exits[exit_index], memory)
        if not isinstance(op, _ONLY_LEADING_ON):
            self._note_work(op, exit_index, memory)
            self.memory = tuple(memory)

    def _note_work(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        match op:
            case ops.Pass() | ops.Test() | ops.SelectAnswer() | ops.SelectCase() | ops.Decide() | ops.Halt():
                pass  # these only lead somewhere
            case ops.RollDice() | ops.TakeNext():
                pass  # an answer is noted when it is given
            case ops.PickOne():
                self._note_choice(op, memory)
            case ops.EnterChart():
                self.open_calls.append((op.call, tuple(memory)))
                self._callers.append(self._where(op))
            case ops.Return():
                self._callers.pop()
                self.open_calls.pop()
            case ops.Finish():
                self._note_shown_modifiers(op, texts_on_leaving(op.place.node), memory)
                self.events.append(events.Ended(self._where(op), op.endings[exit_index], tuple(memory)))
                self._note_number(op.place.node.number)
            case ops.Assign():
                self._note_value(op, memory)
            case ops.AddRecords():
                self._note_added(op, memory)
            case ops.MoveAll(destination=destination) | ops.TakeOne(destination=Variable() as destination):
                self._note_moved(op, destination, memory)
            case ops.TakeOne() | ops.RemoveAll() | ops.UpdateRecords():
                self._note_records(op, memory)
            case _:
                assert_never(op)

    def _note_choice(self, op: ops.PickOne, memory: Memory) -> None:
        assert isinstance(op.step, Pick)
        self.open_choices[op.step] = events.PickResult(op.step, memory[op.into.slot], self.memory)

    def _note_exit(self, op: ops.Op, exit: Exit, memory: Memory) -> None:
        self.exits.add(exit)
        node = op.place.node
        asked = None
        if isinstance(op, ops.Decide) and isinstance(self.position.need, DecisionNeeded):
            asked = self.position.need
        where = self._where(op)
        self._note_shown_modifiers(op, texts_on_leaving(node), memory)
        if not isinstance(node, ActionNode):
            self._note_number(node.number)
        match node:
            case AnswersNode():
                self.events.append(events.AnswerTaken(where, node, exit, tuple(memory), asked))
                return
            case QuestionNode():
                self.events.append(events.QuestionAnswered(where, node, exit, tuple(memory), asked))
            case CasesNode():
                if node.text:
                    self.events.append(events.HeadingRead(where, node.text, tuple(memory)))
                self.events.append(events.CaseTaken(where, node, exit, tuple(memory), asked))
        if isinstance(exit, Case):
            self._note_number(exit.number)
        if exit.label:
            self.events.append(events.ArrowFollowed(where, exit.label, tuple(memory)))

    def _note_value(self, op: ops.Assign, memory: Memory) -> None:
        variable = op.target
        old = self.memory[variable.slot]
        new = memory[variable.slot]
        if self._is_news(variable, old != new):
            self.events.append(events.ValueSet(self._where(op), variable, old, new))

    def _is_news(self, variable: Variable, has_changed: bool) -> bool:
        """State is news when it changes, and a var whenever it is set, if it has a label for players."""
        return has_changed if variable.role == "state" else variable.declaration.has_own_label

    def _note_added(self, op: ops.AddRecords, memory: Memory) -> None:
        if added := tuple(range(len(self.memory[ROWS]), len(memory[ROWS]))):
            record_list = op.step.record_list.declaration
            self.events.append(events.RecordsAdded(self._where(op), added, record_list, tuple(memory)))

    def _note_moved(self, op: ops.Op, destination: Variable, memory: Memory) -> None:
        self.open_choices.clear()
        there_before = set(self.memory[destination.slot] or ())
        if moved := tuple(record for record in memory[destination.slot] or () if record not in there_before):
            self.events.append(events.RecordsMoved(self._where(op), moved, destination.declaration))

    def _note_records(self, op: ops.Op, memory: Memory) -> None:
        self.open_choices.clear()
        record_lists = self.program.record_lists
        in_play = dict.fromkeys(record_lists.members(memory))
        removed = tuple(record for record in record_lists.members(self.memory) if record not in in_play)
        if removed:
            self.removed += removed
            self.events.append(events.RecordsRemoved(self._where(op), removed))
        if memory[ROWS] is not self.memory[ROWS]:
            for record in in_play:
                self._note_fields(op, record, memory, lost_target=bool(removed))

    def _note_fields(self, op: ops.Op, record: Record, memory: Memory, *, lost_target: bool) -> None:
        fields = memory[ROSTER].homes[record].fields.values()
        for field, old, new in zip(fields, self.memory[ROWS][record], memory[ROWS][record], strict=True):
            if old != new:
                self.events.append(events.FieldChanged(self._where(op), record, field, new, lost_target))
