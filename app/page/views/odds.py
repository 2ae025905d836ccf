"""Builds the view of the odds from the position that a game is in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from trampel.engine.api import (
    Budget,
    Finding,
    LimitError,
    Procedure,
    Run,
    TrampelError,
    presenter_of,
    report_of,
    types,
)
from trampel.engine.api.odds import Odds, OddsQuestion, odds
from trampel.engine.messages import Joined, Translatable

from ...formatting import picks_line
from ...i18n import Message
from ...odds_output.tables import OddsTable, odds_tables
from ..state.records import Assumptions
from ..state.restoring import run_at
from ..state.url_state import UrlState
from .base import ViewModel

_POSITIONS = 20_000
_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class OddsView(ViewModel):
    """Shows the odds as tables."""

    template = "odds.html"
    #: The premises say from which position the odds are counted, and for whom.
    premises: list[Translatable]
    tables: list[OddsTable]
    picks: str
    assumptions: Assumptions


def odds_view(procedure: Procedure, url_state: UrlState, watch: Callable[[], object] | None) -> OddsView:
    lang = url_state.lang
    found = _odds(procedure, url_state, watch)
    return OddsView(
        premises=_premises(procedure, run_at(procedure, url_state), lang),
        tables=odds_tables(found, lang),
        picks=picks_line(found, lang),
        assumptions=Assumptions.of(found.assumptions, lang),
    )


def _odds(procedure: Procedure, url_state: UrlState, watch: Callable[[], object] | None) -> Odds:
    question = OddsQuestion(state=url_state.state, settings=url_state.settings, answers=url_state.answers)
    budget = Budget(_POSITIONS, _SECONDS, (lambda _done, _total: watch()) if watch else None)
    return odds(procedure, question, url_state.lang, budget)


def why_no_odds(error: TrampelError) -> Sequence[Finding]:
    """Returns the error's findings in players' words, where the engine's advise on the rule file."""
    if isinstance(error, LimitError):
        return [Finding("limit", Message("page-odds-take-too-long"))]
    if error.id != "needs-a-person":
        return error.findings
    cause = error.findings[0].content
    if isinstance(cause, Message) and cause.id == "needs-a-person-by-setting":
        return [Finding(error.id, Message("page-odds-need-another-setting"))]
    return [Finding(error.id, Message("page-odds-need-a-person"))]


def _premises(procedure: Procedure, run: Run, lang: str) -> list[Translatable]:
    presenter = presenter_of(run)
    lines: list[Translatable] = []
    if run.request and run.answers:
        lines.append(Message("page-odds-from-here", count=len(run.answers), request=run.request.text))
    elif run.request:
        lines.append(Message("page-odds-from-the-start"))
    if not run.answers:
        lines += presenter.starting_state()
    if run.losses:
        lines.append(Message("page-odds-earlier-losses", losses=Joined(tuple(report_of(run).losses), "; ")))
    for name, declaration in procedure.rules.state_declarations.items():
        player = run.state.get(name)
        if isinstance(declaration.type, types.PlayerType) and isinstance(player, str):
            lines.append(f"{declaration.label(lang)}: {presenter.player(player)}")
    return list(dict.fromkeys(lines))
