"""What a button sends, and what an input is named: each as a class, and as JSON in the page."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, TypeAlias, assert_never

from trampel.engine.api import (
    ChangeCount,
    EntryPlace,
    FieldPlace,
    PlainValue,
    PointReference,
    SetValue,
    StateData,
    ValuePlace,
)

from ..json_values import json_text, parse_json
from ..state.url_parser import UnreadableFormError


@dataclass(frozen=True)
class SettingPlace:
    name: str


@dataclass(frozen=True)
class PlayerPlace:
    name: str


InputPlace: TypeAlias = ValuePlace | FieldPlace | SettingPlace | PlayerPlace


@dataclass(frozen=True)
class RenamePlayer:
    place: PlayerPlace
    #: None removes the player.
    value: PlainValue


@dataclass(frozen=True)
class SetSetting:
    place: SettingPlace
    #: None is an empty input.
    value: PlainValue


class PlainCommand(Enum):
    """The commands that take no arguments."""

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
    """Puts a file's field and settings in place of the present ones."""

    tag = "field"
    state: StateData
    settings: StateData
    #: The values that only other charts of the game declare.
    spare: StateData


@dataclass(frozen=True)
class ChooseOwner:
    tag = "owner"
    name: str


@dataclass(frozen=True)
class AddForOwner:
    """A record for the player who is chosen when this is carried out."""

    tag = "add"
    record_list: str
    kind: str | None


@dataclass(frozen=True)
class ChooseWholeEntry:
    #: None goes back to changing one record at a time.
    entry: EntryPlace | None


@dataclass(frozen=True)
class StartFrom:
    tag = "example"
    #: None for the blank state.
    example: str | None


@dataclass(frozen=True)
class OpenView:
    tag = "view"
    view: Literal["play", "odds"]


@dataclass(frozen=True)
class GiveAnswer:
    tag = "answer"
    #: None lets chance answer.
    word: str | None


@dataclass(frozen=True)
class GiveDie:
    tag = "die"
    face: str


@dataclass(frozen=True)
class GoOn:
    """With the state after the ruling."""

    tag = "on"
    flow: str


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
    """It holds the text that the input came with, by which a form tells what has been changed."""
    return json_text([_place_as_data(place), shown])


def place_key(place: InputPlace) -> str:
    """The same on every screen that has this place."""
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
    data = parse_json(text)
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
