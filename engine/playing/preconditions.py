"""Explains the failure of a called flow by its own checks, where they refuse the state that it was given."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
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


def with_refused_call(error: TrampelError, trace: Trace, lang: str) -> TrampelError:
    """`trace` has been replayed up to the error. The check's finding comes first, and the error after it."""
    if isinstance(error, RunError) and (finding := next(iter(_refusals(trace, lang)), None)):
        return RunError(finding, *error.findings)
    return error


def refusal_on_the_way(
    start: Position, context: RunContext, answers: Sequence[str], lang: str
) -> Finding | None:
    """For an error that an analysis has met after these answers."""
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
        explained = with_refused_call(error, trace, lang)
        if explained is not error:
            return explained.findings[0]
    return None


def _refusals(trace: Trace, lang: str) -> Iterable[Finding]:
    for call, state in trace.open_calls:
        presenter = Presenter(trace.context, lang, state[ROSTER])
        with suppress(InputError):
            for failure in StateChecker(call.chart.checks).failures(state, trace.context):
                cause = failure.message(state, presenter)
                message = Message("call-is-refused", title=call.chart.title, cause=cause)
                yield Finding.at("illegal-state", call.head.span, message)
