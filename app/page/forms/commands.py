"""What a button sends, and what an input is named: each as a class, and as JSON in the page."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, assert_never, get_args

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


#: The commands that need nothing but their name.
Plain = Literal["apply", "reset", "undo", "again", "back", "keep", "new rules"]
_PLAIN: tuple[Plain, ...] = get_args(Plain)


@dataclass(frozen=True)
class PlainCommand:
    name: Plain


#: Does nothing but send the form.
APPLY_INPUTS = PlainCommand("apply")
RESET_SETTINGS = PlainCommand("reset")
#: Takes back the last die or answer.
UNDO = PlainCommand("undo")
START_AGAIN = PlainCommand("again")
#: Returns to the evening as it was before its last change.
GO_BACK = PlainCommand("back")
#: Makes what a link has offered this device's own evening.
KEEP_OFFER = PlainCommand("keep")
#: Plays a game's answers again under the present rules.
TAKE_NEW_RULES = PlainCommand("new rules")


@dataclass(frozen=True)
class ReplaceState:
    """Puts a file's field and settings in place of the present ones."""

    state: StateData
    settings: StateData
    #: The values that only other charts of the game declare.
    spare: StateData


@dataclass(frozen=True)
class ChooseOwner:
    name: str


@dataclass(frozen=True)
class AddForOwner:
    """A record for the player who is chosen when this is carried out."""

    record_list: str
    kind: str | None


@dataclass(frozen=True)
class ChooseWholeEntry:
    #: None goes back to changing one record at a time.
    entry: EntryPlace | None


@dataclass(frozen=True)
class StartFrom:
    #: None for the blank state.
    example: str | None


@dataclass(frozen=True)
class OpenView:
    view: Literal["play", "odds"]


@dataclass(frozen=True)
class GiveAnswer:
    #: None lets chance answer.
    word: str | None


@dataclass(frozen=True)
class GiveTypedAnswer:
    pass


@dataclass(frozen=True)
class GiveDie:
    face: str


@dataclass(frozen=True)
class GoOn:
    """With the state after the ruling."""

    flow: str


#: The engine's edits, but for the one that `Add` stands for.
EntryEdit: TypeAlias = SetValue | ChangeCount | PointReference
PageCommand: TypeAlias = (
    SetSetting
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
    | GiveTypedAnswer
)
Command: TypeAlias = EntryEdit | PageCommand


def assignment(place: InputPlace, value: PlainValue) -> SetValue | SetSetting | RenamePlayer:
    if isinstance(place, PlayerPlace):
        return RenamePlayer(place, value)
    if isinstance(place, SettingPlace):
        return SetSetting(place, value)
    return SetValue(place, value)


def command_text(command: Command) -> str:
    if isinstance(command, EntryEdit):
        return json_text(_edit_as_data(command))
    return json_text(_page_command_as_data(command))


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


def _edit_as_data(edit: EntryEdit) -> list[object]:
    match edit:
        case SetValue():
            return ["set", _place_as_data(edit.place), edit.value]
        case ChangeCount():
            return ["count", edit.entry.record_list, edit.entry.key, edit.step]
        case PointReference():
            return [
                "point",
                _place_as_data(edit.place),
                edit.target.record_list,
                edit.target.key,
                edit.to_second,
            ]
        case _:
            assert_never(edit)


def _page_command_as_data(command: PageCommand) -> list[object]:
    match command:
        case SetSetting() | RenamePlayer():
            return ["set", _place_as_data(command.place), command.value]
        case PlainCommand():
            return [command.name]
        case ReplaceState():
            return ["field", command.state, command.settings, command.spare]
        case ChooseOwner():
            return ["owner", command.name]
        case AddForOwner():
            return ["add", command.record_list, command.kind]
        case ChooseWholeEntry():
            return ["all", command.entry.record_list, command.entry.key] if command.entry else ["all"]
        case GiveDie():
            return ["die", command.face]
        case GoOn():
            return ["on", command.flow]
        case StartFrom():
            return ["example", command.example]
        case OpenView():
            return ["view", command.view]
        case GiveAnswer():
            return ["answer", command.word]
        case GiveTypedAnswer():
            return ["answer"]
        case _:
            assert_never(command)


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
        case ["set", place, value]:
            return assignment(_place_from(place), _plain(value))
        case ["add", str(record_list), str() | None as kind]:
            return AddForOwner(record_list, kind)
        case ["all", str(record_list), int(key)]:
            return ChooseWholeEntry(EntryPlace(record_list, key))
        case ["count", str(record_list), int(key), int(step)]:
            return ChangeCount(EntryPlace(record_list, key), step)
        case ["point", place, str(record_list), int(key), bool(to_second)]:
            return PointReference(_field_place_from(place), EntryPlace(record_list, key), to_second)
    return _page_command_from(data)


def parse_input(name: str) -> tuple[InputPlace, str]:
    match parse_json(name):
        case [place, str(shown)]:
            return _place_from(place), shown
    raise UnreadableFormError


def _page_command_from(data: object) -> PageCommand:
    for plain in _PLAIN:
        if data == [plain]:
            return PlainCommand(plain)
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
        case ["view", "play"]:
            return OpenView("play")
        case ["view", "odds"]:
            return OpenView("odds")
        case ["answer", str() | None as word]:
            return GiveAnswer(word)
        case ["answer"]:
            return GiveTypedAnswer()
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


def _plain(value: object) -> PlainValue:
    if value is None or isinstance(value, int | str):
        return value
    raise UnreadableFormError
