"""One of the two versions of the rules in a comparison, and its runs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from ...changes import Shown, chart_names
from ...faults import FAULTS
from ...model.charts import ActionNode
from ...model.declarations import ROSTER
from ...model.formulas import Formula, Template
from ...model.memory import Memory, Snapshot, working_copy
from ...model.types import Value
from ...running import ops
from ...running.constants import ReadSet
from ...running.context import RunContext
from ...running.machine import Position
from ...running.state_data import StateData, state_as_data, value_as_data
from ..mdp.idle_rewards import IdleRewardVariables
from ..mdp.region_summaries import StepResult
from ..mdp.successors import SuccessorGenerator
from ..target import SearchTarget
from .boxes import ShownBox, words_of
from .change_coverage import CoverageData


class Segment(NamedTuple):
    """A part of a run: where it pauses, ends or fails, and the boxes that it passed since the last answer."""

    result: StepResult
    boxes: list[ShownBox]


class Version:
    """What is known of one version of the rules before any state is tried."""

    def __init__(self, target: SearchTarget, faces: Mapping[tuple[str, Value], str | None]) -> None:
        """`faces` has, by die and face, the face that the other version takes the same label for."""
        self.faces = faces
        self.target = target
        self.program = target.program
        self.rules = target.program.rules
        self.chart_names = chart_names(self.rules)
        self.reward_variables = IdleRewardVariables(target, unless_shown=True)
        self.words_of = cache(words_of)
        self.compiled = cache(target.program.compile)


class VersionRun:
    """One version of the rules, started on one state. It records the coverage of its runs."""

    def __init__(
        self, version: Version, start: Position, context: RunContext, coverage: CoverageData
    ) -> None:
        self.version = version
        self.start = context.start
        self.coverage = coverage
        self.reads = ReadSet(context.constants)
        self.context = context.tracked(self.reads, coverage.note_reading)
        self.generator = SuccessorGenerator(self.context, self._watch, stops_at_actions=True)
        self._boxes: list[ShownBox] = []
        #: The op that the run goes on from. If it opens an action, that was noted when the run paused.
        self._resumed: ops.Op | None = None
        self.first = self.after(start)
        self.reward_variables = [reward.variable for reward in version.reward_variables.at(self.first.result)]

    def after(self, position: Position, answer: Value = None) -> Segment:
        program = self.version.program
        self._resumed = program.ops[position.op_index] if position.need else None
        boxes = self._boxes = []
        result = self.generator.after(position, answer)
        if isinstance(result, Position) and result.need:
            self._note_entry(program.ops[result.op_index], result.memory)
        # The generator also steps by itself, to sort the results of a roll.
        self._boxes = []
        return Segment(result, boxes)

    def _watch(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        self.coverage.exits.add((op.index, exit_index))
        if op.opens_node and op is not self._resumed:
            self._note_entry(op, memory)
        self._resumed = None
        if op.node_exits and (exit := op.node_exits[exit_index]).label:
            self._note_values((*self.id_of(op), exit.id), exit.label, memory)
        if (note := op.place.node.note) and note in op.texts and not isinstance(op.place.node, ActionNode):
            self._note_values(self.id_of(op), note, memory)
        if isinstance(op, ops.Finish):
            ending = op.endings[exit_index]
            end = self.box(self.id_of(op), ending.text, tuple(memory))
            is_named_after_it = ending.outcome == op.place.node.id
            self._boxes.append(
                end._replace(is_end=True, outcome=ending.outcome, is_named_after_its_box=is_named_after_it)
            )

    def _note_entry(self, op: ops.Op, memory: Memory | Snapshot) -> None:
        node = op.place.node
        if op.opens_node and isinstance(node, ActionNode):
            self._boxes.append(self.box(self.id_of(op), node.text, tuple(memory)))
            if node.note:
                self._note_values(self.id_of(op), node.note, memory)

    def _note_values(self, id: tuple[str, ...], text: Template, memory: Memory | Snapshot) -> None:
        """Notes a text of which only the values count: an arrow's label, or small print."""
        self._boxes.append(self.box(id, text, tuple(memory))._replace(is_a_label=True))

    def id_of(self, op: ops.Op) -> tuple[str, ...]:
        return self.version.chart_names[op.place.chart], op.place.node.id

    def box(self, id: tuple[str, ...], text: Template | None, memory: Snapshot) -> ShownBox:
        return ShownBox(id, self.version.words_of(text), self.shown(text, memory))

    def shown(self, text: Template | None, memory: Snapshot) -> Shown:
        return text.placeholders(partial(self.value_of, memory=memory)) if text else {}

    def value_of(self, formula: Formula, memory: Snapshot) -> Value:
        """Returns a shown value as plain data. One that cannot be worked out is shown as a question mark."""
        try:
            value = self.version.compiled(formula)(working_copy(memory), self.context)
        except FAULTS:
            return "?"
        data = value_as_data(formula.type, value, memory[ROSTER])
        # Players read the number 1 and the text "1" alike.
        return str(data) if type(data) is int else data

    def short_state(self) -> StateData:
        """Returns the starting state without its defaults."""
        return state_as_data(self.version.rules, self.start, short=True)
