"""Unrolls an interview into screens that are all worded beforehand, so that plain links can join them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..model.charts import ActionNode, Exit, Node
from ..model.formulas import Formula
from ..presentation.assumptions import Assumption
from ..presentation.narration import Narrator
from ..presentation.open_exceptions import (
    Denied,
    denied_after,
    denied_at_start,
    denied_on_leaving,
    required_sources,
)
from ..presentation.presenter import Presenter
from ..presentation.recap import Recap, recap_of_trace
from ..presentation.requests import Request
from ..presentation.run_report import RunReport, assumptions_of_trace, report_on
from ..running import ops
from ..running.machine import Position
from ..running.needs import DecisionNeeded
from ..running.tracing import Trace
from .data_files import Data
from .procedure import Procedure

#: A box that several arrows lead to is repeated on each of their screens only if it has no more exits.
_MOST_EXITS_REPEATED = 4
#: A box has at most this many screens that differ in the exceptions which earlier answers have ruled out.
_MOST_VARIANTS = 4


class ScreenOption(NamedTuple):
    """An answer on a screen, which links to another screen."""

    label: str
    #: The note has the words on the answer's arrow, if they say more than the label.
    note: str
    #: The answer leads to the screen with this number.
    target: int


@dataclass(frozen=True, kw_only=True)
class Screen:
    """One page of an interview. It has a request with options, or a report, or only a next screen."""

    recap: Recap
    assumptions: list[Assumption]
    #: The screen stops at this node.
    node: Node
    request: Request | None = None
    options: tuple[ScreenOption, ...] = ()
    report: RunReport | None = None
    is_a_gap: bool = False
    next_screen: int | None = None


def screens_of(procedure: Procedure, settings: Data, lang: str) -> list[Screen]:
    """Returns all screens, beginning with the first. Their number grows in step with the boxes."""
    return _ScreenWriter(procedure, settings, lang).screens()


class _ScreenWriter:
    """A worklist that numbers each screen when a link first leads to it, and words the screens in turn."""

    def __init__(self, procedure: Procedure, settings: Data, lang: str) -> None:
        self._start, context = procedure.interview_builder.begin({}, procedure.constants(settings), lang)
        self._presenter = Presenter(context, lang)
        self._ops = context.program.ops
        entering = Counter(target for op in self._ops for target in op.targets)
        entering[self._start.op_index] += 1
        self._passable = {op.index for op in self._ops if entering[op.index] < 2 or _may_be_repeated(op)}
        conditions = [ending.condition for ending in procedure.rules.chart.endings if ending.condition]
        self._relevant = {source for condition in conditions for source in required_sources(condition)}
        #: One condition is kept for each text, so that boxes which ask the same lead to the same screens.
        self._by_source: dict[str, Formula] = {}
        #: Each screen begins with an op, and with the conditions of exceptions that are denied there.
        self._beginnings: list[tuple[int, Denied]] = []
        self._numbers: dict[int, dict[Denied, int]] = {}
        self._number_of(self._start.op_index, denied_at_start(procedure.rules.chart))

    def screens(self) -> list[Screen]:
        # The list grows as screens lead to others.
        return [self._screen(*beginning) for beginning in self._beginnings]

    def _number_of(self, op_index: int, denied: Denied) -> int:
        conditions = {condition for condition in denied if isinstance(condition, Formula)}
        relevant = [condition for condition in conditions if condition.source in self._relevant]
        denied -= conditions
        denied |= {self._by_source.setdefault(condition.source, condition) for condition in relevant}
        variants = self._numbers.setdefault(op_index, {})
        if denied not in variants and len(variants) >= _MOST_VARIANTS:
            denied = frozenset()
        if denied not in variants:
            variants[denied] = len(self._beginnings)
            self._beginnings.append((op_index, denied))
        return variants[denied]

    def _screen(self, first_op: int, denied_before: Denied) -> Screen:
        presenter = self._presenter
        trace = Trace(Position(first_op, self._start.memory), presenter.context)
        trace.advance(within=self._passable)
        steps = list(map(Narrator(presenter).step_for, trace.events))
        position = trace.position
        op = self._ops[position.op_index]
        request = Request(position, presenter) if position.need else None
        options = position.need.options if isinstance(position.need, DecisionNeeded) else ()
        trace.rulings.update(id for option in options for id in op.rulings(option))
        screen = Screen(
            recap=recap_of_trace(trace, steps, request, presenter),
            assumptions=assumptions_of_trace(trace, presenter, denied_before),
            node=op.place.node if request else trace.events[-1].where.node,
        )
        denied = denied_after(trace.events, denied_before)
        if request:
            choices = []
            for option, label in zip(options, request.labels, strict=True):
                exit = op.node_exits[option]
                target = self._number_of(op.targets[option], denied_on_leaving(op.place.node, exit, denied))
                choices.append(ScreenOption(label, self._note_on(exit, label), target))
            return replace(screen, request=request, options=tuple(choices))
        if isinstance(op, ops.Halt):
            report = report_on(trace, steps, presenter, denied_before)
            return replace(screen, report=report, is_a_gap=presenter.rules.outcome(position.outcome).gap)
        return replace(screen, next_screen=self._number_of(op.index, denied))

    def _note_on(self, exit: Exit, label: str) -> str:
        words = self._presenter.box(exit.label) if exit.label else ""
        return "" if words in label else words


def _may_be_repeated(op: ops.Op) -> bool:
    """Tells whether an op that several arrows lead to may be repeated on each of their screens.

    Repeating a row of actions, or a long list of answers, would make the screens outgrow the chart.
    """
    if not op.opens_node:
        return True
    node = op.place.node
    return not isinstance(node, ActionNode) and len(node.exits) <= _MOST_EXITS_REPEATED
