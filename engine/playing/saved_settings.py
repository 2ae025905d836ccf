"""Reads the comment in which the web page saves the settings that a state was made under."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import InputError
from ..findings import Finding
from ..messages import Message
from ..reading.tree import Map
from ..source import Span

#: The comment begins with this, and goes on with a JSON object.
NOTE_PREFIX = "# trampel: "


class SavedSettings(NamedTuple):
    """The settings in a state file's comment, with the place of that comment."""

    values: Mapping[str, object]
    span: Span


def saved_settings_in(state: object) -> SavedSettings | None:
    """Returns the saved settings, or None unless the state's file has such a comment. Raises `InputError`."""
    # An indented state is part of another file, such as one of examples.
    if not isinstance(state, Map) or state.span.column > 1:
        return None
    source = state.span.source
    for number, line in enumerate(source.lines, 1):
        if not line.startswith(NOTE_PREFIX + "{"):
            continue
        span = Span.at(source, number, width=len(line))
        try:
            settings = json.loads(line.removeprefix(NOTE_PREFIX)).get("settings", {})
        except (ValueError, RecursionError):
            settings = None
        if not isinstance(settings, dict):
            raise InputError(Finding.at("bad-value", span, Message("saved-note-is-damaged")))
        return SavedSettings(settings, span)
    return None
