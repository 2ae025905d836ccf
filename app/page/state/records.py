"""Keeps a finished game as a record, in words that no later change of the rules can alter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trampel.engine.api import (
    Assumption,
    NextState,
    Procedure,
    Run,
    apart_from_house_rules,
    assumption_lines,
    assumption_summary,
    next_states,
    report_of,
)

from ..json_values import digest, json_text
from .restoring import partial_state_at
from .url_state import UrlState

_MOST_STEPS = 80


@dataclass(frozen=True)
class Assumptions:
    """Says in words what a verdict or odds rest on that is not printed."""

    summary: str
    lines: list[str]
    house_rules: Sequence[str] = ()

    @classmethod
    def of(cls, assumptions: Sequence[Assumption], lang: str) -> Assumptions:
        house_rules, others = apart_from_house_rules(assumptions)
        notes = tuple(assumption_lines(house_rules, lang))
        return cls(assumption_summary(others, lang), assumption_lines(others, lang), notes)


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Tells the end of a run in one language. The names of its attributes are keys of the stored format."""

    lang: str
    title: str
    #: `field` sums up the state that the game began with, and `steps` are the game's last steps.
    field: list[str]
    steps: list[str]
    outcome: str
    #: A gap is an end where the rules do not say what happens.
    is_a_gap: bool
    exceptions: list[str]
    losses: list[str]
    afterwards: list[str]
    assumptions: Assumptions
    #: These are the states that the next game can begin with.
    ways: list[NextState]


def verdict_of(procedure: Procedure, url_state: UrlState, run: Run) -> Verdict:
    report = report_of(run)
    is_played = url_state.view != "ask"
    has_a_state = is_played and bool(procedure.rules.state)
    return Verdict(
        lang=url_state.lang,
        title=report.title,
        field=partial_state_at(procedure, url_state).summary() if has_a_state else [],
        steps=[step.line(url_state.lang) for step in report.steps[-_MOST_STEPS:]],
        outcome=report.verdict or "",
        is_a_gap=procedure.rules.outcome(run.outcome or "").gap,
        exceptions=report.exceptions,
        losses=report.losses,
        afterwards=report.afterwards,
        assumptions=Assumptions.of(report.assumptions, url_state.lang),
        ways=next_states(run) if has_a_state else [],
    )


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    """Holds one finished game in the log. The names of its attributes are keys of the stored format."""

    game_id: str
    answers: tuple[str, ...]
    #: The basis is a digest of the rules, state and settings that the game was played with.
    basis: str
    verdict: Verdict
    #: A game is withdrawn once the players have taken back its last answer.
    is_withdrawn: bool = False
    #: These name the game that the chart belongs to, and the edition of its rules.
    game: str
    edition: str

    @property
    def key(self) -> tuple[str, tuple[str, ...]]:
        return self.game_id, self.answers

    def is_of(self, url_state: UrlState) -> bool:
        return self.key == (url_state.game_id, url_state.answers)

    def in_short(self) -> GameRecord:
        return replace(self, verdict=replace(self.verdict, steps=[], assumptions=Assumptions("", [])))


def basis_of(url_state: UrlState, fingerprint: str) -> str:
    return digest(json_text([fingerprint, url_state.state, sorted(url_state.settings.items())]))


def chosen_next_state(verdict: Verdict, url_state: UrlState) -> NextState | None:
    """Returns the only next state, or the one that the players have chosen, or else None."""
    if len(verdict.ways) == 1:
        return verdict.ways[0]
    return next((way for way in verdict.ways if way.id == url_state.way), None)
