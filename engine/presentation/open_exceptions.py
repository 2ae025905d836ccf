"""Finds the other outcomes, listed under an end's YAML key `except`, that may still apply after an interview.

In an interview the players answer every question themselves. Such an exception to the rule is open if their
answers have not ruled it out. It has nothing to do with Python's exceptions.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..model import expressions as nodes
from ..model.charts import ActionNode, Chart, Ending, EndNode, Exit, Node, QuestionNode
from ..model.declarations import Variable
from ..model.expressions import Expression
from ..model.formulas import Formula
from ..model.steps import Set, all_steps, variables_set_by
from ..running import events
from ..running.events import Event
from ..running.tracing import Trace

#: This is what is known to be false: conditions that were answered with No, and flags that no step has set.
Denied = frozenset[Formula | Variable]


def open_exceptions(trace: Trace, denied_before: Denied | None = None) -> list[Ending]:
    """Returns the endings that may still apply. There are none unless the trace is a finished interview."""
    if not trace.program.interview or trace.position.need or not trace.events:
        return []
    end = trace.events[-1].where.node
    if not isinstance(end, EndNode):
        return []
    if denied_before is None:
        denied_before = denied_at_start(trace.program.rules.chart)
    denied = denied_after(trace.events, denied_before)
    sources = {condition.source for condition in denied if isinstance(condition, Formula)}
    return [
        ending
        for ending in end.endings
        if ending.condition
        and sources.isdisjoint(required_sources(ending.condition))
        and denied.isdisjoint(_required_flags(ending.condition))
    ]


def denied_at_start(chart: Chart) -> Denied:
    """Returns the flags that the chart's endings require, all of which begin as false."""
    conditions = [ending.condition for ending in chart.endings if ending.condition]
    return frozenset(flag for condition in conditions for flag in _required_flags(condition))


def required_sources(condition: Formula) -> set[str]:
    """Returns the text of the condition, and of each part that its outermost `and` joins."""
    parts = condition.source.split(" and ")
    is_split_at_the_top = len(parts) == len(_conjuncts(condition))
    return {condition.source, *(parts if is_split_at_the_top else ())}


def _conjuncts(condition: Formula) -> tuple[Expression, ...]:
    whole = condition.expression
    return whole.conditions if isinstance(whole, nodes.Logic) and whole.word == "and" else (whole,)


def _required_flags(condition: Formula) -> list[Variable]:
    """Returns the vars that begin as false, and that must be true for the condition to hold."""
    variables = [part.variable for part in _conjuncts(condition) if isinstance(part, nodes.ReadVariable)]
    return [flag for flag in variables if flag.role == "var" and flag.declaration.default is False]


def denied_after(happened: Iterable[Event], denied: Denied) -> Denied:
    """Returns what is still known to be false after these events."""
    for event in happened:
        if isinstance(event, events.ActionBegun):
            denied = denied_on_leaving(event.node, event.node.exits[0], denied)
        elif isinstance(event, events.Decision):
            denied = denied_on_leaving(event.node, event.exit, denied)
    return denied


def denied_on_leaving(node: Node, exit: Exit, denied: Denied) -> Denied:
    """Returns what is known to be false once a node has been left by this exit."""
    denied = frozenset(condition for condition in denied if not _may_change(node, condition))
    if not isinstance(node, QuestionNode) or node.condition is None:
        return denied
    if exit.id == "no":
        return denied | {node.condition}
    source = node.condition.source
    return denied - {known for known in denied if isinstance(known, Formula) and known.source == source}


def _may_change(node: Node, condition: Formula | Variable) -> bool:
    """Tells whether a node can make a denied condition true.

    An action without steps may ask anything of the players, but only a step can set a var.
    """
    if isinstance(condition, Variable):
        return any(condition in variables_set_by(step) for step in all_steps(node.steps))
    if not node.steps:
        return isinstance(node, ActionNode)
    return not all(
        isinstance(step, Set) and condition.effects.reads.isdisjoint(target for target, _ in step.assignments)
        for step in node.steps
    )
