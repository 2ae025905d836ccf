"""Saves a state as a file and loads it again. A comment in the file keeps the settings."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from trampel.engine.api import (
    NOTE_PREFIX,
    Finding,
    InputError,
    Procedure,
    StateData,
    decode,
    read_data,
    saved_settings_in,
)

from ...formatting import state_text
from ...i18n import Message, translate
from ..http_messages import UPLOAD_KILOBYTES, Upload
from ..json_values import digest, json_text, parse_json
from ..registry import FlowRegistry
from ..state.restoring import with_state
from ..state.url_state import UrlState
from ..state.workspaces import names_of_other_charts
from .commands import ReplaceState


@dataclass(frozen=True)
class UploadedState:
    """Holds the command that loads an uploaded file, and what speaks against carrying it out."""

    command: ReplaceState
    #: The objections are the rules that the file breaks, each with its line.
    objections: list[Finding]


def file_text(url_state: UrlState) -> str:
    note: dict[str, object] = {"saved": _digest_of(url_state.state)}
    lines = []
    if url_state.settings:
        note["settings"] = url_state.settings
        lines.append(f"# {translate(Message('page-saved-with-settings'), url_state.lang)}")
    # As ASCII, no text in a setting can end the comment.
    lines.append(NOTE_PREFIX + json.dumps(note))
    return state_text(url_state.state) + "\n".join(lines) + "\n"


def load(registry: FlowRegistry, url_state: UrlState, upload: Upload) -> UploadedState:
    """Reads an uploaded state file. Raises `InputError` for a file that cannot be shown at all."""
    flow = registry.flow_for(url_state)
    procedure = flow.procedure
    if upload.content is None or len(upload.content) > UPLOAD_KILOBYTES * 1024:
        raise TooLargeError
    if not upload.name:
        raise InputError(Finding("not-found", Message("page-no-file")))
    # Only the last part of the name, which is shown in messages and never opened.
    name = re.split(r"[/\\]", upload.name)[-1]
    state = read_data(upload.content, name)
    settings = settings_saved_with(state, procedure, url_state)
    # What only another chart of the game declares stays in the workspace for that chart.
    foreign = names_of_other_charts(flow, registry).state
    spare = {key: state.pop(key) for key in list(state) if key in foreign} if isinstance(state, dict) else {}
    loaded = with_state(procedure, replace(url_state, settings=settings), state)
    # A state may be saved half set up, and must come back as it was.
    is_as_saved = _note_in(upload.content, name).get("saved") == _digest_of(loaded.state)
    objections = [] if is_as_saved or spare else _objections(procedure, state, loaded)
    return UploadedState(
        ReplaceState(loaded.state, dict(loaded.settings), json.loads(json_text(spare))), objections
    )


def settings_saved_with(state: object, procedure: Procedure, url_state: UrlState) -> Mapping[str, object]:
    """Returns the settings that the page saved with a state, or the present ones for any other file."""
    return procedure.saved_settings(state) if saved_settings_in(state) else url_state.settings


class TooLargeError(InputError):
    """Says that an upload exceeds the page's limit."""

    def __init__(self) -> None:
        super().__init__(Finding("limit", Message("page-file-too-large", limit=UPLOAD_KILOBYTES)))


def _digest_of(state: StateData) -> str:
    return digest(json_text(state))


def _note_in(content: bytes, name: str) -> StateData:
    for line in decode(content, name).lines:
        note = parse_json(line.removeprefix(NOTE_PREFIX)) if line.startswith(NOTE_PREFIX) else None
        if isinstance(note, dict):
            return note
    return {}


def _objections(procedure: Procedure, state: object, url_state: UrlState) -> list[Finding]:
    try:
        procedure.builder.begin(state, procedure.constants(url_state.settings), url_state.lang)
    except InputError as error:
        return list(error.findings)
    return []
