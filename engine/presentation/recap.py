"""Sums up what players must know beside a request or a verdict, to spare them the whole report."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..messages import Message, translate
from ..model.charts import ActionNode, Chart, Node
from ..model.memory import Snapshot
from ..model.steps import Call
from ..running import events
from ..running.events import Decision, Event
from ..running.needs import DecisionNeeded
from ..running.tracing import Trace
from .narration import TraceStep
from .node_labels import formulas_in_force, numbered
from .presenter import Presenter
from .printed_steps import target_of_roll
from .quick_reference import meanings_of, roll_rules_of_box
from .requests import Request


class NewsItem(NamedTuple):
    """One line about what has happened since the last answer."""

    step: TraceStep
    #: In an interview, the line may send the players to this sub-flow.
    sub_flow: Chart | None = None

    @property
    def is_on_the_table(self) -> bool:
        """Tells whether the players have to move, change or take off something."""
        return self.step.kind == "change"


@dataclass(frozen=True)
class Recap:
    """The lines that are shown beside a request or a verdict."""

    #: The news tell what has happened since the last answer, without the questions that the rules merely
    #: passed.
    news: list[NewsItem]
    #: If a sub-flow makes the request, this is its title.
    sub_flow: str | None
    #: These lines say what the request is about, where neither it nor the news do: its box and the open
    #: picks.
    #: In an interview they also say how the box's roll is judged.
    situation: list[str]
    #: In an interview, these lines say what the words of the question stand for.
    meanings: list[str]


def recap_of_trace(
    trace: Trace, steps: Sequence[TraceStep], request: Request | None, presenter: Presenter
) -> Recap:
    """Returns the recap for the end of a trace. `steps` are the trace's events in words."""
    news = _news(trace, steps)
    if request is None:
        return Recap(news, None, [], [])
    chart = trace.program.ops[trace.position.op_index].place.chart
    sub_flow = chart.title(presenter.lang) if trace.open_calls else None
    said = " ".join([request.text, *(request.roll.hints if request.roll else ())])
    situation = [
        *_instruction(trace, news, said, presenter),
        *_small_print(trace, news, presenter),
        *_choices(trace, said, presenter),
    ]
    need = trace.position.need
    if not trace.program.interview or not isinstance(need, DecisionNeeded):
        return Recap(news, sub_flow, situation, [])
    situation += [*target_of_roll(need.node, presenter), *roll_rules_of_box(need.node, presenter)]
    meanings = meanings_of(formulas_in_force(need.node, presenter), presenter)
    return Recap(news, sub_flow, situation, [line for line in meanings if line not in situation])


def _news(trace: Trace, steps: Sequence[TraceStep]) -> list[NewsItem]:
    recent = list(zip(trace.events, steps, strict=True))[trace.last_answer_at :]
    shown = [(event, step) for event, step in recent if not step.quiet]
    notable = _notable_decisions([event for event, _ in shown], has_ended=trace.position.need is None)
    notable_nodes = {event.where.node for event in notable}
    # Of a working value, only the last counts.
    working = [
        event for event, _ in shown if isinstance(event, events.ValueSet) and event.variable.role != "state"
    ]
    outdated = set(working) - set({event.variable: event for event in working}.values())
    news = []
    for event, step in shown:
        is_passed = isinstance(event, Decision) and event not in notable
        is_its_heading = isinstance(event, events.HeadingRead) and event.where.node not in notable_nodes
        is_the_verdict = isinstance(event, events.Ended) and not event.where.depth
        if not (is_passed or is_its_heading or is_the_verdict or event in outdated):
            news.append(NewsItem(step, _sub_flow_of(event)))
    return news


def _notable_decisions(recent: Sequence[Event], *, has_ended: bool) -> set[Event]:
    """Returns the decisions worth telling.

    They are those that a person made, the first after a roll or a table lookup, and the one that ends the
    run.
    """
    notable: set[Event] = set()
    decisions: list[Event] = []
    awaits_a_result = False
    for event in recent:
        if isinstance(event, events.Rolled | events.CellRead):
            awaits_a_result = True
        elif isinstance(event, Decision):
            if event.asked or awaits_a_result:
                notable.add(event)
            awaits_a_result = False
            decisions.append(event)
    if has_ended:
        notable.update(decisions[-1:])
    return notable


def _sub_flow_of(event: Event) -> Chart | None:
    if isinstance(event, events.StepSkipped) and isinstance(event.step, Call):
        return event.step.chart
    return None


def _instruction(trace: Trace, news: Sequence[NewsItem], said: str, presenter: Presenter) -> list[str]:
    """Returns the text of the box whose steps are asking, unless the players see it already."""
    chart, node, _, _ = trace.program.ops[trace.position.op_index].place
    if isinstance(trace.position.need, DecisionNeeded) or node.quiet or node.text is None:
        return []
    text = presenter.box(node.text, _memory_of_texts(trace, node))
    is_among_news = any(
        (step.flow, step.node, step.kind) == (chart.name, node.id, "action") for step, _ in news
    )
    if is_among_news or text in said:
        return []
    return [numbered(node.number, text)]


def _small_print(trace: Trace, news: Sequence[NewsItem], presenter: Presenter) -> list[str]:
    """Returns the note of the box that is asking, unless the players see it already."""
    node = trace.program.ops[trace.position.op_index].place.node
    note = presenter.box(node.note, _memory_of_texts(trace, node)) if node.note else ""
    return [note] if note and all(step.text != note for step, _ in news) else []


def _memory_of_texts(trace: Trace, node: Node) -> Snapshot:
    """Returns the memory whose values the texts of the present node show."""
    if not isinstance(node, ActionNode):
        return trace.position.memory
    begun = (event for event in reversed(trace.events) if isinstance(event, events.ActionBegun))
    return next(event.memory for event in begun if event.node is node)


def _choices(trace: Trace, said: str, presenter: Presenter) -> list[str]:
    """Returns the picks that the request does not name, worded so that none looks like an open question."""
    lines = []
    for step, value, memory in trace.open_choices.values():
        chosen = presenter.value(step.into.declaration.type, value)
        if re.search(rf"(?<!\w){re.escape(chosen)}(?!\w)", said):
            continue
        if step.into.declaration.has_own_label:
            lines.append(f"{step.into.declaration.label(presenter.lang)}: {chosen}")
        elif step.prompt:
            prompt = presenter.template(step.prompt, memory)
            lines.append(translate(Message("chosen-at", option=chosen, prompt=prompt), presenter.lang))
        else:
            lines.append(translate(Message("it-is-about", option=chosen), presenter.lang))
    return lines
