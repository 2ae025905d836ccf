"""Evaluates formulas at the end of a run: measures, and the conditions under `ensure`."""

from __future__ import annotations

from collections.abc import Mapping

from ..errors import RunError
from ..faults import FAULTS, as_fault
from ..findings import Finding
from ..messages import Message
from ..model.types import Value
from .context import RunContext
from .machine import Position
from .ops import Evaluator


def measure(evaluator: Evaluator, end: Position, context: RunContext) -> Value:
    """Returns the formula's value at an end. Raises `RunError` if it has none."""
    try:
        return evaluator.evaluate(list(end.memory), context)
    except FAULTS as error:
        fault = as_fault(error)
        message = Message("fault-in-measure", written=evaluator.formula.source, cause=fault.cause)
        raise RunError(Finding.at(fault.id, evaluator.formula.span, message)) from None


def ensure_violations(ensure: Mapping[str, Evaluator], end: Position, context: RunContext) -> list[Finding]:
    """Returns a finding for each `ensure` condition that does not hold at this end."""
    findings = []
    for name, condition in ensure.items():
        try:
            if not measure(condition, end, context):
                message = Message("ensure-does-not-hold", name=name, written=condition.formula.source)
                findings.append(Finding.at("ensure", condition.formula.span, message))
        except RunError as error:
            findings += error.findings
    return findings
