"""The odds from the position that a game is in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from trampel.engine.api import (
    Budget,
    Finding,
    InputError,
    LimitError,
    Odds,
    OddsQuestion,
    Procedure,
    Run,
    TrampelError,
    odds,
    presenter_of,
    report_of,
    types,
)
from trampel.engine.messages import Joined, Translatable

from ..formatting import picks_line
from ..i18n import Message
from ..odds_output.tables import Table, odds_tables
from .address import Address
from .assumptions import Assumptions
from .contexts import Content
from .restoring import run_at

_POSITIONS = 20_000
_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class OddsContent(Content):
    template = "odds.html"
    #: From where they are counted, and for whom.
    standpoint: list[Translatable]
    tables: list[Table]
    picks: str
    assumptions: Assumptions


def odds_content(procedure: Procedure, address: Address, watch: Callable[[], object] | None) -> OddsContent:
    lang = address.lang
    found = _odds(procedure, address, watch)
    return OddsContent(
        standpoint=_standpoint(procedure, run_at(procedure, address), lang),
        tables=odds_tables(found, lang),
        picks=picks_line(found, lang),
        assumptions=Assumptions.of(found.assumptions, lang),
    )


def _odds(procedure: Procedure, address: Address, watch: Callable[[], object] | None) -> Odds:
    question = OddsQuestion(state=address.state, settings=address.settings, answers=address.answers)
    budget = Budget(_POSITIONS, _SECONDS, (lambda _done, _total: watch()) if watch else None)
    try:
        return odds(procedure, question, address.lang, budget)
    except TrampelError as error:
        # The engine's messages point into the rule file, which is of no use to a player.
        if isinstance(error, LimitError):
            raise LimitError(Finding("limit", Message("page-odds-take-too-long"))) from None
        if error.id != "needs-a-person":
            raise
        raise InputError(Finding("needs-a-person", Message("page-odds-need-a-person"))) from None


def _standpoint(procedure: Procedure, run: Run, lang: str) -> list[Translatable]:
    presenter = presenter_of(run)
    lines: list[Translatable] = []
    if run.request and run.answers:
        lines.append(Message("page-odds-from-here", count=len(run.answers), request=run.request.text))
    elif run.request:
        lines.append(Message("page-odds-from-the-start"))
    if run.losses:
        lines.append(Message("page-odds-earlier-losses", losses=Joined(tuple(report_of(run).losses), "; ")))
    for name, declaration in procedure.rules.state_declarations.items():
        player = run.state.get(name)
        if isinstance(declaration.type, types.PlayerType) and isinstance(player, str):
            lines.append(f"{declaration.label(lang)}: {presenter.player(player)}")
    return lines
