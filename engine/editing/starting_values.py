"""Chooses the values that a blank state and a new record begin with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from ..errors import InputError
from ..findings import Finding
from ..messages import Message
from ..model import types
from ..model.declarations import Declaration, RecordList
from ..running.state_data import PlainValue, StateData
from ..spelling import fold
from .partial_state import PartialState

#: These names are offered where neither the rules nor the state name two players.
_STAND_IN_PLAYERS = ("a", "b")


def blank_state(start: PartialState) -> StateData:
    """Returns a state with no records, and with the first player on offer wherever one is needed."""
    state: StateData = {}
    for declaration in start.declarations:
        if not declaration.needs_value:
            continue
        if isinstance(declaration.type, types.PlayerType):
            state[declaration.name] = players_on_offer(start)[0]
        elif isinstance(declaration.type, types.ListType) and not declaration.min:
            state[declaration.name] = []
    return state


def players_on_offer(start: PartialState, newcomers: Iterable[str] = ()) -> list[str]:
    """Returns at least two players: those that the rules suggest, the newcomers, and those in the state."""
    by_spelling: dict[str, str] = {}
    for name in (*_suggested_players(start), *newcomers):
        by_spelling.setdefault(fold(name), name)
    by_spelling.update({fold(name): name for name in start.players})
    for stand_in in _STAND_IN_PLAYERS:
        if len(by_spelling) < len(_STAND_IN_PLAYERS):
            by_spelling.setdefault(stand_in, stand_in)
    return list(by_spelling.values())


def _suggested_players(start: PartialState) -> list[str]:
    names: list[str] = []
    for declaration in start.declarations:
        names += declaration.suggest
        if isinstance(declaration, RecordList):
            for field in declaration.fields.values():
                names += field.suggest
    return names


def starting_value(field: Declaration, start: PartialState) -> PlainValue | list[PlainValue]:
    match field.type:
        case types.IntType():
            return _starting_number(field)
        case types.BoolType():
            return False
        case types.DiceType():
            return "1d6"
        case types.ListType():
            return []
        case types.PlayerType():
            return players_on_offer(start)[0]
        case types.EnumType():
            return next(iter(field.type.enum.members))
        case types.RecordType():
            return _first_id(field.type.record_list, start)
        case types.TextType() | types.NoneType() | types.UnknownType():
            return f"{field.label(start.lang)} {start.size + 1}"
        case _:
            assert_never(field.type)


def _starting_number(field: Declaration) -> int:
    if field.min is not None:
        return field.min
    return min(field.max or 0, 0)


def _first_id(record_list: str, start: PartialState) -> str:
    for entry in start.entries(record_list):
        if entry.first_record is not None:
            return start.id(entry.first_record)
    label = start.rules.record_lists[record_list].label
    raise InputError(Finding("missing-value", Message("edit-needs-a-target", list=label)))
