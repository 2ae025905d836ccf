"""What the address of a page holds. Saved links depend on its parameters; docs/web.md lists them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias
from urllib.parse import quote, urlencode

from trampel.engine.api import Lines, StateData

from .json_values import json_text

View = Literal["field", "play", "ask", "odds", "settings"]
Route = Literal["flow", "edit", "load", "save"]
#: What a step has put aside that players may want back.
Discarded = Literal["game", "chart", "field", "field-and-settings", "settings", "carrier", "ruling", "edits"]
#: By the name of each game, where its players left off.
Evening: TypeAlias = Mapping[str, "Address"]


class Visit(NamedTuple):
    """A sub-flow that an interview has been followed into."""

    chart: str
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Undo:
    discarded: Discarded
    before: Address

    @property
    def holds_a_game(self) -> bool:
        """That is worth more than an edit, so the way back to it stays until another game begins."""
        return self.discarded in ("game", "chart")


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
    #: For whom the next record is added, and all who have been named, with or without records.
    owner: str = ""
    players: tuple[str, ...] = ()
    #: What this chart has no use for: other games, and values of its own game that only other charts know.
    evening: Evening = field(default_factory=dict)
    undo: Undo | None = None

    # These are only for the view that is open.
    lines: Lines = field(default_factory=dict)
    #: The entry whose records are all changed at once.
    whole_entry: str = ""
    #: The dice that have been tapped for a roll that is not complete.
    dice: tuple[str, ...] = ()
    #: The chosen way to go on after a ruling.
    way: str = ""
    inside: tuple[Visit, ...] = ()

    @property
    def answers_in_view(self) -> tuple[str, ...]:
        if self.view != "ask":
            return self.answers
        return self.inside[-1].answers if self.inside else self.asked

    def with_answers_in_view(self, answers: list[str]) -> Address:
        fresh = replace(self, dice=(), way="", undo=None)
        if self.view != "ask":
            return replace(fresh, answers=tuple(answers))
        if self.inside:
            return replace(fresh, inside=(*self.inside[:-1], Visit(self.inside[-1].chart, tuple(answers))))
        return replace(fresh, asked=tuple(answers))

    def in_view(self, view: View) -> Address:
        if view == self.view:
            return self
        return replace(self, view=view, lines={}, whole_entry="", dice=())

    def in_language(self, lang: str) -> Address:
        return replace(self, lang=lang)

    def in_place_of(self, before: Address, discarded: Discarded) -> Address:
        """With a way back to `before`."""
        return replace(self, undo=Undo(discarded, before))

    def undone(self) -> Address:
        assert self.undo
        earlier = replace(self.undo.before, lang=self.lang, evening=self.evening, undo=None)
        # The way back to a game outlasts edits, which must not be lost by taking it.
        return earlier.in_place_of(self, "edits") if self.undo.holds_a_game else earlier

    def as_data(self) -> dict[str, object]:
        """Without what an address inside another has no need for."""
        data = {
            "view": self.view,
            "state": self.state,
            "settings": self.settings,
            "answers": ",".join(self.answers),
            "asked": ",".join(self.asked),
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
        data = self.as_data()
        if self.evening:
            data["evening"] = _evening_as_data(self.evening)
        if self.undo:
            data["undo"] = _undo_as_data(self.undo)
        data["lang"] = self.lang
        return {name: value if isinstance(value, str) else json_text(value) for name, value in data.items()}

    def url(self, route: Route = "flow") -> str:
        return _url(f"/{route}/{quote(self.flow)}", self.parameters)


def index_url(lang: str, evening: Evening | None) -> str:
    """With no evening at all, the browser may bring back the one that it has kept."""
    return _url("/", _between_charts(lang, evening))


def arrival_url(flow: str, lang: str, evening: Evening) -> str:
    return _url(f"/flow/{quote(flow)}", _between_charts(lang, evening or None))


def _between_charts(lang: str, evening: Evening | None) -> dict[str, str]:
    if evening is None:
        return {"lang": lang}
    return {"evening": json_text(_evening_as_data(evening)), "lang": lang}


def _evening_as_data(evening: Evening) -> dict[str, object]:
    data = {game: _inner(address) for game, address in evening.items()}
    for game, address in evening.items():
        if address.undo and address.undo.holds_a_game:
            data[game]["undo"] = _undo_as_data(address.undo)
    return dict(data)


def _undo_as_data(undo: Undo) -> list[object]:
    return [undo.discarded, _inner(undo.before)]


def _inner(address: Address) -> dict[str, object]:
    return {"flow": address.flow, **address.as_data()}


def _url(path: str, parameters: Mapping[str, str]) -> str:
    return f"{path}?{urlencode(parameters, safe=',:', errors='replace')}"
