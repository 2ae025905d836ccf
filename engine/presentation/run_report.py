"""Builds a run's report in parts, which the terminal and the web page lay out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import TrampelError
from ..messages import Message, translate
from ..model.formulas import Formula, Template
from ..running import events, ops
from ..running.constants import ReadSet
from ..running.dependencies import dependencies_of
from ..running.needs import RollNeeded, texts_of_request
from ..running.tracing import Trace
from .afterwards import afterwards_of, worded_options
from .assumptions import Assumption, apart_from_house_rules, assumption_lines, assumptions_of
from .narration import TraceStep
from .node_labels import exception_in_words
from .open_exceptions import Denied, open_exceptions
from .presenter import Presenter
from .roll_hints import roll_hints


class ReportSection(NamedTuple):
    """A heading of a report, with the lines below it."""

    heading: str
    lines: list[str]


@dataclass(frozen=True)
class RunReport:
    """All that a run tells the players: its steps, its verdict, and what follows from it."""

    lang: str
    title: str
    steps: list[TraceStep]
    #: The verdict is None while the run waits.
    verdict: str | None
    #: In an interview, the exceptions say what else the end can be.
    exceptions: list[str]
    losses: list[str]
    afterwards: list[str]
    assumptions: list[Assumption]

    def trace_lines(self) -> list[str]:
        return [step.indented(self.lang) for step in self.steps]

    def sections(self) -> list[ReportSection]:
        """Returns the sections that follow the steps, except for the assumptions."""
        if self.verdict is None:
            return []
        sections = [ReportSection(f"{translate(Message('outcome'), self.lang)}: {self.verdict}", [])]
        for heading, lines in (
            (Message("exceptions"), self.exceptions),
            (Message("losses"), self.losses),
            (Message("afterwards"), self.afterwards),
        ):
            if lines:
                sections.append(ReportSection(f"{translate(heading, self.lang)}:", lines))
        return sections

    def __str__(self) -> str:
        lines = [self.title, "", *self.trace_lines(), ""]
        sections = self.sections()
        house_rules, others = apart_from_house_rules(self.assumptions if sections else ())
        sections += [ReportSection(line, []) for line in assumption_lines(house_rules, self.lang)]
        if others:
            heading = translate(Message("assumptions"), self.lang)
            sections.append(ReportSection(f"{heading}:", assumption_lines(others, self.lang, as_typed=True)))
        for section in sections:
            lines.append(section.heading)
            lines += [f"  {line}" for line in section.lines]
        return "\n".join(lines).rstrip()


def assumptions_of_trace(
    trace: Trace, presenter: Presenter, denied: Denied | None = None
) -> list[Assumption]:
    """Returns what the steps rest on, with the values that players are told and what follows the end."""
    passed = trace.rulings | {ending.ruling for ending in open_exceptions(trace, denied)}
    told = [text for event in trace.events for text in _texts_to_act_on(event)]
    if trace.position.need:
        told += texts_of_request(trace.position.need)
    elif not trace.program.interview:
        with suppress(TrampelError):
            options = afterwards_of(trace.program).options(
                trace.position,
                trace.tracked_context,
                lambda op, exit, _: passed.update(op.known_rulings(exit)),
            )
            told += [option.label for option in options]
    for text in filter(None, told):
        trace.reads.add_formulas(text.formulas if isinstance(text, Template) else [text])
    hinted = _read_by_hints(trace, presenter) if presenter.rules.house_rules else None
    dependencies = dependencies_of(trace.context, trace.reads, passed, presenter.rules.checks, hinted)
    return assumptions_of(dependencies, presenter)


def _read_by_hints(trace: Trace, presenter: Presenter) -> ReadSet:
    """Returns what was read to say what each total of the run's rolls would lead to."""
    reads = ReadSet(trace.context.constants)
    tracked = Presenter(trace.context.tracked(reads), presenter.lang, presenter.roster)
    rolls = [event.position for event in trace.events if isinstance(event, events.Rolled)]
    for position in (*rolls, trace.position):
        if isinstance(position.need, RollNeeded):
            roll_hints(position, position.need, tracked)
    return reads


def _texts_to_act_on(event: events.Event) -> list[Template | Formula | None]:
    match event:
        case events.ActionBegun() if not event.node.quiet:
            return [event.node.text, event.node.note]
        case events.Ended():
            return [event.ending.text]
        case events.ArrowFollowed():
            return [event.label]
        case events.Rolled(need=need) | events.Picked(need=need):
            return texts_of_request(need)
        case events.QuestionAnswered() | events.AnswerTaken() | events.CaseTaken() if event.asked:
            return texts_of_request(event.asked)
    return []


def report_on(
    trace: Trace, steps: Sequence[TraceStep], presenter: Presenter, denied: Denied | None = None
) -> RunReport:
    """Builds the report from a trace and its worded `steps`. `denied` is what an interview knew before."""
    verdict = None
    if trace.position.need is None:
        verdict = _verdict(steps[-1], trace.position.outcome, presenter)
        steps = steps[:-1]
    return RunReport(
        lang=presenter.lang,
        title=presenter.rules.chart.title(presenter.lang),
        steps=[step for step in steps if not step.quiet],
        verdict=verdict,
        exceptions=[exception_in_words(ending, presenter) for ending in open_exceptions(trace, denied)],
        losses=_losses(trace, presenter),
        afterwards=_afterwards(trace, presenter),
        assumptions=assumptions_of_trace(trace, presenter, denied),
    )


def _verdict(end: TraceStep, outcome: str, presenter: Presenter) -> str:
    line = end.line(presenter.lang)
    label = presenter.rules.outcome(outcome).label(presenter.lang)
    label_says_more = outcome != end.node and label.lower() not in end.text.lower()
    if label_says_more:
        return f"{line} [{label}]"
    return line


def _afterwards(trace: Trace, presenter: Presenter) -> list[str]:
    """Words the state after the run. If `afterwards` has only one option, the report applies it."""
    if trace.program.interview:
        return []
    if trace.position.need is None:
        option, *others = worded_options(trace.position, presenter)
        if option.label and not others:
            return [option.label, *option.lines]
    return presenter.state_lines(trace.position.memory)


def _losses(trace: Trace, presenter: Presenter) -> list[str]:
    if not trace.removed:
        return [presenter.nothing] if any(map(_removes, trace.program.ops)) else []
    lines = presenter.by_owner(trace.removed)
    if presenter.owner(trace.removed[0]):
        players = set(map(presenter.player, presenter.context.players))
        spared = players - set(map(presenter.owner, trace.removed))
        lines += [f"{player}: {presenter.nothing}" for player in sorted(spared)]
    return lines


def _removes(op: ops.Op) -> bool:
    return isinstance(op, ops.RemoveAll) or (isinstance(op, ops.TakeOne) and op.destination is None)
