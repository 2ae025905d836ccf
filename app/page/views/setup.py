"""Builds the views in which players set up a state and the settings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from trampel.engine.api import Finding, Procedure, fold
from trampel.engine.messages import Text

from ..forms.controls import SettingRow, setting_rows
from ..forms.state_form import StateForm, state_form
from ..registry import ServedFlow
from ..state.restoring import blank_state_of, partial_state_at
from ..state.url_state import UrlState
from .base import ViewModel
from .chart_panel import chart_of
from .example_titles import example_title

GameStatus = Literal["going on", "over"]


@dataclass(frozen=True, kw_only=True)
class SetupView(ViewModel):
    """Shows the form for the state, with its summary, its problems and the examples."""

    template = "setup.html"
    form: StateForm
    #: These players can be renamed or removed.
    players: list[str]
    summary: list[str]
    problems: list[Finding]
    settings: list[SettingRow]
    #: This maps the name of each example's file to its title.
    examples: dict[str, Text]
    example_errors: Sequence[Finding]
    #: This is the status of the game that began with this state, if it has had an answer.
    game: GameStatus | None


@dataclass(frozen=True, kw_only=True)
class SettingsView(ViewModel):
    """Shows every setting of a flow."""

    template = "settings.html"
    settings: list[SettingRow]


@dataclass(frozen=True, kw_only=True)
class UnreadableView(ViewModel):
    """Offers ways out of a URL whose state or settings do not fit the rules."""

    template = "unreadable.html"
    with_default_settings: UrlState
    with_blank_state: UrlState


def setup_view(flow: ServedFlow, url_state: UrlState, *, is_over: bool) -> SetupView:
    procedure = flow.procedure
    partial = partial_state_at(procedure, url_state)
    return SetupView(
        form=state_form(partial, url_state),
        players=list({fold(name): name for name in (*url_state.players, *partial.players)}.values()),
        summary=partial.summary(),
        problems=partial.problems(),
        settings=prominent_settings(procedure, url_state),
        examples={name: example_title(name, state) for name, state in flow.examples.items()},
        example_errors=flow.example_errors,
        game="over" if is_over else "going on" if url_state.answers else None,
        chart=chart_of(procedure, url_state),
    )


def prominent_settings(procedure: Procedure, url_state: UrlState) -> list[SettingRow]:
    return [row for row in setting_rows(procedure, url_state) if row.is_prominent]


def unreadable_view(procedure: Procedure, url_state: UrlState) -> UnreadableView:
    blank = replace(
        url_state.without_game(), view="field", state=blank_state_of(procedure, url_state.lang), lines={}
    )
    return UnreadableView(with_default_settings=replace(url_state, settings={}), with_blank_state=blank)
