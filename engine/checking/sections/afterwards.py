"""Checks the entries under `afterwards`."""

from __future__ import annotations

from pathlib import Path

from ...messages import Message, Text
from ...model import steps
from ...model.charts import ActionNode, Chart, Ending, EndNode, Exit
from ...model.formulas import Template
from ...model.rules import AfterwardsEntry
from ...model.steps import Step, all_steps
from ...model.types import BOOL
from ...reading.tree import Map, Scalar
from ...source import Span
from ..charts.steps import StepChecker
from ..context import Context
from ..expressions.scope import Scope

#: This is the id of the end node. No name in a file can be the same.
_END = "\0"


def check_afterwards_entry(name: str, entry: Map, scope: Scope, context: Context) -> AfterwardsEntry:
    label = context.template(entry, "label", scope)
    condition = context.formula(entry, "if", scope, BOOL)
    places: list[Span] = []

    def refuse_call(flow: Scalar) -> None:
        places.append(flow.span)

    own_steps = StepChecker(context, scope.for_box(), refuse_call).steps(entry)
    places += [step.head.span for step in all_steps(own_steps) if _asks(step)]
    for place in places:
        context.log.add("conflicting-keys", place, Message("afterwards-asks"))
    return AfterwardsEntry(label, condition, _chart_of(name, entry.span, own_steps))


def _asks(step: Step) -> bool:
    return isinstance(step, steps.Roll | steps.Pick | steps.TakeOneByOne)


def _chart_of(name: str, span: Span, own_steps: tuple[Step, ...]) -> Chart:
    exit = Exit(id="next", target=_END, span=span)
    action = ActionNode(id=name, span=span, text=Template({}), steps=own_steps, exits=(exit,))
    end = EndNode(id=_END, span=span, endings=(Ending(_END, Template({})),))
    return Chart(
        name=name,
        path=Path(span.source.name),
        title=Text.plain(name),
        start=name,
        nodes={name: action, _END: end},
        vars={},
        args=(),
        results=(),
    )
