"""Rebuilds the state and replays the run that a `UrlState` describes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from trampel.engine.api import (
    Chart,
    InputError,
    LimitError,
    Procedure,
    Run,
    StateData,
    TrampelError,
    trace_of,
)
from trampel.engine.api.editing import PartialState, blank_state

from ..json_values import digest
from .url_parser import too_many_entries, unreadable_parameter
from .url_state import UrlState

_MOST_ENTRIES = 150
_LENGTH_OF_A_KEY = 4


def partial_state_at(procedure: Procedure, url_state: UrlState) -> PartialState:
    return within_limits(
        PartialState(procedure, url_state.state, url_state.settings, url_state.lang, url_state.lines)
    )


def within_limits(partial: PartialState) -> PartialState:
    if sum(len(partial.entries(name)) for name in partial.rules.record_lists) > _MOST_ENTRIES:
        raise LimitError(too_many_entries(_MOST_ENTRIES))
    return partial


def blank_state_of(procedure: Procedure, lang: str) -> StateData:
    return blank_state(PartialState(procedure, {}, None, lang))


def with_state(procedure: Procedure, url_state: UrlState, state: StateData) -> UrlState:
    """Returns the URL state of a new game from this state, which is checked and tidied."""
    return tidied(procedure, replace(url_state.without_game(), state=state, lines={}, whole_entry=""))


def tidied(procedure: Procedure, url_state: UrlState) -> UrlState:
    """Returns the URL state with its state and settings in their short forms. Raises `TrampelError`."""
    state = partial_state_at(procedure, url_state).state
    return replace(url_state, state=state, settings=procedure.tidy_settings(url_state.settings))


def called_by_name(chart: Chart) -> dict[str, Chart]:
    """Returns the chart's sub-flows under the unique names by which a URL knows them."""
    named: dict[str, Chart] = {}
    for called in dict.fromkeys(chart.calls):
        is_taken = called.name in named
        named[f"{called.name}/{len(named)}" if is_taken else called.name] = called
    return named


def interviewed(procedure: Procedure, url_state: UrlState) -> list[Procedure]:
    """Returns the flow, and then each sub-flow that its interview has been followed into."""
    procedures = [procedure]
    for call in url_state.inside:
        chart = called_by_name(procedures[-1].rules.chart).get(call.chart)
        if chart is None:
            raise InputError(unreadable_parameter("inside"))
        procedures.append(procedure.called(chart))
    return procedures


def start_run(procedure: Procedure, url_state: UrlState) -> Run:
    """Starts the run of the URL's view, and gives it no answer."""
    if url_state.view == "ask":
        return interviewed(procedure, url_state)[-1].start({}, url_state.settings, url_state.lang, ask=True)
    return procedure.start(url_state.state, url_state.settings, url_state.lang)


def give_answers(run: Run, url_state: UrlState) -> None:
    for answer in url_state.answers_in_view:
        run.answer(answer)


def run_at(procedure: Procedure, url_state: UrlState) -> Run:
    run = start_run(procedure, url_state)
    give_answers(run, url_state)
    return run


def request_keys(procedure: Procedure, url_state: UrlState) -> Iterator[str]:
    """Yields a key for the box and the player that each answer goes to, as far as the answers fit."""
    with suppress(TrampelError):
        run = start_run(procedure, url_state.in_view("play"))
        for answer in url_state.answers:
            boxes = [str(where.node.id) for where in trace_of(run).whereabouts]
            key = digest(repr((boxes, run.request and run.request.player)))
            run.answer(answer)
            yield key[:_LENGTH_OF_A_KEY]


def answers_that_carry_over(procedure: Procedure, played: UrlState, new: UrlState) -> tuple[str, ...]:
    """Returns a game's first answers, as long as other rules ask the same players in the same boxes."""
    keys = request_keys(procedure, replace(new, answers=played.answers))
    pairs = zip(played.request_keys, keys, strict=False)
    same = list(takewhile(lambda pair: pair[0] == pair[1], pairs))
    return played.answers[: len(same)]
