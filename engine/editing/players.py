"""Renames or removes a player throughout a state that somebody is still putting together."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..checking.inputs.values import BadValue, read_name
from ..errors import InputError
from ..findings import Finding
from ..messages import Message
from ..model import types
from ..model.declarations import Declaration, RecordList, has_players
from ..model.types import Value
from ..running.state_data import StateData
from ..spelling import fold
from .edits import ChangeCount, Edit, EntryPlace, FieldPlace, SetValue, ValuePlace, edited
from .partial_state import PartialState
from .starting_values import players_on_offer


def checked_player_name(typed: str) -> str:
    """Returns the name with single spaces. Raises `InputError` if no state could hold it."""
    try:
        return read_name(" ".join(typed.split()), Message("a-player"))
    except BadValue as bad:
        raise InputError(Finding(bad.id, bad.cause)) from None


def with_player_renamed(start: PartialState, old: str, new: str) -> StateData:
    """Returns the state with `new` in place of `old`. If `new` is another player, the two become one.

    Raises `InputError`.
    """
    new = checked_player_name(new)
    others = {fold(name): name for name in start.players if fold(name) != fold(old)}
    new = others.get(fold(new), new)
    edits = [SetValue(use.place, _replaced(use.value, old, new)) for use in _uses_of(old, start)]
    return edited(start, edits).state


def without_player(start: PartialState, name: str) -> StateData:
    """Returns the state without the records that belong to this player, and with no mention of the name.

    Raises `InputError` if what remains cannot be read, as when a required reference loses its target.
    """
    edits: list[Edit] = []
    for place, declaration, value in _uses_of(name, start):
        is_required = isinstance(declaration.type, types.PlayerType) and not declaration.type.optional
        if is_required and isinstance(place, FieldPlace):
            edits.append(ChangeCount(place.entry, -start.size))
        elif is_required and _mentions(declaration.default, name):
            # An empty value would bring the player back as the default.
            successor = next(other for other in players_on_offer(start) if fold(other) != fold(name))
            edits.append(SetValue(place, successor))
        else:
            edits.append(SetValue(place, _replaced(value, name, None)))
    # Read afresh, the state drops the ids that only the emptied entries pointed to.
    return PartialState(start.procedure, edited(start, edits).state, start.settings, start.lang).state


class _PlacedValue(NamedTuple):
    """A value of the state or of an entry, whether it was given or is the default."""

    place: ValuePlace | FieldPlace
    declaration: Declaration
    value: Value


def _uses_of(name: str, start: PartialState) -> list[_PlacedValue]:
    return [use for use in _values(start) if has_players(use.declaration) and _mentions(use.value, name)]


def _values(start: PartialState) -> Iterator[_PlacedValue]:
    for name, declaration in start.rules.state_declarations.items():
        if not isinstance(declaration, RecordList):
            value = start.state.get(name, types.as_data(declaration.default))
            yield _PlacedValue(ValuePlace(name), declaration, value)
            continue
        for entry in start.entries(name):
            for field in declaration.fields.values():
                place = FieldPlace(EntryPlace(name, entry.key), field.name, of_all=True)
                yield _PlacedValue(place, field, entry.fields.get(field.name, types.as_data(field.default)))


def _mentions(value: Value, name: str) -> bool:
    if isinstance(value, list):
        return any(_mentions(item, name) for item in value)
    return isinstance(value, str) and fold(value) == fold(name)


def _replaced(value: Value, old: str, new: str | None) -> Value:
    """Returns a name, or a list of names, with `new` for `old`. A list that has `new` just loses `old`."""
    if not isinstance(value, list):
        return new if _mentions(value, old) else value
    others = [item for item in value if isinstance(item, list) or not _mentions(item, old)]
    kept = others if new is None or new in others else value
    return [_replaced(item, old, new) for item in kept]
