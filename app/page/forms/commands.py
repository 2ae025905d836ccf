"""Defines the commands that buttons send and the places that inputs stand for, and their JSON in the page.

This is the command pattern. `submission.py` carries the commands out. A command with a `tag` is written as
that tag and then its attributes.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, TypeAlias, assert_never

from trampel.engine.api import PlainValue, StateData
from trampel.engine.api.editing import (
    ChangeCount,
    EntryPlace,
    FieldPlace,
    PointReference,
    SetValue,
    ValuePlace,
)

from ..json_values import json_text, parse_json
from ..state.url_parser import UnreadableFormError


@dataclass(frozen=True)
class SettingPlace:
    """Names the setting that an input changes."""

    name: str


@dataclass(frozen=True)
class PlayerPlace:
    """Names the player whose name an input changes."""

    name: str


InputPlace: TypeAlias = ValuePlace | FieldPlace | SettingPlace | PlayerPlace


@dataclass(frozen=True)
class RenamePlayer:
    """Gives a player another name, or removes the player if the value is None."""

    place: PlayerPlace
    value: PlainValue


@dataclass(frozen=True)
class SetSetting:
    """Changes a setting. The value of an empty input is None."""

    place: SettingPlace
    value: PlainValue


class PlainCommand(Enum):
    """Lists the commands that take no arguments."""

    #: This command only sends the form's inputs.
    APPLY_INPUTS = "apply"
    RESET_SETTINGS = "reset"
    GIVE_TYPED_ANSWER = "answer"
    #: This command takes back the last die or answer.
    UNDO = "undo"
    START_AGAIN = "again"
    #: This command pops the undo stack.
    GO_BACK = "back"
    #: This command makes what a link has offered the device's own session.
    KEEP_OFFER = "keep"
    #: This command replays a game's answers under the present rules.
    TAKE_NEW_RULES = "new rules"


@dataclass(frozen=True)
class ReplaceState:
    """Puts a file's state and settings in place of the present ones."""

    tag = "field"
    state: StateData
    settings: StateData
    #: The spare values are those that only other charts of the game declare.
    spare: StateData


@dataclass(frozen=True)
class ChooseOwner:
    """Chooses the player for whom the next records are added."""

    tag = "owner"
    name: str


@dataclass(frozen=True)
class AddForOwner:
    """Adds a record for the player who is chosen at the time when this is carried out."""

    tag = "add"
    record_list: str
    kind: str | None


@dataclass(frozen=True)
class ChooseWholeEntry:
    """Makes the controls change all records of an entry, or one at a time again if that is None."""

    entry: EntryPlace | None


@dataclass(frozen=True)
class StartFrom:
    """Replaces the state with an example, or with the blank state if that is None."""

    tag = "example"
    example: str | None


@dataclass(frozen=True)
class OpenView:
    """Opens another view, after the form's inputs have been applied."""

    tag = "view"
    view: Literal["play", "odds"]


@dataclass(frozen=True)
class GiveAnswer:
    """Answers the run's request, or lets chance answer if the word is None."""

    tag = "answer"
    word: str | None


@dataclass(frozen=True)
class GiveDie:
    """Adds one die to the roll that is being tapped in."""

    tag = "die"
    face: str


@dataclass(frozen=True)
class GoOn:
    """Begins the next game in this flow, with the state after the verdict."""

    tag = "on"
    flow: str


@dataclass(frozen=True)
class Confirmed:
    """Carries out commands although they end an open game, as the players have agreed to that."""

    commands: tuple[Command, ...]


#: The first three are edits of the engine. `AddForOwner` stands in for its `AddRecord`.
Command: TypeAlias = (
    SetValue
    | ChangeCount
    | PointReference
    | SetSetting
    | RenamePlayer
    | AddForOwner
    | ChooseWholeEntry
    | GiveDie
    | GoOn
    | PlainCommand
    | ReplaceState
    | ChooseOwner
    | StartFrom
    | OpenView
    | GiveAnswer
    | Confirmed
)


def assignment(place: InputPlace, value: PlainValue) -> SetValue | SetSetting | RenamePlayer:
    if isinstance(place, PlayerPlace):
        return RenamePlayer(place, value)
    if isinstance(place, SettingPlace):
        return SetSetting(place, value)
    return SetValue(place, value)


def command_text(command: Command) -> str:
    return json_text(_command_as_data(command))


def input_name(place: InputPlace, shown: str) -> str:
    """Returns an input's name. It holds the text that was shown, so that a change can be detected."""
    return json_text([_place_as_data(place), shown])


def place_key(place: InputPlace) -> str:
    """Returns a key that is the same on every screen which has this place."""
    if isinstance(place, FieldPlace):
        place = replace(place, of_all=False)
    return json_text(_place_as_data(place))


def entry_key(entry: EntryPlace) -> str:
    return f"{entry.record_list}/{entry.key}"


def _command_as_data(command: Command) -> list[object]:
    match command:
        case SetValue() | SetSetting() | RenamePlayer():
            return ["set", _place_as_data(command.place), command.value]
        case ChangeCount():
            return ["count", command.entry.record_list, command.entry.key, command.step]
        case PointReference(place=place, target=target):
            return ["point", _place_as_data(place), target.record_list, target.key, command.to_second]
        case ChooseWholeEntry():
            return ["all", command.entry.record_list, command.entry.key] if command.entry else ["all"]
        case PlainCommand():
            return [command.value]
        case Confirmed():
            return ["confirmed", *map(_command_as_data, command.commands)]
        case _:
            return [command.tag, *vars(command).values()]


def _place_as_data(place: InputPlace) -> list[object]:
    match place:
        case ValuePlace():
            return ["state", place.name]
        case FieldPlace():
            return ["state", place.entry.record_list, place.entry.key, place.field, place.of_all]
        case SettingPlace():
            return ["settings", place.name]
        case PlayerPlace():
            return ["player", place.name]
        case _:
            assert_never(place)


def parse_command(text: str) -> Command:
    match parse_json(text):
        case ["confirmed", *confirmed]:
            return Confirmed(tuple(map(_command_from, confirmed)))
        case data:
            return _command_from(data)


def _command_from(data: object) -> Command:
    match data:
        case ["set", place, int() | str() | None as value]:
            return assignment(_place_from(place), value)
        case ["add", str(record_list), str() | None as kind]:
            return AddForOwner(record_list, kind)
        case ["all", str(record_list), int(key)]:
            return ChooseWholeEntry(EntryPlace(record_list, key))
        case ["count", str(record_list), int(key), int(step)]:
            return ChangeCount(EntryPlace(record_list, key), step)
        case ["point", place, str(record_list), int(key), bool(to_second)]:
            return PointReference(_field_place_from(place), EntryPlace(record_list, key), to_second)
    return _flat_command_from(data)


def parse_input(name: str) -> tuple[InputPlace, str]:
    match parse_json(name):
        case [place, str(shown)]:
            return _place_from(place), shown
    raise UnreadableFormError


def _flat_command_from(data: object) -> Command:
    for plain in PlainCommand:
        if data == [plain.value]:
            return plain
    match data:
        case ["field", dict(state), dict(settings), dict(spare)]:
            return ReplaceState(state, settings, spare)
        case ["all"]:
            return ChooseWholeEntry(None)
        case ["die", str(face)]:
            return GiveDie(face)
        case ["on", str(flow)]:
            return GoOn(flow)
        case ["owner", str(name)]:
            return ChooseOwner(name)
        case ["example", str() | None as example]:
            return StartFrom(example)
        case ["view", "play" | "odds" as view]:
            return OpenView(view)
        case ["answer", str() | None as word]:
            return GiveAnswer(word)
    raise UnreadableFormError


def _place_from(data: object) -> InputPlace:
    match data:
        case ["state", str(name)]:
            return ValuePlace(name)
        case ["settings", str(name)]:
            return SettingPlace(name)
        case ["player", str(name)]:
            return PlayerPlace(name)
    return _field_place_from(data)


def _field_place_from(data: object) -> FieldPlace:
    match data:
        case ["state", str(record_list), int(key), str(field), bool(of_all)]:
            return FieldPlace(EntryPlace(record_list, key), field, of_all)
    raise UnreadableFormError
