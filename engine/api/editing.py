"""The facade of the forms in which players enter and change a state."""

from ..editing.edits import (
    AddRecord,
    ChangeCount,
    Edit,
    EntryPlace,
    FieldPlace,
    NoSuchPlaceError,
    PointReference,
    SetValue,
    ValuePlace,
    edited,
)
from ..editing.entries import EntryLayout, FormEntry, ListLayouts
from ..editing.partial_state import PartialState
from ..editing.players import checked_player_name, with_player_renamed, without_player
from ..editing.starting_values import blank_state, players_on_offer
from ..editing.typed_values import as_typed, put_typed

__all__ = [
    "AddRecord",
    "ChangeCount",
    "Edit",
    "EntryLayout",
    "EntryPlace",
    "FieldPlace",
    "FormEntry",
    "ListLayouts",
    "NoSuchPlaceError",
    "PartialState",
    "PointReference",
    "SetValue",
    "ValuePlace",
    "as_typed",
    "blank_state",
    "checked_player_name",
    "edited",
    "players_on_offer",
    "put_typed",
    "with_player_renamed",
    "without_player",
]
