"""Converts between a game's workspace and the URL state of one of its charts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from trampel.engine.api import Procedure, fold, types

from ..registry import FlowRegistry, ServedFlow
from .reconciliation import reconciled_settings, reconciled_state
from .restoring import blank_state_of, partial_state_at
from .session import Session, Workspace
from .url_state import UrlState, ViewName

Item = TypeVar("Item")


class OpenedChart(NamedTuple):
    """Describes a chart as it opens in a workspace."""

    url_state: UrlState
    #: These are the workspace's values that the present rules have no place for.
    dropped: list[str]


def open_chart_in(
    flow: ServedFlow, workspace: Workspace | None, registry: FlowRegistry, lang: str
) -> OpenedChart:
    """Opens a chart where it was left, or else with as much of the workspace as its rules accept."""
    workspace = workspace or Workspace(flow.name)
    procedure = flow.procedure
    saved = _saved_url_state(flow, workspace, registry)
    url_state = replace(
        saved or UrlState(flow.name, lang, _first_view(flow)),
        flow=flow.name,
        lang=lang,
        owner=workspace.owner,
        players=workspace.players,
    )
    if url_state.game_id and registry.edition_for(url_state):
        return OpenedChart(url_state, [])
    others = names_of_other_charts(flow, registry)
    state = reconciled_state(procedure, _without(workspace.state, others.state), lang)
    choices = reconciled_settings(procedure, _without(workspace.choices, others.settings))
    url_state = replace(
        url_state,
        state=state.values if saved else blank_state_of(procedure, lang) | state.values,
        settings=procedure.tidy_settings(flow.first_settings, choices.values),
        fingerprint=url_state.fingerprint if url_state.has_a_game else flow.fingerprint,
    )
    tidy_state = partial_state_at(procedure, url_state).state
    return OpenedChart(replace(url_state, state=tidy_state), state.dropped + choices.dropped)


def _saved_url_state(flow: ServedFlow, workspace: Workspace, registry: FlowRegistry) -> UrlState | None:
    """Returns where the chart was left, or None if it has not been used.

    A game whose chart has been renamed belongs to any chart, so that its verdict still leads on.
    """
    orphans = [
        saved for name, saved in workspace.charts.items() if name not in registry.flows and saved.has_a_game
    ]
    return workspace.charts.get(flow.name) or next(iter(orphans), None)


def _first_view(flow: ServedFlow) -> ViewName:
    if flow.is_sub_flow:
        return "ask"
    return "field" if flow.procedure.rules.state else "play"


class DeclaredNames(NamedTuple):
    """Holds the names of some values of the state, and of some settings."""

    state: set[str]
    settings: set[str]


def names_of_other_charts(flow: ServedFlow, registry: FlowRegistry) -> DeclaredNames:
    """Returns the names that only the other charts of a flow's game declare."""
    own = flow.procedure.rules
    others = [other.procedure.rules for other in registry.served.values() if other.game == flow.game]
    return DeclaredNames(
        {name for rules in others for name in rules.state if fold(name) not in own.state_by_spelling},
        {name for rules in others for name in rules.settings if name not in own.settings},
    )


def _without(values: Mapping[str, object], names: set[str]) -> dict[str, object]:
    return {name: value for name, value in values.items() if name not in names}


def workspace_after(workspace: Workspace, old: UrlState, new: UrlState, registry: FlowRegistry) -> Workspace:
    """Returns the workspace once one of its charts has gone from the old URL state to the new."""
    flow = registry.flow_for(old)
    charts = {name: saved for name, saved in workspace.charts.items() if name in registry.flows}
    state = workspace.state
    if new.state != old.state or (new.flow not in workspace.charts and not old.has_a_game):
        of_others = names_of_other_charts(flow, registry).state
        state = {name: value for name, value in state.items() if name in of_others} | new.state
    if new.state != old.state:
        charts = without_games(charts)
    kept = new if new.has_a_game else replace(new, state={}, settings={})
    return Workspace(
        flow=workspace.flow,
        state=state,
        choices=_choices_after(workspace.choices, flow, registry.served[new.flow], old, new),
        owner=new.owner,
        players=new.players,
        charts={**charts, new.flow: replace(kept, lang="", owner="", players=(), carried="")},
    )


def without_games(charts: Mapping[str, UrlState]) -> dict[str, UrlState]:
    return {
        name: replace(saved.without_game(), view="field", state={}, settings={})
        if saved.has_a_game
        else saved
        for name, saved in charts.items()
    }


def _choices_after(
    choices: Mapping[str, object], flow: ServedFlow, present: ServedFlow, old: UrlState, new: UrlState
) -> dict[str, object]:
    """Returns the players' choices after a change. A setting at the club's value is no choice."""
    before = _all_settings(flow.procedure, old.settings)
    after = _all_settings(flow.procedure, new.settings)
    club = _all_settings(present.procedure, present.first_settings)
    changed = {name for name in after if after[name] != before[name]}
    chosen = {name: after[name] for name in sorted(changed) if name in club and after[name] != club[name]}
    return _without(choices, changed) | chosen


def _all_settings(procedure: Procedure, given: Mapping[str, object]) -> dict[str, object]:
    values = procedure.constants(given)
    return {
        name: types.as_data(values[setting.declaration]) for name, setting in procedure.rules.settings.items()
    }


def with_renamed_games(session: Session, registry: FlowRegistry) -> Session:
    """Moves each workspace whose game has been renamed to the game that matches it best."""
    games = {flow.game for flow in registry.served.values()}
    for game, workspace in session.workspaces.items():
        if game in games or workspace.flow in registry.flows.keys() - registry.served.keys():
            continue
        free = [flow for flow in registry.served.values() if flow.game not in session.workspaces]
        successor = max(free, key=lambda flow: _match_score(flow, workspace), default=None)
        if successor and any(_match_score(successor, workspace)):
            session = replace(
                session,
                workspaces=_with_key_renamed(session.workspaces, game, successor.game),
                undo_stacks=_with_key_renamed(session.undo_stacks, game, successor.game),
            )
    return session


def _with_key_renamed(mapping: Mapping[str, Item], old: str, new: str) -> dict[str, Item]:
    return {new if key == old else key: item for key, item in mapping.items()}


def _match_score(flow: ServedFlow, workspace: Workspace) -> tuple[bool, int]:
    rules = flow.procedure.rules
    known = sum(fold(name) in rules.state_by_spelling for name in workspace.state)
    return flow.name in workspace.charts, known + len(workspace.choices.keys() & rules.settings.keys())
