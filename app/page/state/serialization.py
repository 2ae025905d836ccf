"""Serializes a session as JSON for the browser to store, or packs it into a URL, and reads both back."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

from trampel.engine.api import Finding, InputError, NextState

from ...i18n import Message
from ..json_values import json_text, parse_json
from .records import Assumptions, GameRecord, Verdict
from .session import Discarded, Session, UndoEntry, Workspace
from .url_parser import UrlParser
from .url_state import UrlState

FORMAT = 2
MOST_BYTES = 2 * 1024 * 1024
#: A URL has little room, so it carries only the last few undo entries and records.
_CARRIED_UNDO_ENTRIES = 5
_CARRIED_RECORDS = 30
_CARRIED_IN_FULL = 2

#: This is parsed JSON. Data of another shape makes its reader raise one of `_FAULTS`.
Json = Any
_FAULTS = (AttributeError, KeyError, TypeError, ValueError, zlib.error)


def serialized(session: Session, *, has_open_game: bool = False) -> str:
    """Returns the session as JSON. A site's script reads the key `open`, to hold new rules back."""
    return json_text({"format": FORMAT, "open": has_open_game, **_session_data(session)})


def packed(session: Session) -> str:
    """Returns a shortened session as compressed JSON in Base64, or "" if there is nothing to carry."""
    if session.is_empty and not session.earlier:
        return ""
    return (
        base64.urlsafe_b64encode(zlib.compress(serialized(_shortened_for_url(session)).encode()))
        .decode()
        .rstrip("=")
    )


def _shortened_for_url(session: Session) -> Session:
    return Session(
        workspaces=session.workspaces,
        undo_stacks={
            game: undo_stacks[-_CARRIED_UNDO_ENTRIES:] for game, undo_stacks in session.undo_stacks.items()
        },
        log=session.with_log_cut(_CARRIED_RECORDS, _CARRIED_IN_FULL).log,
        earlier=tuple(map(_shortened_for_url, session.earlier[:1])),
    )


def unpacked(text: str) -> Session:
    """Reads what `packed` has written. Raises `InputError` for any other text."""
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(f"{text}=="), MOST_BYTES)
        return session_from(parse_json(data.decode()))
    except _FAULTS:
        raise unreadable_session() from None


def unreadable_session() -> InputError:
    return InputError(Finding("bad-link", Message("page-evening-is-damaged")))


def _session_data(session: Session) -> dict[str, object]:
    undo_stacks = {
        game: [[entry.discarded, _workspace_data(entry.before)] for entry in undo_stacks]
        for game, undo_stacks in session.undo_stacks.items()
    }
    return {
        "tables": {game: _workspace_data(workspace) for game, workspace in session.workspaces.items()},
        "steps": undo_stacks,
        "log": [asdict(record) for record in session.log],
        "earlier": [_session_data(earlier) for earlier in session.earlier],
    }


def _workspace_data(workspace: Workspace) -> dict[str, object]:
    return vars(workspace) | {"charts": {name: saved.as_data() for name, saved in workspace.charts.items()}}


def session_from(data: Json) -> Session:
    """Reads a session from parsed JSON. Raises `InputError` for any other data."""
    try:
        return Session(
            workspaces={game: _workspace_from(workspace) for game, workspace in data["tables"].items()},
            undo_stacks={
                game: tuple(map(_undo_entry_from, undo_stacks)) for game, undo_stacks in data["steps"].items()
            },
            log=tuple(map(_record_from, data["log"])),
            earlier=tuple(map(session_from, data["earlier"])),
        )
    except _FAULTS:
        raise unreadable_session() from None


def _undo_entry_from(data: Json) -> UndoEntry:
    discarded, before = data
    return UndoEntry(_workspace_from(before), discarded if discarded in get_args(Discarded) else None)


def _workspace_from(data: Json) -> Workspace:
    return Workspace(
        flow=str(data["flow"]),
        state={**data["state"]},
        choices={**data["choices"]},
        owner=str(data["owner"]),
        players=tuple(map(str, data["players"])),
        charts={name: url_state_from(name, saved) for name, saved in data["charts"].items()},
    )


def url_state_from(flow: str, data: Mapping[str, object]) -> UrlState:
    parser = UrlParser(data, lang="")
    url_state = parser.read(flow)
    if parser.findings:
        raise unreadable_session()
    return url_state


def _record_from(data: Json) -> GameRecord:
    return GameRecord(
        game_id=str(data["game_id"]),
        answers=tuple(_texts(data["answers"])),
        basis=str(data["basis"]),
        verdict=_verdict_from(data["verdict"]),
        is_withdrawn=bool(data["is_withdrawn"]),
        game=str(data["game"]),
        edition=str(data["edition"]),
    )


def _verdict_from(data: Json) -> Verdict:
    return Verdict(
        lang=str(data["lang"]),
        title=str(data["title"]),
        field=_texts(data["field"]),
        steps=_texts(data["steps"]),
        outcome=str(data["outcome"]),
        is_a_gap=bool(data["is_a_gap"]),
        exceptions=_texts(data["exceptions"]),
        losses=_texts(data["losses"]),
        afterwards=_texts(data["afterwards"]),
        assumptions=_assumptions_from(data["assumptions"]),
        ways=[
            NextState(str(way["id"]), str(way["label"]), {**way["state"]}, _texts(way["lines"]))
            for way in data["ways"]
        ],
    )


def _assumptions_from(data: Json) -> Assumptions:
    house_rules = tuple(_texts(data.get("house_rules", ())))
    return Assumptions(str(data["summary"]), _texts(data["lines"]), house_rules)


def _texts(data: Json) -> list[str]:
    return [str(text) for text in data]
