"""What each view of a flow shows."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import assert_never

from flask import Response
from markupsafe import Markup

from trampel.engine.api import (
    Budget,
    Finding,
    OddsQuestion,
    Run,
    Trace,
    TraceStep,
    TrampelError,
    assumption_lines,
    odds,
    presenter_of,
    report_of,
    trace_of,
)
from trampel.render import diagram_of, draw

from ..catalogue import Message, translate
from ..formatting import odds_tables, picks_line
from .address import Address
from .catalog import ServedFlow
from .contexts import (
    Content,
    FieldContent,
    Frame,
    OddsContent,
    PlayContent,
    SettingsContent,
    UnreadableContent,
)
from .controls import SettingRow, setting_rows
from .field_form import field_form
from .restoring import blank_state_of, give_answers, partial_state_at, start_run
from .templating import render

_ODDS_POSITIONS = 20_000
_ODDS_SECONDS = 10
_MOST_STEPS = 2_000
_MOST_RECENT_STEPS = 4
#: Odds share the interpreter with all other requests, so only a few may run at once.
_odds_turns = threading.BoundedSemaphore(2)


class FlowPage:
    """A view that cannot be shown gives way to the one before it: odds to play, and play to the field."""

    def __init__(self, flow: ServedFlow, address: Address, findings: Sequence[Finding] = ()) -> None:
        self._flow = flow
        self._procedure = flow.procedure
        self._findings = list(findings)
        self._failure_status = HTTPStatus.BAD_REQUEST
        self._rules_have_changed = address.fingerprint not in ("", flow.fingerprint)
        #: Follows what is really shown, since the page's links are made from it.
        self._address = replace(address, fingerprint=flow.fingerprint)

    def respond(self) -> Response:
        try:
            content = self._content()
        except TrampelError as error:
            self._note(error.findings)
            content = self._unreadable()
        frame = Frame(
            lang=self._address.lang,
            title=self._procedure.rules.chart.title,
            findings=self._findings,
            address=self._address,
            warnings=self._procedure.rules.warnings,
            rules_have_changed=self._rules_have_changed,
        )
        status = self._failure_status if self._findings else HTTPStatus.OK
        return Response(render(frame, content), status)

    def _note(self, findings: Sequence[Finding]) -> None:
        self._findings += [finding for finding in findings if finding not in self._findings]

    def _content(self) -> Content:
        # No view is shown for a state that cannot be read, or that is too large.
        partial_state_at(self._procedure, self._address)
        view = self._address.view
        match view:
            case "field":
                return self._field()
            case "play" | "ask":
                return self._play()
            case "odds":
                return self._odds_or_play()
            case "settings":
                return SettingsContent(settings=setting_rows(self._procedure, self._address))
            case _:
                assert_never(view)

    def _unreadable(self) -> UnreadableContent:
        blank = blank_state_of(self._procedure, self._address.lang)
        return UnreadableContent(
            with_default_settings=replace(self._address, settings={}),
            with_blank_state=replace(self._address, view="field", state=blank, answers=()),
        )

    def _field(self) -> FieldContent:
        partial = partial_state_at(self._procedure, self._address)
        self._address = replace(self._address, view="field", state=partial.state)
        return FieldContent(
            form=field_form(partial, self._address.owner),
            summary=partial.summary(),
            problems=partial.problems(),
            settings=self._prominent_settings(),
            examples=list(self._flow.examples),
            chart=self._chart(),
        )

    def _play(self) -> PlayContent | FieldContent:
        try:
            run = start_run(self._procedure, self._address)
        except TrampelError as error:
            self._note(error.findings)
            return self._field()
        try:
            give_answers(run, self._address)
        except TrampelError as error:
            self._note(error.findings)
        self._address = self._address.with_answers_in_view(run.answers)
        return self._run_so_far(run)

    def _run_so_far(self, run: Run) -> PlayContent:
        report = report_of(run)
        undo = None
        recent_steps = []
        if run.answers:
            undo = self._address.with_answers_in_view(run.answers[:-1])
            recent_steps = _since_last_answer(report.steps)
        return PlayContent(
            request=run.request,
            roll=run.request.roll if run.request else None,
            player=_player_to_answer(run),
            report=report,
            steps=report.steps[-_MOST_STEPS:],
            recent_steps=recent_steps,
            undo=undo,
            restart=self._address.with_answers_in_view([]),
            settings=self._prominent_settings(),
            chart=self._chart(trace_of(run)),
        )

    def _odds_or_play(self) -> Content:
        if _odds_turns.acquire(blocking=False):
            try:
                return self._odds()
            except TrampelError as error:
                self._note(_reasons_for_no_odds(error))
            finally:
                _odds_turns.release()
        else:
            self._findings = [Finding("busy", Message("page-odds-busy"))]
            self._failure_status = HTTPStatus.TOO_MANY_REQUESTS
        self._address = self._address.in_view("play")
        return self._play()

    def _odds(self) -> OddsContent:
        address = self._address
        lang = address.lang
        question = OddsQuestion(state=address.state, settings=address.settings, answers=address.answers)
        budget = Budget(_ODDS_POSITIONS, time.monotonic() + _ODDS_SECONDS)
        found = odds(self._procedure, question, lang, budget)
        return OddsContent(
            tables=odds_tables(found, translate(Message("outcome"), lang), lang),
            picks=picks_line(found, lang),
            assumptions=assumption_lines(found.assumptions, lang),
        )

    def _prominent_settings(self) -> list[SettingRow]:
        if self._address.view == "ask":
            return []
        return [row for row in setting_rows(self._procedure, self._address) if row.is_prominent]

    def _chart(self, trace: Trace | None = None) -> Markup:
        presenter = self._procedure.presenter(self._address.settings, self._address.lang)
        return Markup(draw(diagram_of(presenter, trace=trace), "svg").data.decode())


def _reasons_for_no_odds(error: TrampelError) -> Sequence[Finding]:
    if error.id == "needs-a-person":
        # The engine points into the rule file, which is of no use to a player.
        return [Finding(error.id, Message("page-odds-need-a-person"))]
    return error.findings


def _player_to_answer(run: Run) -> str | None:
    if run.request is None or run.request.player is None:
        return None
    return presenter_of(run).player(run.request.player)


def _since_last_answer(steps: list[TraceStep]) -> list[TraceStep]:
    """What the last roll or pick brought about, so that nobody has to scroll for it; else the last box."""
    answered = [index for index, step in enumerate(steps) if step.kind in ("roll", "pick")]
    if not answered:
        return steps[-1:]
    results = [step for step in steps[answered[-1] :] if step.kind != "action"]
    return results[:_MOST_RECENT_STEPS]
