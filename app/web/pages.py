"""What each view of a flow shows."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from typing import Any

from flask import render_template
from markupsafe import Markup

from trampel.engine.api import (
    Budget,
    Finding,
    OddsQuestion,
    Presenter,
    Procedure,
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

from ..catalogue import translate
from ..wording import odds_tables, picks_line, say, tell
from .edits import blank_state, draft_of, replay
from .forms import FieldForm, control
from .link import Link
from .shelf import Card

_ODDS_POSITIONS, _ODDS_SECONDS = 20_000, 10
_MOST_STEPS = 2_000
#: Odds share the interpreter with all other requests, so only a few may run at once.
_odds_turns = threading.BoundedSemaphore(2)


class Page:
    """`findings` are faults of the request. The page shows them above as much as can still be shown."""

    def __init__(
        self, card: Card, procedure: Procedure, link: Link, findings: Sequence[Finding] = ()
    ) -> None:
        self.card, self.procedure, self.findings = card, procedure, list(findings)
        self.is_stale = link.rules not in ("", card.fingerprint)
        self.link, self.status = link.but(rules=card.fingerprint), 400

    def respond(self) -> tuple[str, int]:
        try:
            draft_of(self.procedure, self.link)
            template, context = getattr(self, f"_{self.link.view}")()
        except TrampelError as error:
            self._note(error)
            template, context = "unreadable", {"blank": blank_state(self.procedure, self.link.lang)}
        title = self.procedure.rules.chart.title(self.link.lang)
        common = {
            "card": self.card,
            "link": self.link,
            "title": title,
            "findings": [finding.in_language(self.link.lang) for finding in self.findings],
            "stale": self.is_stale,
        }
        return render_template(f"{template}.html", **common | context), self.status if self.findings else 200

    def _note(self, error: TrampelError) -> None:
        self.findings += [finding for finding in error.findings if finding not in self.findings]

    @property
    def _show(self) -> Presenter:
        return self.procedure.presenter(self.link.settings, self.link.lang)

    def _chart(self, trace: Trace | None = None) -> Markup:
        return Markup(draw(diagram_of(self._show, trace=trace), "svg").data.decode())

    def _setting_rows(self, *, only_prominent: bool) -> list[dict[str, Any]]:
        show, changed = self._show, self.procedure.tidy_settings(self.link.settings)
        return [
            {
                "name": name,
                "control": control(
                    setting.declaration, show.constants[setting.declaration], ["settings", name], show
                ),
                "status": setting.ruling.status,
                "reason": translate(setting.ruling.reason, show.lang),
                "changed": name in changed,
            }
            for name, setting in self.procedure.rules.settings.items()
            if setting.prominent or not only_prominent
        ]

    def _field(self) -> tuple[str, dict[str, Any]]:
        draft = draft_of(self.procedure, self.link)
        self.link = self.link.but(view="field", state=draft.state)
        return "field", {
            "form": FieldForm(draft, self.link.owner),
            "summary": draft.summary(),
            "problems": draft.problems(),
            "settings": self._setting_rows(only_prominent=True),
            "chart": self._chart(),
        }

    def _settings(self) -> tuple[str, dict[str, Any]]:
        return "settings", {"settings": self._setting_rows(only_prominent=False)}

    def _play(self) -> tuple[str, dict[str, Any]]:
        key = "asked" if self.link.view == "ask" else "answers"
        try:
            run = replay(self.procedure, self.link.but(**{key: ()}))
        except TrampelError as error:
            self._note(error)
            return self._field()
        try:
            for answer in getattr(self.link, key):
                run.answer(answer)
        except TrampelError as error:
            self._note(error)
        self.link, trace = self.link.but(**{key: tuple(run.answers)}), trace_of(run)
        request, ruling = run.request and run.request.as_dict(), report_of(run)
        return "play", {
            "request": request,
            "player": request and request["player"] and presenter_of(run).player(request["player"]),
            "ruling": ruling,
            "steps": ruling.steps[-_MOST_STEPS:],
            "recent": _since_last_answer(ruling.steps) if run.answers else [],
            "undo": run.answers and self.link.but(**{key: tuple(run.answers[:-1])}),
            "again": self.link.but(**{key: ()}),
            "settings": self._setting_rows(only_prominent=True) if key == "answers" else [],
            "chart": self._chart(trace),
        }

    _ask = _play

    def _odds(self) -> tuple[str, dict[str, Any]]:
        link, lang = self.link, self.link.lang
        if not _odds_turns.acquire(blocking=False):
            self.findings, self.status = [Finding("busy", tell("busy", lang))], 429
        else:
            try:
                budget = Budget(_ODDS_POSITIONS, time.monotonic() + _ODDS_SECONDS)
                question = OddsQuestion(state=link.state, settings=link.settings, answers=link.answers)
                found = odds(self.procedure, question, lang, budget)
                return "odds", {
                    "tables": odds_tables(found, say("outcome", lang), lang),
                    "picks": picks_line(found, lang),
                    "assumptions": assumption_lines(found.assumptions, lang),
                }
            except TrampelError as error:
                by_hand = TrampelError(Finding(error.id, tell("no_odds_by_hand", lang)))
                self._note(by_hand if error.id == "needs-a-person" else error)
            finally:
                _odds_turns.release()
        self.link = link.but(view="play")
        return self._play()


def _since_last_answer(steps: list[TraceStep]) -> list[TraceStep]:
    """What the last roll or pick brought about, so that nobody has to scroll for it; else the last box."""
    given = [n for n, step in enumerate(steps) if step.kind in ("roll", "pick")]
    return [step for step in steps[given[-1] :] if step.kind != "action"][:4] if given else steps[-1:]
