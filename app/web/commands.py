"""What a button sends, and what an input is named: each as a class, and as JSON in the page."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias, assert_never

from trampel.engine.api import (
    AddRecord,
    ChangeCount,
    Edit,
    EntryPlace,
    FieldPlace,
    PlainValue,
    PointReference,
    SetValue,
    ValuePlace,
)

from .address import UnreadableFormError, json_text, parse_json


@dataclass(frozen=True)
class SettingPlace:
    name: str


Place: TypeAlias = ValuePlace | FieldPlace | SettingPlace


@dataclass(frozen=True)
class SetSetting:
    place: SettingPlace
    #: None goes back to the default.
    value: PlainValue


@dataclass(frozen=True)
class ApplyInputs:
    """Does nothing but send the form."""


@dataclass(frozen=True)
class ResetSettings:
    pass


@dataclass(frozen=True)
class ChooseOwner:
    name: str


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


PageCommand: TypeAlias = (
    SetSetting
    | ApplyInputs
    | ResetSettings
    | ChooseOwner
    | StartFrom
    | OpenView
    | GiveAnswer
    | GiveTypedAnswer
)
Command: TypeAlias = Edit | PageCommand


def assignment(place: Place, value: PlainValue) -> SetValue | SetSetting:
    if isinstance(place, SettingPlace):
        return SetSetting(place, value)
    return SetValue(place, value)


def command_text(command: Command) -> str:
    if isinstance(command, Edit):
        return json_text(_edit_as_data(command))
    return json_text(_page_command_as_data(command))


def place_text(place: Place) -> str:
    return json_text(_place_as_data(place))


def _edit_as_data(edit: Edit) -> list[object]:
    match edit:
        case SetValue():
            return ["set", _place_as_data(edit.place), edit.value]
        case AddRecord():
            return ["add", edit.record_list, edit.given]
        case ChangeCount():
            return ["count", edit.entry.record_list, edit.entry.number, edit.step]
        case PointReference():
            return ["point", _place_as_data(edit.place), edit.target.record_list, edit.target.number]
        case _:
            assert_never(edit)


def _page_command_as_data(command: PageCommand) -> list[object]:
    match command:
        case SetSetting():
            return ["set", _place_as_data(command.place), command.value]
        case ApplyInputs():
            return ["apply"]
        case ResetSettings():
            return ["reset"]
        case ChooseOwner():
            return ["owner", command.name]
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


def _place_as_data(place: Place) -> list[object]:
    match place:
        case ValuePlace():
            return ["state", place.name]
        case FieldPlace():
            return ["state", place.entry.record_list, place.entry.number, place.field]
        case SettingPlace():
            return ["settings", place.name]
        case _:
            assert_never(place)


def parse_command(text: str) -> Command:
    data = parse_json(text)
    match data:
        case ["set", place, value]:
            return assignment(_place_from(place), _plain(value))
        case ["add", str(record_list), dict(given)]:
            return AddRecord(record_list, {name: _plain(value) for name, value in given.items()})
        case ["count", str(record_list), int(number), int(step)]:
            return ChangeCount(EntryPlace(record_list, number), step)
        case ["point", place, str(record_list), int(number)]:
            return PointReference(_field_place_from(place), EntryPlace(record_list, number))
    return _page_command_from(data)


def parse_place(text: str) -> Place:
    return _place_from(parse_json(text))


def _page_command_from(data: object) -> PageCommand:
    match data:
        case ["apply"]:
            return ApplyInputs()
        case ["reset"]:
            return ResetSettings()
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


def _place_from(data: object) -> Place:
    match data:
        case ["state", str(name)]:
            return ValuePlace(name)
        case ["settings", str(name)]:
            return SettingPlace(name)
    return _field_place_from(data)


def _field_place_from(data: object) -> FieldPlace:
    match data:
        case ["state", str(record_list), int(number), str(field)]:
            return FieldPlace(EntryPlace(record_list, number), field)
    raise UnreadableFormError


def _plain(value: object) -> PlainValue:
    if value is None or isinstance(value, int | str):
        return value
    raise UnreadableFormError
