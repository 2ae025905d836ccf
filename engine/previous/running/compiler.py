"""Compiles the model to one flat list of ops, sub-flows included."""

from __future__ import annotations

from ...messages import Text
from .. import model
from ..expressions.nodes import Expr
from ..expressions.runtime import FIRST_FREE_SLOT, ORDER, OUTCOME
from ..expressions.scope import Variable
from ..expressions.typed import Formula, Uses
from ..expressions.types import INT, UNKNOWN, Declaration, Type
from . import list_ops, ops
from .program import Program
from .records import Tables

#: Exits that have yet to be pointed somewhere: each an op and the number of its exit.
Loose = list[tuple[ops.Op, int]]


def compile_program(rules: model.Rules, *, interview: bool = False, keep: int = 0) -> Program:
    """`keep` names slots to preserve to the end, besides those that the measures and `ensure` read."""
    keep |= ops.slots_of(*rules.ensure.values(), *(measure.formula for measure in rules.measures.values()))
    state = sum(1 << variable.at for variable in rules.state.values())
    compiler = _Compiler(rules, interview, keep & ~state & ~ORDER)
    for chart in [rules.chart] if interview else rules.charts:
        compiler.add_chart(chart)
    start = compiler.entries[rules.chart, rules.chart.start]
    return Program(rules, compiler.code, start, compiler.types, compiler.tables, interview)


class _Compiler:
    def __init__(self, rules: model.Rules, interview: bool, keep: int) -> None:
        self.rules, self.interview, self.keep = rules, interview, keep
        self.tables = Tables(rules.tables.values())
        self.code: list[ops.Op] = []
        self.entries: dict[tuple[model.Chart, str], int] = {}
        self.returns: dict[model.Chart, ops.Return] = {}
        self.types = dict.fromkeys(range(FIRST_FREE_SLOT), UNKNOWN)
        for variable in (*rules.state.values(), *rules.temporaries):
            self.types[variable.at] = variable.declaration.type
        for chart in rules.charts:
            self.types.update((slot, declaration.type) for slot, declaration in chart.vars.values())
        self._hidden: dict[tuple[object, ...], Variable] = {}
        self.loose: Loose = []

    def hidden(self, type: Type, *purpose: object) -> Variable:
        """A slot for the compiler's own use, shared by all that have the same purpose in a chart."""
        key = (self.chart, type, *purpose)
        if key not in self._hidden:
            self._hidden[key] = Variable(max(self.types) + 1, Declaration("", Text({}), (), None, type))
            self.types[self._hidden[key].at] = type
        return self._hidden[key]

    def emit(self, op: ops.Op, exits: int = 1, step: model.Step | None = None) -> ops.Op:
        """Adds an op after whatever is loose, and leaves its first exit loose."""
        op.at, op.chart, op.node, op.step = len(self.code), self.chart, self.node, step
        op.span, op.exits = (step or self.node).span, [0] * exits
        self.code.append(op)
        self.join(op.at)
        self.loose = [(op, 0)] if exits else []
        return op

    def join(self, target: int) -> None:
        for op, way in self.loose:
            op.exits[way] = target
        self.loose = []

    def add_chart(self, chart: model.Chart) -> None:
        self.chart, self.node, first = chart, chart.nodes[chart.start], len(self.code)
        if chart is self.rules.chart:
            last = self.emit(ops.Halt(self.keep), 0)
        else:
            last = self.returns[chart] = ops.Return(self.hidden(INT, "return").at)
            self.emit(last, 0)
        for self.node in chart.nodes.values():
            self.entries[chart, self.node.id] = entry = len(self.code)
            self.add_node(self.node, last.at)
            self.code[entry].opens_box, self.loose = True, []
        for op in [op for op in self.code[first:] if op.arrows]:
            # An unreachable node may still point to one that a house rule has dropped.
            op.exits = [self.entries.get((chart, arrow.target or ""), last.at) for arrow in op.arrows]

    def add_node(self, node: model.Node, last: int) -> None:
        if node.kind == "end":
            finish = ops.Finish(node.endings[-1:] if self.interview else node.endings)
            self.emit(finish).exits = [last] * len(finish.endings)
            finish.shows = 0 if self.interview else finish.shows
            return
        computed = node.is_computed and not self.interview
        if computed and node.ask_if:
            switch = self.emit(ops.Test(node.ask_if), 2)
            self.emit(ops.Decide(node, False)).arrows = node.exits
            self.loose = [(switch, 1)]
        if node.steps and isinstance(node.steps[0], model.ThinOut):
            self.emit(ops.Op())  # so that the step's own loop does not enter the box again
        self.add_steps(() if self.interview else node.steps, 0)
        if node.kind == "action":
            op = ops.Op()
        elif not computed:
            op = ops.Decide(node, self.interview)
        else:
            op = ops.Test(node.condition, node.explain) if node.condition else ops.Select(node)
        self.emit(op).arrows = node.exits
        op.span = node.condition.span if node.condition else node.span

    def add_steps(self, steps: tuple[model.Step, ...], depth: int) -> None:
        for step in steps:
            skipped = [(self.emit(ops.Test(step.guard), 2), 1)] if step.guard else []
            self.add_step(step, depth)
            self.loose += skipped

    def add_step(self, step: model.Step, depth: int) -> None:
        match step:
            case model.Set():
                for target, value in step.assignments:
                    self.emit(ops.Assign(target, value), step=step).span = value.span
            case model.Roll():
                self.emit(ops.Throw(step), step=step)
            case model.Pick():
                self.emit(list_ops.PickOne(step, self.tables), step=step)
            case model.Remove():
                self.emit(list_ops.RemoveAll(step, self.tables), step=step)
            case model.Update():
                table = self.rules.tables.get(step.records.type.element.table)
                self.emit(list_ops.Change(step, table.declaration.columns if table else {}), step=step)
            case model.ThinOut():
                self.add_thinning(step)
            case model.ForEach():
                queue = self.hidden(step.items.type, "queue", depth)
                self.emit(ops.Assign(queue, step.items), step=step).reads |= (
                    ORDER * step.items.expr.in_file_order
                )
                head = self.emit(list_ops.TakeNext(queue.at, step.into), 2, step)
                self.add_steps(step.steps, depth + 1)
                self.join(head.at)
                self.loose = [(head, 1)]
            case model.Call():
                self.add_call(step)

    def add_thinning(self, step: model.ThinOut) -> None:
        counter = self.hidden(INT, "count") if step.count else None
        if counter and step.count:
            self.emit(ops.Assign(counter, step.count), step=step)
        head, done = len(self.code), Loose()
        if step.until:
            test = self.emit(ops.Test(step.until), 2, step)
            done, self.loose = [(test, 0)], [(test, 1)]
        remove = self.emit(list_ops.RemoveOne(step, self.tables, counter and counter.at), 2, step)
        self.join(head)
        self.loose = [*done, (remove, 1)]

    def add_call(self, step: model.Call) -> None:
        back = self.returns[step.chart]
        self.emit(ops.Enter(step, back.slot, len(back.exits)), step=step)
        self.join(self.entries[step.chart, step.chart.start])
        self.loose = [(back, len(back.exits))]
        back.exits.append(0)
        copies = [(step.outcome, OUTCOME)] if step.outcome else []
        for target, slot in (*copies, *((target, result.at) for target, result in step.results)):
            value = Formula(Expr("slot", UNKNOWN, value=(slot, None)), "", step.span, Uses(1 << slot))
            self.emit(ops.Assign(target, value), step=step)
