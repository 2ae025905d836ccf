"""Explains the failure of a called flow by its own `checks`, which are the preconditions of the call."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ..errors import InputError, RunError, TrampelError
from ..findings import Finding
from ..messages import Message
from ..model.declarations import ROSTER
from ..presentation.presenter import Presenter
from ..running.answers import offered_answers, read_answer
from ..running.context import RunContext
from ..running.machine import Position
from ..running.tracing import Trace
from .state_checks import StateChecker


def failed_precondition_after(
    start: Position, context: RunContext, answers: Sequence[str], lang: str
) -> Finding | None:
    """Replays the answers that led an analysis to an error, and returns the failed precondition if any."""
    if not any(chart.checks for chart in context.program.rules.charts):
        return None
    trace = Trace(start, context)
    try:
        trace.advance()
        for word in answers:
            need = trace.position.need
            if need is None:
                break
            trace.advance(read_answer(need, offered_answers(need, trace.position.memory), word))
    except TrampelError as error:
        return failed_precondition(error, trace, lang)
    return None


def failed_precondition(error: TrampelError, trace: Trace, lang: str) -> Finding | None:
    """Returns the first failed check of a flow that was being called when the trace met this error."""
    if not isinstance(error, RunError):
        return None
    for call, state in trace.open_calls:
        with suppress(InputError):
            if failure := next(StateChecker(call.chart.checks).failures(state, trace.context), None):
                cause = failure.message(state, Presenter(trace.context, lang, state[ROSTER]))
                message = Message("call-is-refused", title=call.chart.title, cause=cause)
                return Finding.at("illegal-state", call.head.span, message)
    return None
