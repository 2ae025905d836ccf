"""What an address holds. Saved links depend on these names; docs/web.md lists them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote, urlencode

from trampel.engine.api import Finding, InputError, LimitError, limits

from ..wording import tell

VIEWS = ("field", "play", "ask", "odds", "settings")
MOST_ANSWERS = 1000


@dataclass(frozen=True)
class Link:
    flow: str
    lang: str
    view: str = "field"
    state: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    #: The answers of the game, and those of the mode that just asks.
    answers: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    #: The fingerprint of the rules that the link was made under.
    rules: str = ""
    #: For whom the next record is added.
    owner: str = ""

    def but(self, **changes: Any) -> Link:
        return replace(self, **changes)

    @property
    def parameters(self) -> dict[str, str]:
        written = {
            "view": self.view,
            **{key: _json(getattr(self, key)) for key in ("state", "settings")},
            **{key: ",".join(getattr(self, key)) for key in ("answers", "asked")},
            **{key: getattr(self, key) for key in ("owner", "rules", "lang")},
        }
        return {key: value for key, value in written.items() if value}

    def at(self, route: str) -> str:
        return f"/{route}/{quote(self.flow)}?{urlencode(self.parameters, safe=',:', errors='replace')}"

    def __str__(self) -> str:
        return self.at("flow")


def read_link(flow: str, given: Mapping[str, str], lang: str) -> tuple[Link, list[Finding]]:
    """As much of an address as can be read, and what cannot."""
    link, findings = (
        Link(flow, lang, rules=given.get("rules", "")[:40], owner=given.get("owner", "")[:40]),
        list[Finding](),
    )
    for key in [key for key in ("view", "state", "settings", "answers", "asked") if given.get(key)]:
        try:
            link = link.but(**{key: _read(key, given[key], lang)})
        except (InputError, LimitError) as error:
            findings += error.findings
    return link, findings


def _read(key: str, text: str, lang: str) -> Any:
    if key in ("answers", "asked"):
        if text.count(",") >= MOST_ANSWERS:
            raise LimitError(Finding("limit", tell("too_big", lang, limit=MOST_ANSWERS)))
        return tuple(text.split(","))
    if key == "view" and text in VIEWS:
        return text
    try:
        value = json.loads(text) if key != "view" else None
        if isinstance(value, dict) and _depth(value) <= limits.NESTING:
            _json(value).encode()  # refuses half a surrogate pair
            return value
    except (ValueError, RecursionError):
        value = None
    raise InputError(Finding("bad-link", tell("bad_link", lang, name=key)))


def _depth(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, inside), default=0)


def _json(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")) if value else ""
