"""A finished game as a record, in words that no later change of the rules can alter."""

from __future__ import annotations

from dataclasses import dataclass, replace

from trampel.engine.api import (
    NextState,
    Procedure,
    Run,
    next_states,
    report_of,
)

from ..address import Address
from ..assumptions import Assumptions
from ..json_values import digest, json_text
from ..restoring import partial_state_at

_MOST_STEPS = 80


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The end of a run, in one language."""

    lang: str
    title: str
    #: The field that the game began with, and its last steps.
    field: list[str]
    steps: list[str]
    outcome: str
    #: Whether the run has ended where the rules do not say what happens.
    is_a_gap: bool
    exceptions: list[str]
    losses: list[str]
    afterwards: list[str]
    assumptions: Assumptions
    #: The states that the next game can begin with.
    ways: list[NextState]


def verdict_of(procedure: Procedure, address: Address, run: Run) -> Verdict:
    report = report_of(run)
    is_played = address.view != "ask"
    has_a_field = is_played and bool(procedure.rules.state)
    return Verdict(
        lang=address.lang,
        title=report.title,
        field=partial_state_at(procedure, address).summary() if has_a_field else [],
        steps=[step.line(address.lang) for step in report.steps[-_MOST_STEPS:]],
        outcome=report.verdict or "",
        is_a_gap=procedure.rules.outcome(run.outcome or "").gap,
        exceptions=report.exceptions,
        losses=report.losses,
        afterwards=report.afterwards,
        assumptions=Assumptions.of(report.assumptions, address.lang),
        ways=next_states(run) if has_a_field else [],
    )


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    """One entry of the evening's log."""

    game_id: str
    answers: tuple[str, ...]
    #: A digest of the rules, field and settings that the game was played with.
    basis: str
    verdict: Verdict
    #: Whether the players have since taken back the game's last answer.
    is_withdrawn: bool = False
    #: The chart that was played and the fingerprint of its rules. Older records have neither.
    flow: str = ""
    fingerprint: str = ""

    @property
    def key(self) -> tuple[str, tuple[str, ...]]:
        return self.game_id, self.answers

    def is_of(self, address: Address) -> bool:
        return self.key == (address.game_id, address.answers)

    def in_short(self) -> GameRecord:
        return replace(self, verdict=replace(self.verdict, steps=[], assumptions=Assumptions("", [])))


def basis_of(address: Address, fingerprint: str) -> str:
    return digest(json_text([fingerprint, address.state, sorted(address.settings.items())]))


def chosen_way(verdict: Verdict, address: Address) -> NextState | None:
    """Returns the only way on, or the one that the players have chosen. None is ever chosen for them."""
    if len(verdict.ways) == 1:
        return verdict.ways[0]
    return next((way for way in verdict.ways if way.id == address.way), None)
