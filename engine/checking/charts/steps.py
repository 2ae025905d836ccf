"""Checks the steps of one node."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, assert_never, get_args

from ...messages import Joined, Message
from ...model import expressions as nodes
from ...model import steps, types
from ...model.charts import Chart
from ...model.declarations import OUTCOME, Variable
from ...model.formulas import Formula, Template
from ...model.steps import Assignment, Step, StepHead, StepKey
from ...model.types import ANY_LIST, PLAYER, UNKNOWN, Type, item_type
from ...name_log import note_lookup
from ...reading.tree import Map, Scalar, Seq, Tree
from ...source import Span
from ...spelling import suggestion
from ..context import Context
from ..expressions.names import on_one_line
from ..expressions.possible_values import numbers_after_set
from ..expressions.scope import Scope
from .priorities import check_priorities
from .record_steps import RecordStepChecker
from .rolls import RollChecker
from .variables import VariableBinder

#: This gives the chart that the name after a `call` leads to, or None after an error.
FindCallee = Callable[[Scalar], Chart | None]

_STEP_KEYS: tuple[StepKey, ...] = get_args(StepKey)


class StepChecker:
    """A StepChecker checks the steps of one node, and adds the names that they give to its scope."""

    def __init__(self, context: Context, scope: Scope, callee: FindCallee) -> None:
        self.scope = scope
        self._context = context
        self._log = context.log
        self._callee = callee
        self._binder = VariableBinder(context, scope)
        self._record_steps = RecordStepChecker(context, scope, self._binder)

    def steps(self, holder: Map) -> tuple[Step, ...]:
        """Returns the steps under `do`, without those whose errors leave nothing to run."""
        if holder.lacks_items("do"):
            self._context.symbols.incomplete = True
        return tuple(step for entry in holder.maps("do") if (step := self._step(entry)))

    def formula(self, holder: Map, key: str, wanted: Type = UNKNOWN) -> Formula | None:
        return self._context.formula(holder, key, self.scope, wanted)

    def condition(self, holder: Map, key: str) -> Formula | None:
        return self._context.condition(holder, key, self.scope)

    def _required(self, entry: Map, key: str, wanted: Type = UNKNOWN) -> Formula:
        return self._context.required_formula(entry, key, self.scope, wanted)

    def _prompt(self, entry: Map) -> Template | None:
        return self._context.template(entry, "prompt", self.scope)

    def _step(self, entry: Map) -> Step | None:
        key = next((key for key in _STEP_KEYS if key in entry), None)
        if key is None:
            self._log.add("missing-key", entry.span, Message("step-of-no-kind", keys=Joined(_STEP_KEYS)))
            self._binder.bind(entry, "as", UNKNOWN)
            return None
        guard = self.condition(entry, "if")
        head = StepHead(entry.key(key).span, _step_source(entry), guard, self._context.ruling(entry))
        match key:
            case "roll":
                return RollChecker(self._context, self.scope, self._binder, entry).check(head)
            case "set":
                return self._set(head, entry)
            case "pick" | "draw":
                return self._pick(head, entry, key)
            case "add":
                return self._record_steps.add(head, entry)
            case "move":
                return self._record_steps.move(head, entry)
            case "remove":
                return self._record_steps.remove(head, entry)
            case "update":
                return self._record_steps.update(head, entry)
            case "for_each":
                return self._for_each(head, entry)
            case "call":
                return self._call(head, entry)
            case _:
                assert_never(key)

    def _set(self, head: StepHead, entry: Map) -> Step:
        assignments = []
        guard = head.guard.expression if head.guard else None
        values = entry.map("set")
        for name in values:
            target = self._binder.target(name)
            value = self._binder.value(values, name, target.declaration.type if target else UNKNOWN)
            self._binder.note_stored(name, value.type)
            if target:
                assignments.append(Assignment(target, value))
                numbers = numbers_after_set(target, value.expression, guard, self.scope.known_numbers)
                self._binder.note_numbers(target, numbers, is_sure=True)
        return steps.Set(head, tuple(assignments))

    def _pick(self, head: StepHead, entry: Map, key: str) -> Step | None:
        items = self._required(entry, key, ANY_LIST)
        by = self.formula(entry, "by", PLAYER)
        prompt = self._prompt(entry)
        priorities = check_priorities(self._context, self.scope, entry, items)
        into = self._binder.bind(entry, "as", item_type(items.type))
        if into is None:
            return None
        return steps.Pick(head, items, by, prompt, into, priorities)

    def _for_each(self, head: StepHead, entry: Map) -> Step | None:
        items = self._required(entry, "for_each", ANY_LIST)
        with self._binder.loop(entry, item_type(items.type)) as into:
            inner_steps = self.steps(entry)
        if into is None:
            return None
        return steps.ForEach(head, items, into, inner_steps)

    def _call(self, head: StepHead, entry: Map) -> Step | None:
        name = entry.scalar("call")
        chart = self._callee(name) if name else None
        if name is None or chart is None:
            self._binder.bind(entry, "as", UNKNOWN)
            return None
        arguments = self._arguments(name, chart, entry.map("with"))
        # The other flow may change any of the state.
        self.scope.known_numbers.clear()
        returns = self._results(chart, entry.map("results"), head.span)
        outcomes = self._context.outcomes[chart.path]
        outcome = Variable.internal(OUTCOME, "outcome", types.EnumType(types.Enum.of(outcomes)))
        if target := self._binder.bind(entry, "as", outcome.declaration.type):
            returns.insert(0, _copy(outcome, target, head.span))
        return steps.Call(head, chart, tuple(arguments), tuple(returns))

    def _arguments(self, name: Scalar, chart: Chart, given: Map) -> list[Assignment]:
        arguments = []
        for key in given:
            if argument := self._offered(chart, key, "args"):
                arguments.append(
                    Assignment(argument, self._binder.value(given, key, argument.declaration.type))
                )
        lacking = [key for key in chart.args if key not in given and chart.vars[key].declaration.needs_value]
        # An argument that is not known may be a typo for one that is lacking.
        if lacking and len(arguments) == len(given):
            message = Message("arguments-lacking", flow=name, names=", ".join(lacking), count=len(lacking))
            self._log.add("wrong-arguments", name.span, message)
        return arguments

    def _results(self, chart: Chart, taken: Map, span: Span) -> list[Assignment]:
        copies = []
        for name in taken:
            target = self._binder.target(name)
            result_name = taken.scalar(name)
            result = self._offered(chart, result_name, "results") if result_name else None
            if result:
                self._binder.note_stored(name, result.declaration.type)
            if target and result:
                self._binder.check_fits(name, target, result.declaration.type)
                self._binder.note_numbers(target, None, is_sure=True)
                copies.append(_copy(result, target, span))
        return copies

    def _offered(self, chart: Chart, name: Scalar, section: Literal["args", "results"]) -> Variable | None:
        known = chart.args if section == "args" else chart.results
        note_lookup(name, {offered: chart.vars[offered] for offered in known})
        if name in known:
            return chart.vars[name]
        advice = suggestion(name, known)
        message = Message(
            "flow-does-not-offer", flow=chart.name, name=name, section=section, suggestion=advice
        )
        self._log.add("wrong-arguments", name.span, message)
        return None


def _copy(source: Variable, target: Variable, span: Span) -> Assignment:
    value = nodes.ReadVariable(source.declaration.type, source)
    return Assignment(target, Formula(value, source.declaration.name, span))


def _step_source(step: Tree) -> str:
    """Returns a step as it was written, on one line, without its wording and with `prefer` last."""
    if not isinstance(step, Map):
        return _source(step)
    keys = [key for key in step if key not in ("prompt", "ruling", "label")]
    keys.sort(key=lambda key: key == "prefer")
    return ", ".join(f"{key}: {_source(step[key])}" for key in keys)


def _source(written: Tree) -> str:
    match written:
        case Map():
            return ", ".join(f"{key}: {_source(value)}" for key, value in written.items())
        case Seq() if written.inline:
            return on_one_line(written.as_written())
        case Seq():
            return f"({'; '.join(map(_step_source, written))})"
        case Scalar():
            return on_one_line(written)
        case _:
            assert_never(written)
