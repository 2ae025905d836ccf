"""Migrates a session of format 1, which release 1.1 stored in browsers and wrote into links."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ..json_values import parse_json
from ..registry import FlowRegistry
from .serialization import unreadable_session, url_state_from
from .session import Session, UndoEntry, Workspace


def session_of_format_1(text: str, registry: FlowRegistry, club_settings: object = None) -> Session:
    """Reads a text that has a URL state for each game. Raises `InputError` for any other text.

    `club_settings` are those that each flow had when the session was stored. By default they are today's.
    """
    games = parse_json(text)
    if not isinstance(games, dict) or not all(isinstance(data, dict) for data in games.values()):
        raise unreadable_session()
    if not isinstance(club_settings, dict):
        club_settings = {name: flow.first_settings for name, flow in registry.served.items()}
    session = Session()
    for game, data in games.items():
        entry = None
        match data.get("undo"):
            case ["game" | "chart" as discarded, dict(before)]:
                entry = UndoEntry(
                    _workspace_of(before, club_settings), "game" if discarded == "game" else "chart"
                )
        session = session.with_workspace(game, _workspace_of(data, club_settings), entry)
    return session


def _workspace_of(data: Mapping[str, object], club_settings: Mapping[str, Mapping[str, object]]) -> Workspace:
    url_state = url_state_from(str(data.get("flow")), data)
    club = club_settings.get(url_state.flow, {})
    saved = replace(url_state, owner="", players=())
    return Workspace(
        flow=url_state.flow,
        state=url_state.state,
        choices={
            name: value for name, value in url_state.settings.items() if (name, value) not in club.items()
        },
        owner=url_state.owner,
        players=url_state.players,
        charts={url_state.flow: saved if saved.has_a_game else replace(saved, state={}, settings={})},
    )
