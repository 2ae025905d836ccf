"""What the address of a page holds. Saved links depend on its parameters; docs/web.md lists them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal
from urllib.parse import quote, urlencode

from trampel.engine.api import Finding, InputError, StateData, limits

from ..catalogue import Message

View = Literal["field", "play", "ask", "odds", "settings"]
Route = Literal["flow", "edit", "load", "save"]

VIEWS: tuple[View, ...] = ("field", "play", "ask", "odds", "settings")
LONGEST_NAME = 40
_MOST_ANSWERS = 1000


@dataclass(frozen=True)
class Address:
    flow: str
    lang: str
    view: View = "field"
    state: StateData = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)
    #: The answers of the view `play`, and those of the view `ask`.
    answers: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    #: Of the rules that the address was made under.
    fingerprint: str = ""
    #: For whom the next record is added.
    owner: str = ""

    @property
    def answers_in_view(self) -> tuple[str, ...]:
        if self.view == "ask":
            return self.asked
        return self.answers

    def with_answers_in_view(self, answers: list[str]) -> Address:
        if self.view == "ask":
            return replace(self, asked=tuple(answers))
        return replace(self, answers=tuple(answers))

    def in_view(self, view: View) -> Address:
        return replace(self, view=view)

    def in_language(self, lang: str) -> Address:
        return replace(self, lang=lang)

    @property
    def parameters(self) -> dict[str, str]:
        written = {
            "view": self.view,
            "state": _mapping_text(self.state),
            "settings": _mapping_text(self.settings),
            "answers": ",".join(self.answers),
            "asked": ",".join(self.asked),
            "owner": self.owner,
            "rules": self.fingerprint,
            "lang": self.lang,
        }
        return {name: text for name, text in written.items() if text}

    def url(self, route: Route = "flow") -> str:
        query = urlencode(self.parameters, safe=",:", errors="replace")
        return f"/{route}/{quote(self.flow)}?{query}"


class AddressReader:
    """Reads as much of an address as it can. `findings` then names the rest."""

    def __init__(self, parameters: Mapping[str, str]) -> None:
        self._parameters = parameters
        self.findings: list[Finding] = []

    def read(self, flow: str, lang: str) -> Address:
        return Address(
            flow=flow,
            lang=lang,
            view=self._view(),
            state=self._mapping("state"),
            settings=self._mapping("settings"),
            answers=self._answers("answers"),
            asked=self._answers("asked"),
            fingerprint=self._parameters.get("rules", "")[:LONGEST_NAME],
            owner=self._parameters.get("owner", "")[:LONGEST_NAME],
        )

    def _view(self) -> View:
        text = self._parameters.get("view") or "field"
        for view in VIEWS:
            if view == text:
                return view
        self.findings.append(unreadable_parameter("view"))
        return "field"

    def _mapping(self, name: str) -> StateData:
        value = parse_json(self._parameters.get(name) or "{}")
        if isinstance(value, dict):
            return value
        self.findings.append(unreadable_parameter(name))
        return {}

    def _answers(self, name: str) -> tuple[str, ...]:
        text = self._parameters.get(name)
        if not text:
            return ()
        answers = tuple(text.split(","))
        if len(answers) > _MOST_ANSWERS:
            self.findings.append(too_many_entries(_MOST_ANSWERS))
            return ()
        return answers


class UnreadableFormError(InputError):
    """What a form sent fits no button or input of the page. Only a hand-made address leads to this."""

    def __init__(self) -> None:
        super().__init__(unreadable_parameter("do"))


def unreadable_parameter(name: str) -> Finding:
    return Finding("bad-link", Message("page-bad-parameter", name=name))


def too_many_entries(limit: int) -> Finding:
    return Finding("limit", Message("page-too-many-entries", limit=limit))


def parse_json(text: str) -> object:
    """None if the text is no JSON, or none that could be written into an address again."""
    try:
        value: object = json.loads(text)
        if _depth(value) > limits.NESTING:
            return None
        # JSON can spell half a surrogate pair, which UTF-8 cannot.
        json_text(value).encode()
    except (ValueError, RecursionError):
        return None
    return value


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return 1 + max(map(_depth, value), default=0)
    return 1


def _mapping_text(mapping: Mapping[str, object]) -> str:
    if not mapping:
        return ""
    return json_text(mapping)
