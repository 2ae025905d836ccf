"""Chooses the view of a flow to show, and frames it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import TypeAlias, assert_never

from trampel.engine.api import Finding, Run, TrampelError

from ..i18n import Message
from .address import Address
from .commands import TakeField
from .contexts import Content, Frame, Link, WayBack, other_language
from .controls import setting_rows
from .evening.session import Session
from .exchange import Response
from .field_view import FieldContent, SettingsContent, field_content, unreadable_content
from .log_view import log_of
from .odds_view import odds_content
from .play_view import play_content
from .restoring import give_answers, start_run, tidied
from .templating import render

#: Entered for as long as odds are worked out. It gives False if too many others are.
OddsTurn: TypeAlias = Callable[[], AbstractContextManager[bool]]


def at_once() -> AbstractContextManager[bool]:
    return nullcontext(True)


@dataclass(frozen=True)
class Refusal:
    """Why a request has changed nothing."""

    findings: Sequence[Finding] = ()
    doubtful_file: TakeField | None = None
    #: The inputs that it came with.
    form: Mapping[str, str] = field(default_factory=dict)
    status: int = HTTPStatus.BAD_REQUEST


class FlowPage:
    """A view that cannot be shown gives way to the one before it: odds to play, and play to the field."""

    def __init__(
        self, session: Session, address: Address, odds_turn: OddsTurn, watch: Callable[[], object] | None
    ) -> None:
        self._session = session
        self._watch = watch
        self._library = session.keeper.library
        self._flow = self._library.flow_for(address)
        self._procedure = self._flow.procedure
        self._odds_turn = odds_turn
        self._refusal = Refusal()
        self._record = session.record_of(address)
        self._links = session.links
        fingerprint = address.fingerprint if address.game_id else self._flow.fingerprint
        #: Follows what is really shown, since the page's links are made from it.
        self._address = replace(address, fingerprint=fingerprint, carried=self._links.carried)

    def respond(self, refusal: Refusal | None = None) -> Response:
        self._refusal = refusal or Refusal()
        self._note(self._session.findings)
        try:
            content = self._content()
        except TrampelError as error:
            self._note(error.findings)
            content = unreadable_content(self._procedure, self._address)
        status = self._refusal.status if self._refusal.findings else HTTPStatus.OK
        return Response(render(self._frame(), content), status)

    def _frame(self) -> Frame:
        address = self._address
        session = self._session
        keeper = session.keeper
        present = self._library.served[address.flow]
        steps = keeper.evening.steps.get(present.game, ())
        return Frame(
            lang=address.lang,
            title=self._procedure.rules.chart.title,
            library=self._library,
            home_url=session.own_links.home(),
            translated_url=address.in_language(other_language(address.lang)).url(),
            url=address.url(),
            findings=self._refusal.findings,
            doubtful_file=self._refusal.doubtful_file,
            refused=self._refusal.form,
            to_keep=session.text_to_keep(),
            own_url=session.own_links.chart(address.flow) if session.is_an_offer else "",
            would_drop_the_oldest=session.would_drop_the_oldest,
            address=address,
            warnings=self._procedure.rules.warnings,
            way_back=WayBack.to(steps[-1], len(steps), self._library) if steps else None,
            rules_have_changed=session.is_link_outdated,
            has_newer_rules=self._flow is not present and self._record is None,
            left_out=() if address.has_a_game else keeper.arrival(present).left_out,
            games_elsewhere=[
                Link(
                    other.procedure.rules.chart.title, self._links.chart(other.name), f"game in {other.name}"
                )
                for other in keeper.games_elsewhere(address)
            ],
        )

    def _note(self, findings: Sequence[Finding]) -> None:
        known = self._refusal.findings
        new = [finding for finding in findings if finding not in known]
        self._refusal = replace(self._refusal, findings=[*known, *new])

    def _content(self) -> Content:
        # No view is shown for a state that cannot be read, or that is too large.
        if not (self._address.view == "play" and self._record):
            self._address = tidied(self._procedure, self._address)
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

    def _field(self) -> FieldContent:
        self._address = self._address.in_view("field")
        return field_content(self._flow, self._address, is_over=self._record is not None)

    def _play(self) -> Content:
        try:
            return self._run_so_far()
        except TrampelError as error:
            findings = error.findings
        self._address = replace(self._address, inside=())
        content = self._field()
        # The field's own bar shows its first problem.
        in_the_bar = [problem.content for problem in content.problems[:1]]
        others = [finding for finding in findings if finding.content not in in_the_bar]
        self._note(others or [Finding(findings[0].id, Message("page-mend-the-field"))])
        return content

    def _run_so_far(self) -> Content:
        run = self._replayed() if self._session.keeper.can_replay(self._address) else None
        recorded = self._record.verdict if self._record and self._address.view != "ask" else None
        content = play_content(self._library, self._address, run, recorded)
        if self._address.view == "ask":
            return content
        return replace(
            content, log=log_of(self._session.keeper.evening.log, self._address.lang, self._links.log())
        )

    def _replayed(self) -> Run:
        run = start_run(self._procedure, self._address)
        try:
            give_answers(run, self._address)
        except TrampelError as error:
            self._note(error.findings)
            self._address = self._address.with_answers_in_view(run.answers)
        return run

    def _odds(self) -> Content:
        if not self._session.keeper.can_replay(self._address):
            self._address = self._address.in_view("play")
            return self._play()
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
