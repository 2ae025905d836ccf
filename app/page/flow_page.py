"""Chooses the view of a flow to show, and frames it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import TypeAlias, assert_never

from trampel.engine.api import Finding, TrampelError

from ..catalogue import Message
from .address import Address, index_url
from .contexts import Content, Frame, Question, other_language
from .controls import setting_rows
from .evening import after_leaving
from .exchange import Response
from .field_view import SettingsContent, field_content, unreadable_content
from .library import Library, ServedFlow
from .odds_view import odds_content
from .play_view import play_content
from .restoring import give_answers, partial_state_at, start_run
from .templating import render

#: Entered for as long as odds are worked out. It gives False if too many others are.
OddsTurn: TypeAlias = Callable[[], AbstractContextManager[bool]]


def at_once() -> AbstractContextManager[bool]:
    return nullcontext(True)


@dataclass(frozen=True)
class Refusal:
    """Why a request has changed nothing."""

    findings: Sequence[Finding] = ()
    question: Question | None = None
    #: The inputs that it came with.
    form: Mapping[str, str] = field(default_factory=dict)
    status: int = HTTPStatus.BAD_REQUEST


class FlowPage:
    """A view that cannot be shown gives way to the one before it: odds to play, and play to the field."""

    def __init__(
        self,
        library: Library,
        flow: ServedFlow,
        address: Address,
        odds_turn: OddsTurn,
        watch: Callable[[], object] | None,
    ) -> None:
        self._watch = watch
        self._library = library
        self._flow = flow
        self._procedure = flow.procedure
        self._odds_turn = odds_turn
        self._refusal = Refusal()
        self._rules_have_changed = address.fingerprint not in ("", flow.fingerprint)
        #: Follows what is really shown, since the page's links are made from it.
        self._address = replace(address, fingerprint=flow.fingerprint)

    def respond(self, refusal: Refusal | None = None) -> Response:
        self._refusal = refusal or Refusal()
        asked_for = self._address
        try:
            content = self._content()
        except TrampelError as error:
            self._note(error.findings)
            content = unreadable_content(self._procedure, self._address)
        address = self._address
        refusal = self._refusal
        frame = Frame(
            lang=address.lang,
            title=self._procedure.rules.chart.title,
            library=self._library,
            home_url=index_url(address.lang, after_leaving(self._flow, address)),
            translated_url=address.in_language(other_language(address.lang)).url(),
            # Answers that a rule file refuses while it is half edited are not given up by a mere reload.
            url=(address if address.answers == asked_for.answers else asked_for).url(),
            findings=refusal.findings,
            question=refusal.question,
            refused=refusal.form,
            address=address,
            warnings=self._procedure.rules.warnings,
            rules_have_changed=self._rules_have_changed,
        )
        is_refused = refusal.findings or refusal.question
        return Response(render(frame, content), refusal.status if is_refused else HTTPStatus.OK)

    def _note(self, findings: Sequence[Finding]) -> None:
        known = self._refusal.findings
        new = [finding for finding in findings if finding not in known]
        self._refusal = replace(self._refusal, findings=[*known, *new])

    def _content(self) -> Content:
        # No view is shown for a state that cannot be read, or that is too large.
        state = partial_state_at(self._procedure, self._address).state
        settings = self._procedure.tidy_settings(self._address.settings)
        self._address = replace(self._address, state=state, settings=settings)
        view = self._address.view
        match view:
            case "field":
                return self._field()
            case "play" | "ask":
                return self._play()
            case "odds":
                return self._odds()
            case "settings":
                return SettingsContent(settings=setting_rows(self._procedure, self._address))
            case _:
                assert_never(view)

    def _field(self) -> Content:
        self._address = self._address.in_view("field")
        return field_content(self._flow, self._address)

    def _play(self) -> Content:
        try:
            return self._run_so_far()
        except TrampelError as error:
            self._note(error.findings)
        self._address = replace(self._address, inside=())
        return self._field()

    def _run_so_far(self) -> Content:
        run = start_run(self._procedure, self._address)
        try:
            give_answers(run, self._address)
        except TrampelError as error:
            self._note(error.findings)
            self._address = self._address.with_answers_in_view(run.answers)
        return play_content(self._library, self._flow, self._address, run)

    def _odds(self) -> Content:
        with self._odds_turn() as has_turn:
            if not has_turn:
                busy = Finding("busy", Message("page-odds-busy"))
                self._refusal = Refusal([busy], status=HTTPStatus.TOO_MANY_REQUESTS)
            else:
                try:
                    return odds_content(self._procedure, self._address, self._watch)
                except TrampelError as error:
                    self._note(error.findings)
        self._address = self._address.in_view("play")
        return self._play()
