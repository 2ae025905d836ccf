"""Parses the parameters of a URL into a `UrlState`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar, get_args

from trampel.engine.api import Finding, InputError, StateData
from trampel.engine.api.editing import EntryLayout, ListLayouts

from ...i18n import Message
from ..json_values import parse_json
from .url_state import SubFlowCall, UrlState, ViewName

LONGEST_NAME = 40
MOST_PLAYERS = 30
_MOST_ANSWERS = 1000
_MOST_LINES = 300
_VIEWS: tuple[ViewName, ...] = get_args(ViewName)

Container = TypeVar("Container", StateData, list[object])


class UrlParser:
    """Reads as much of a URL as it can, and collects a finding for each parameter that it cannot read."""

    def __init__(self, parameters: Mapping[str, object], lang: str) -> None:
        """Makes a parser. A parameter that holds JSON may be text, or be parsed already."""
        self._parameters = parameters
        self._lang = lang
        self.findings: list[Finding] = []

    @property
    def is_plain(self) -> bool:
        """Tells whether the URL names no state, settings or game of its own."""
        return self._parameters.keys().isdisjoint({"state", "settings", "answers", "asked", "rules"})

    def read(self, flow: str) -> UrlState:
        return UrlState(
            flow=flow,
            lang=self._lang,
            view=self._view(),
            state=self._json("state", dict),
            settings=self._json("settings", dict),
            answers=self._answers(self._text("answers")),
            asked=self._answers(self._text("asked")),
            game_id=self._text("game")[:LONGEST_NAME],
            fingerprint=self._text("rules")[:LONGEST_NAME],
            request_keys=self._answers(self._text("for")),
            owner=self._text("owner")[:LONGEST_NAME],
            players=tuple(str(name)[:LONGEST_NAME] for name in self._json("players", list)[:MOST_PLAYERS]),
            lines=self._lines(),
            whole_entry=self._text("all"),
            dice=tuple(map(str, self._json("dice", list))),
            way=self._text("way"),
            inside=self._sub_flow_calls(),
        )

    def _text(self, name: str) -> str:
        return str(self._parameters.get(name, ""))

    def _json(self, name: str, kind: type[Container]) -> Container:
        """Returns the parameter's list or mapping, or an empty one if it is missing or something else."""
        given = self._parameters.get(name) or kind()
        value = parse_json(given) if isinstance(given, str) else given
        if isinstance(value, kind):
            return value
        self.findings.append(unreadable_parameter(name))
        return kind()

    def _view(self) -> ViewName:
        text = self._text("view") or "field"
        for view in _VIEWS:
            if view == text:
                return view
        self.findings.append(unreadable_parameter("view"))
        return "field"

    def _answers(self, text: str) -> tuple[str, ...]:
        if not text:
            return ()
        answers = tuple(text.split(","))
        if len(answers) > _MOST_ANSWERS:
            self.findings.append(too_many_entries(_MOST_ANSWERS))
            return ()
        return answers

    def _sub_flow_calls(self) -> tuple[SubFlowCall, ...]:
        calls = []
        for data in self._json("inside", list):
            match data:
                case [str(chart), str(answers)]:
                    calls.append(SubFlowCall(chart, self._answers(answers)))
        return tuple(calls)

    def _lines(self) -> ListLayouts:
        """Returns the lines that can be read. They only arrange the screen, so the others are no error."""
        lines = {}
        for name, written in self._json("lines", dict).items():
            if isinstance(written, list):
                lines[name] = [line for data in written[:_MOST_LINES] if (line := _line_from(data))]
        return lines


def _line_from(data: object) -> EntryLayout | None:
    match data:
        case [int(key), int(size), None] if size > 0:
            return EntryLayout(key, size)
        case [int(key), 0, dict(last)]:
            return EntryLayout(key, 0, last)
    return None


class UnreadableFormError(InputError):
    """Says that a form's data fits no control of the page. Only a hand-made URL leads to this."""

    def __init__(self) -> None:
        super().__init__(unreadable_parameter("do"))


def unreadable_parameter(name: str) -> Finding:
    return Finding("bad-link", Message("page-bad-parameter", name=name))


def too_many_entries(limit: int) -> Finding:
    return Finding("limit", Message("page-too-many-entries", limit=limit))
