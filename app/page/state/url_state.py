"""Defines the state that a page's URL holds. Saved links depend on its parameters (see docs/web.md)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode

from trampel.engine.api import StateData
from trampel.engine.api.editing import ListLayouts

from ..json_values import json_text

ViewName = Literal["field", "play", "ask", "odds", "settings"]
Route = Literal["flow", "edit", "load", "save"]

#: This parameter carries the session where the browser does not store it.
CARRIED = "with"


class SubFlowCall(NamedTuple):
    """Names a sub-flow that an interview has been followed into, with the answers given there."""

    chart: str
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class UrlState:
    """Describes one chart with a state, settings and the answers so far."""

    flow: str
    lang: str
    view: ViewName = "field"
    state: StateData = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)
    #: `answers` belong to the view `play`, and `asked` to the view `ask`.
    answers: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    #: The id of the game in the view `play` is empty until the game has an answer or a verdict.
    game_id: str = ""
    #: The fingerprint names the rules that the game began under, or else that the URL was made under.
    fingerprint: str = ""
    #: Each of the `answers` has a key here for the box and the player that it was given for.
    request_keys: tuple[str, ...] = ()
    #: The next record is added for `owner`. `players` are all who have been named, with or without records.
    owner: str = ""
    players: tuple[str, ...] = ()
    #: These dice have been tapped for a roll that is not yet complete.
    dice: tuple[str, ...] = ()
    #: This is the entry of `afterwards` that the players have chosen after a verdict.
    way: str = ""
    inside: tuple[SubFlowCall, ...] = ()
    #: This is the packed session, if it travels in the page's links.
    carried: str = ""

    # The rest is forgotten when another view is opened.
    lines: ListLayouts = field(default_factory=dict)
    #: This is the key of the entry whose records are all changed at once.
    whole_entry: str = ""

    @property
    def has_a_game(self) -> bool:
        return bool(self.game_id or self.answers)

    @property
    def answers_in_view(self) -> tuple[str, ...]:
        if self.view != "ask":
            return self.answers
        return self.inside[-1].answers if self.inside else self.asked

    def with_answers_in_view(self, answers: list[str]) -> UrlState:
        if self.view != "ask":
            return replace(self, answers=tuple(answers), dice=(), way="") if answers else self.without_game()
        if self.inside:
            return replace(
                self, inside=(*self.inside[:-1], SubFlowCall(self.inside[-1].chart, tuple(answers)))
            )
        return replace(self, asked=tuple(answers))

    def without_game(self) -> UrlState:
        return replace(self, answers=(), request_keys=(), game_id="", dice=(), way="")

    def in_view(self, view: ViewName) -> UrlState:
        if view == self.view:
            return self
        return replace(self, view=view, lines={}, whole_entry="")

    def as_data(self) -> dict[str, object]:
        """Returns the parameters that are set, without the flow, the language and the session."""
        data = {
            "view": self.view,
            "state": self.state,
            "settings": self.settings,
            "answers": ",".join(self.answers),
            "asked": ",".join(self.asked),
            "game": self.game_id,
            "for": ",".join(self.request_keys),
            "owner": self.owner,
            "players": self.players,
            "lines": self.lines,
            "all": self.whole_entry,
            "dice": self.dice,
            "way": self.way,
            "inside": [[chart, ",".join(answers)] for chart, answers in self.inside],
            "rules": self.fingerprint,
        }
        return {name: value for name, value in data.items() if value}

    @property
    def parameters(self) -> dict[str, str]:
        texts = {
            name: text if isinstance(text, str) else json_text(text) for name, text in self.as_data().items()
        }
        return texts | _shared(self.lang, self.carried)

    def url(self, route: Route = "flow") -> str:
        return _url(f"/{route}/{quote(self.flow)}", self.parameters)


@dataclass(frozen=True)
class PlainLinks:
    """Makes the URLs that hold no state of their own, and so open with the session."""

    lang: str
    carried: str = ""

    def to(self, path: str, **parameters: str) -> str:
        return _url(path, parameters | _shared(self.lang, self.carried))

    def chart(self, flow: str) -> str:
        return self.to(f"/flow/{quote(flow)}")

    def game_in(self, flow: str) -> str:
        return self.to(f"/flow/{quote(flow)}", view="play")


def _shared(lang: str, carried: str) -> dict[str, str]:
    return {CARRIED: carried, "lang": lang} if carried else {"lang": lang}


def _url(path: str, parameters: Mapping[str, str]) -> str:
    return f"{path}?{urlencode(parameters, safe=',:', errors='replace')}"
