"""Chooses which view of a flow to show, and puts it into a whole page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from http import HTTPStatus
from typing import TypeAlias, assert_never

from trampel.engine.api import Finding, Run, TrampelError

from ...i18n import Message
from ..forms.controls import setting_rows
from ..http_messages import HttpResponse
from ..registry import ServedFlow
from ..state.resolver import SessionResolver
from ..state.restoring import give_answers, start_run, tidied
from ..state.url_state import UrlState
from ..templating import render
from .base import Hyperlink, PageContext, Refusal, UndoButton, ViewModel, other_language
from .log import log_of
from .odds import odds_view, why_no_odds
from .play import play_view
from .setup import SettingsView, SetupView, setup_view, unreadable_view

#: This context is entered for as long as odds are worked out. It gives False if too many others are at work.
OddsTurn: TypeAlias = Callable[[], AbstractContextManager[bool]]


def at_once() -> AbstractContextManager[bool]:
    return nullcontext(True)


class FlowPage:
    """Makes the page of one flow. If a view cannot be shown, odds fall back to play, and play to setup."""

    def __init__(
        self,
        resolver: SessionResolver,
        url_state: UrlState,
        odds_turn: OddsTurn,
        watch: Callable[[], object] | None,
        refusal: Refusal,
    ) -> None:
        self._resolver = resolver
        self._watch = watch
        self._registry = resolver.editor.registry
        self._flow = self._registry.flow_for(url_state)
        self._procedure = self._flow.procedure
        self._odds_turn = odds_turn
        self._refusal = refusal
        #: The page shows these findings in other words.
        self._reworded: Sequence[Finding] = ()
        self._record = resolver.editor.session.record_of(url_state)
        self._links = resolver.links
        fingerprint = url_state.fingerprint if url_state.game_id else self._flow.fingerprint
        #: The URL state follows what is really shown, since the page's links are made from it.
        self._url_state = replace(url_state, fingerprint=fingerprint, carried=self._links.carried)

    def respond(self) -> HttpResponse:
        self._add_findings(self._resolver.findings)
        try:
            content = self._view()
        except TrampelError as error:
            self._add_findings(error.findings)
            content = unreadable_view(self._procedure, self._url_state)
        status = self._refusal.status if self._refusal else HTTPStatus.OK
        in_rules = [finding for finding in self._reworded or self._refusal.findings if finding.file]
        return HttpResponse(render(self._page_context(), content), status, findings_in_rules=in_rules)

    def _page_context(self) -> PageContext:
        url_state = self._url_state
        resolver = self._resolver
        editor = resolver.editor
        present = self._registry.served[url_state.flow]
        return PageContext(
            lang=url_state.lang,
            title=self._procedure.rules.chart.title,
            registry=self._registry,
            home_url=resolver.own_links.to("/"),
            translated_url=replace(url_state, lang=other_language(url_state.lang)).url(),
            url=url_state.url(),
            refusal=self._refusal,
            to_keep=resolver.text_to_keep(),
            own_url=resolver.own_url(present) if resolver.is_an_offer else "",
            would_drop_the_oldest=resolver.would_drop_the_oldest,
            url_state=url_state,
            warnings=self._procedure.rules.warnings,
            undo_button=UndoButton.of(editor.session, present, self._registry),
            rules_have_changed=resolver.is_link_outdated,
            has_newer_rules=self._flow is not present and self._record is None,
            dropped=() if url_state.has_a_game else editor.opened(present).dropped,
            games_elsewhere=[self._link_to_game_in(other) for other in editor.games_elsewhere(url_state)],
        )

    def _link_to_game_in(self, flow: ServedFlow) -> Hyperlink:
        title = flow.procedure.rules.chart.title
        return Hyperlink(title, self._links.game_in(flow.name), f"game in {flow.name}")

    def _add_findings(self, findings: Sequence[Finding]) -> None:
        known = self._refusal.findings
        new = [finding for finding in findings if finding not in known]
        self._refusal = replace(self._refusal, findings=[*known, *new])

    def _view(self) -> ViewModel:
        # No view is shown for a state that cannot be read, or that is too large.
        if not (self._url_state.view == "play" and self._record):
            self._url_state = tidied(self._procedure, self._url_state)
        view = self._url_state.view
        match view:
            case "field":
                return self._setup()
            case "play" | "ask":
                return self._play()
            case "odds":
                return self._odds()
            case "settings":
                return SettingsView(settings=setting_rows(self._procedure, self._url_state))
            case _:
                assert_never(view)

    def _setup(self) -> SetupView:
        self._url_state = self._url_state.in_view("field")
        return setup_view(self._flow, self._url_state, is_over=self._record is not None)

    def _play(self) -> ViewModel:
        try:
            return self._run_so_far()
        except TrampelError as error:
            findings = error.findings
        self._url_state = replace(self._url_state, inside=())
        content = self._setup()
        # The form's own bar shows the first problem of the state.
        in_the_bar = [problem.content for problem in content.problems[:1]]
        so_far = [finding for finding in self._refusal.findings if finding.content not in in_the_bar]
        self._refusal = replace(self._refusal, findings=so_far)
        others = [finding for finding in findings if finding.content not in in_the_bar]
        self._add_findings(others or [Finding(findings[0].id, Message("page-mend-the-field"))])
        return content

    def _run_so_far(self) -> ViewModel:
        run = self._replayed() if self._resolver.editor.can_replay(self._url_state) else None
        recorded = self._record.verdict if self._record and self._url_state.view != "ask" else None
        content = play_view(self._registry, self._url_state, run, recorded)
        # An offer knows only its own game, which is not the log of any evening.
        if self._url_state.view == "ask" or self._resolver.is_an_offer:
            return content
        return replace(
            content,
            log=log_of(self._resolver.editor.session.log, self._url_state.lang, self._links.to("/log")),
        )

    def _replayed(self) -> Run:
        run = start_run(self._procedure, self._url_state)
        try:
            give_answers(run, self._url_state)
        except TrampelError as error:
            if error.id == "bad-answer":
                self._add_findings([Finding(error.id, Message("page-answers-fit-up-to-here"))])
            self._add_findings(error.findings)
            self._url_state = self._url_state.with_answers_in_view(run.answers)
        return run

    def _odds(self) -> ViewModel:
        if not self._resolver.editor.can_replay(self._url_state):
            self._url_state = self._url_state.in_view("play")
            return self._play()
        with self._odds_turn() as has_turn:
            if not has_turn:
                busy = Finding("busy", Message("page-odds-busy"))
                self._refusal = Refusal([busy], status=HTTPStatus.TOO_MANY_REQUESTS)
            else:
                try:
                    return odds_view(self._procedure, self._url_state, self._watch)
                except TrampelError as error:
                    self._reworded = error.findings
                    self._add_findings(why_no_odds(error))
        self._url_state = self._url_state.in_view("play")
        return self._play()
