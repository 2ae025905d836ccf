"""Carries a game's field, players and settings from one chart to the next."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import TypeVar

from .address import Address, Evening, View
from .library import Library, ServedFlow
from .restoring import blank_state_of

Value = TypeVar("Value")


def after_leaving(flow: ServedFlow, address: Address) -> Evening:
    spare = address.evening.get(flow.game, Address(flow.name, address.lang))
    left = replace(
        address,
        state=spare.state | address.state,
        settings={**spare.settings, **address.settings},
        lines={},
        whole_entry="",
    )
    return {**address.evening, flow.game: left}


def on_arrival(flow: ServedFlow, evening: Evening, lang: str, library: Library) -> Address:
    rules = flow.procedure.rules
    first = Address(
        flow=flow.name,
        lang=lang,
        view=_first_view(flow),
        state=blank_state_of(flow.procedure, lang),
        settings=flow.first_settings,
        fingerprint=flow.fingerprint,
        evening=evening,
    )
    left = evening.get(flow.game)
    if left is None:
        return first
    state, spare_state = _known_and_spare(left.state, rules.state)
    settings, spare_settings = _known_and_spare(left.settings, rules.settings)
    others = {game: address for game, address in evening.items() if game != flow.game}
    if spare_state or spare_settings:
        others[flow.game] = Address(left.flow, lang, state=spare_state, settings=spare_settings)
    game = _game_put_aside(left)
    if game and game.flow == flow.name != left.flow and (game.state, game.settings) == (state, settings):
        # A look at another chart has not ended the game.
        return replace(game, players=left.players, evening=others)
    carried = replace(left, state=state, settings=settings, evening=others)
    if left.flow == flow.name:
        return replace(carried, view="play") if left.view == "odds" else carried
    last_flow = library.served.get(left.flow)
    arrival = _from_another_chart(first, carried, last_flow)
    if last_flow and left.answers:
        return arrival.in_place_of(on_arrival(last_flow, evening, lang, library).in_view("play"), "chart")
    return arrival


def _game_put_aside(left: Address) -> Address | None:
    """The one that undoing would bring back."""
    return left.undo.before if left.undo and left.undo.holds_a_game else None


def _from_another_chart(first: Address, carried: Address, last_flow: ServedFlow | None) -> Address:
    """A chart's `first` address, with what is `carried` over from the last one."""
    last_settings = last_flow.procedure.rules.settings if last_flow else {}
    _, unseen_settings = _known_and_spare(first.settings, last_settings)
    return replace(
        first,
        state=first.state | carried.state,
        settings={**unseen_settings, **carried.settings},
        owner=carried.owner,
        players=carried.players,
        evening=carried.evening,
        undo=carried.undo if _game_put_aside(carried) else None,
    )


def _first_view(flow: ServedFlow) -> View:
    if flow.is_sub_flow:
        return "ask"
    return "field" if flow.procedure.rules.state else "play"


def _known_and_spare(
    values: Mapping[str, Value], names: Container[str]
) -> tuple[dict[str, Value], dict[str, Value]]:
    known = {name: value for name, value in values.items() if name in names}
    spare = {name: value for name, value in values.items() if name not in names}
    return known, spare
