"""Expressions over a finished run, and the way back from step answers to typed ones."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...errors import Report, RunError, TrampelError
from ...findings import Finding
from ...reading.tree import Scalar
from ...source import Source, Span
from ..expressions.names import check_formula
from ..expressions.runtime import FAULTS, ORDER, Constants, fault_of
from ..expressions.typed import Formula, Uses
from ..model import Rules
from ..running.constants import RunConstants
from ..running.machine import Position, step
from ..running.requests import Request
from ..running.show import Presenter


def parse_measure(rules: Rules, text: str, option: str) -> Formula:
    """An expression given as an option. It sees what the rules' own measures see."""
    world = rules.scope.world
    world = replace(world, report=Report(), checked_terms=dict(world.checked_terms), used=set())
    source = Scalar(text, Span.at(Source(option, [text]), width=len(text)))
    formula = check_formula(source, replace(rules.scope, world=world))
    world.report.raise_errors()
    return formula


def uses_of(formulas: Iterable[Formula]) -> Uses:
    uses = Uses()
    for formula in formulas:
        uses.add(formula.uses)
        # A value that is a record shows its id, and a list shows its order.
        uses.slots |= ORDER if formula.type.holds_records or formula.expr.in_file_order else 0
    return uses


def evaluate(formula: Formula, end: Position, k: Constants) -> Any:
    try:
        return formula.fn(list(end.memory), k)
    except FAULTS as error:
        fault = fault_of(error)
        raise RunError(Finding.at(fault.id, formula.span, f"in `{formula.source}`: {fault}")) from None


def broken_promises(rules: Rules, end: Position, k: Constants) -> list[Finding]:
    """The `ensure` conditions that do not hold at this end."""
    found = []
    for name, formula in rules.ensure.items():
        try:
            if not evaluate(formula, end, k):
                found.append(Finding.at("ensure", formula.span, f"'{name}' does not hold: {formula.source}"))
        except RunError as error:
            found += error.findings
    return found


def as_typed(position: Position, k: RunConstants, answers: Iterable[Any]) -> list[str]:
    """Answers to the step function as `--answers` takes them."""
    show, words = Presenter(k.program.rules, k, "en"), []
    try:
        position = position if position.need else step(k.program, k, position)
        for answer in answers:
            assert position.need
            if position.need.dice:
                words.append("+".join(map(str, answer)) if position.need.single else str(answer))
            else:
                words.append(Request(position, show).options[position.need.options.index(answer)])
            position = step(k.program, k, position, answer)
    except TrampelError:
        return words
    return words
