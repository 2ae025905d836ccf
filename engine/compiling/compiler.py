"""Compiles the charts of a flow to one flat list of ops."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar, assert_never

from ..model import charts, steps
from ..model import expressions as nodes
from ..model.charts import Chart, Exit, Node
from ..model.declarations import Variable
from ..model.formulas import Formula
from ..model.rules import AfterwardsEntry, Rules
from ..model.steps import Step
from ..model.types import INT, Type
from ..running import ops
from ..running.program import Program
from ..running.record_lists import RecordLists
from ..source import Span
from .codegen import compile_formula

SomeOp = TypeVar("SomeOp", bound=ops.Op)


def compile_program(rules: Rules, *, interview: bool = False, measures: Sequence[Formula] = ()) -> Program:
    """Compiles a flow. The vars that `measures` read stay live to the end, like those of its own measures."""
    own_measures = [measure.formula for measure in rules.measures.values()]
    compiler = _Compiler(rules, interview)
    if not interview:
        for chart in rules.charts[:-1]:
            compiler.add_sub_flow(chart)
    compiler.add_chart(rules.chart, ops.Halt([*measures, *own_measures, *rules.ensure.values()]))
    start = compiler.entries[rules.chart][rules.chart.start]
    return Program(
        rules,
        compiler.ops,
        start,
        compiler.slot_count,
        compiler.record_lists,
        compile_formula,
        interview=interview,
    )


def compile_afterwards_entry(rules: Rules, entry: AfterwardsEntry) -> Program:
    """Compiles the steps of one entry under `afterwards`."""
    alone = replace(rules, chart=entry.chart, charts=(entry.chart,), afterwards={}, measures={}, ensure={})
    return compile_program(alone)


class _OpenExit(NamedTuple):
    """An exit of an op that has yet to be pointed somewhere."""

    op: ops.Op
    exit_index: int


class _Compiler:
    """Emits the ops of one chart after the other, and backpatches their exits."""

    # What is being compiled.
    _chart: Chart
    _node: Node

    def __init__(self, rules: Rules, interview: bool) -> None:
        self.ops: list[ops.Op] = []
        self.record_lists = RecordLists(rules)
        self.slot_count = rules.slot_count
        #: For each chart, the first op of each node.
        self.entries: dict[Chart, dict[str, int]] = {}
        self._interview = interview
        self._returns: dict[Chart, ops.Return] = {}
        self._internal_variables: dict[Hashable, Variable] = {}
        #: The exits that lead to the op which is emitted next.
        self._open_exits: list[_OpenExit] = []

    def _internal(self, purpose: str, type: Type) -> Variable:
        """Returns a variable for the compiler's own use, shared by all that have one purpose in a chart."""
        key = (self._chart, purpose, type)
        if key not in self._internal_variables:
            self._internal_variables[key] = Variable.internal(self.slot_count, purpose, type)
            self.slot_count += 1
        return self._internal_variables[key]

    def _emit(
        self, op: SomeOp, step: Step | None = None, *, exits: int = 1, span: Span | None = None
    ) -> SomeOp:
        """Adds an op after the open exits, and leaves its own first exit open."""
        op.index = len(self.ops)
        op.targets = [0] * exits
        op.place = ops.OpSource(
            self._chart, self._node, step, span or (step.head if step else self._node).span
        )
        self.ops.append(op)
        self._lead_to(op.index)
        if exits:
            self._open_exits = [_OpenExit(op, 0)]
        return op

    def _lead_to(self, target: int) -> None:
        for op, exit_index in self._open_exits:
            op.targets[exit_index] = target
        self._open_exits = []

    def add_sub_flow(self, chart: Chart) -> None:
        self._chart = chart
        self._returns[chart] = ops.Return(self._internal("caller", INT))
        self.add_chart(chart, self._returns[chart])

    def add_chart(self, chart: Chart, last: ops.Halt | ops.Return) -> None:
        self._chart = chart
        self._node = chart.nodes[chart.start]
        self._emit(last, exits=0)
        entries = self.entries[chart] = {}
        for node in chart.nodes.values():
            self._node = node
            entries[node.id] = len(self.ops)
            self._add_node(node, last)
            self.ops[entries[node.id]].opens_node = True
        for op in self.ops[last.index :]:
            if op.node_exits:
                # An unreachable node may still point to one that a house rule has dropped.
                op.targets = [entries.get(exit.target or "", last.index) for exit in op.node_exits]

    def _leave_node(self, op: ops.Op, exits: Sequence[Exit], span: Span | None = None) -> None:
        self._emit(op, exits=0, span=span)
        op.node_exits = exits
        op.texts = charts.texts_on_leaving(self._node)

    def _add_node(self, node: Node, last: ops.Op) -> None:
        match node:
            case charts.ActionNode():
                self._add_own_steps(node)
                self._leave_node(ops.Pass(), node.exits)
            case charts.QuestionNode() | charts.AnswersNode() | charts.CasesNode():
                self._add_fork(node)
            case charts.EndNode():
                finish = self._emit(
                    ops.Finish(node.endings, compile_formula, interview=self._interview), exits=0
                )
                finish.texts = charts.texts_on_leaving(node)
                finish.targets = [last.index] * len(finish.endings)
            case _:
                assert_never(node)

    def _add_fork(self, node: charts.Fork) -> None:
        if self._interview or not node.is_computed:
            self._add_own_steps(node)
            self._leave_node(ops.Decide(node, compile_formula, interview=self._interview), node.exits)
            return
        if node.asking.ask_if:
            is_asked = self._emit(ops.Test(node.asking.ask_if, compile_formula), exits=2)
            self._leave_node(ops.Decide(node, compile_formula, interview=False), node.exits)
            self._open_exits = [_OpenExit(is_asked, ops.Test.FAILS)]
        self._add_own_steps(node)
        match node:
            case charts.CasesNode():
                self._leave_node(ops.SelectCase(node, compile_formula), node.exits)
            case charts.AnswersNode(value=Formula() as value):
                self._leave_node(ops.SelectAnswer(node, value, compile_formula), node.exits, value.span)
            case charts.QuestionNode(condition=Formula() as condition):
                self._leave_node(
                    ops.Test(condition, compile_formula, node.explain), node.exits, condition.span
                )

    def _add_own_steps(self, node: Node) -> None:
        if self._interview:
            return
        texts = [text for text in charts.texts_on_entering(node) if text.needs_a_run]
        # The loop of a first step must not enter the node again.
        if texts or (node.steps and isinstance(node.steps[0], steps.TakeOneByOne)):
            self._emit(ops.Pass()).texts = texts
        self._add_steps(node.steps, depth=0)

    def _add_steps(self, to_add: Sequence[Step], depth: int) -> None:
        for step in to_add:
            if step.head.guard is None:
                self._add_step(step, depth)
                continue
            guard = self._emit(ops.Test(step.head.guard, compile_formula), exits=2)
            self._add_step(step, depth)
            self._open_exits.append(_OpenExit(guard, ops.Test.FAILS))

    def _add_step(self, step: Step, depth: int) -> None:
        """Emits the ops of a step. `depth` counts the `for_each` steps around it."""
        match step:
            case steps.Set():
                for target, value in step.assignments:
                    self._emit(ops.Assign(target, value, compile_formula), step, span=value.span)
            case steps.Roll():
                self._emit(ops.RollDice(step, compile_formula), step)
            case steps.Pick():
                self._emit(ops.PickOne(step, compile_formula), step)
            case steps.Add():
                self._emit(ops.AddRecords(step, compile_formula, self.record_lists), step)
            case steps.Move():
                self._emit(ops.MoveAll(step, compile_formula, self.record_lists), step)
            case steps.Remove():
                self._emit(ops.RemoveAll(step, compile_formula, self.record_lists), step)
            case steps.Update():
                self._emit(ops.UpdateRecords(step, compile_formula), step)
            case steps.TakeOneByOne():
                self._add_thinning(step)
            case steps.ForEach():
                self._add_for_each(step, depth)
            case steps.Call():
                self._add_call(step)
            case _:
                assert_never(step)

    def _add_thinning(self, step: steps.TakeOneByOne) -> None:
        counter = None
        if step.count:
            counter = self._internal("count", INT)
            self._emit(ops.Assign(counter, step.count, compile_formula), step)
        moved = None
        if step.destination and step.destination in step.items.effects.reads:
            moved = self._internal("moved", step.destination.declaration.type)
            nothing = Formula(nodes.Constant(moved.declaration.type, ()), "[]", step.items.span)
            self._emit(ops.Assign(moved, nothing, compile_formula), step)
        head = len(self.ops)
        done = []
        if step.until:
            test = self._emit(ops.Test(step.until, compile_formula), step, exits=2)
            done.append(_OpenExit(test, ops.Test.HOLDS))
            self._open_exits = [_OpenExit(test, ops.Test.FAILS)]
        take = self._emit(
            ops.TakeOne(step, compile_formula, self.record_lists, counter, moved), step, exits=2
        )
        self._lead_to(head)
        self._open_exits = [*done, _OpenExit(take, ops.TakeOne.DONE)]

    def _add_for_each(self, step: steps.ForEach, depth: int) -> None:
        queue = self._internal(f"queue {depth}", step.items.type)
        self._emit(ops.Assign(queue, step.items, compile_formula), step)
        head = self._emit(ops.TakeNext(queue, step.into), step, exits=2)
        self._add_steps(step.steps, depth + 1)
        self._lead_to(head.index)
        self._open_exits = [_OpenExit(head, ops.TakeNext.NONE_LEFT)]

    def _add_call(self, step: steps.Call) -> None:
        way_back = self._returns[step.chart]
        caller_number = len(way_back.targets)
        way_back.targets.append(0)
        self._emit(ops.EnterChart(step, compile_formula, way_back.caller, caller_number), step)
        self._lead_to(self.entries[step.chart][step.chart.start])
        self._open_exits = [_OpenExit(way_back, caller_number)]
        for target, value in step.returns:
            self._emit(ops.Assign(target, value, compile_formula), step)
