"""Builds the form control for one value or setting from its declaration."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from trampel.engine.api import Declaration, PlainValue, Procedure, Status, status_label, types, yes_or_no
from trampel.engine.api.editing import as_typed
from trampel.engine.messages import Translatable

from ..state.url_state import UrlState
from .commands import Command, InputPlace, SettingPlace, assignment, input_name, place_key

#: More choices than this go into a drop-down list.
_MOST_BUTTONS = 6


@dataclass(frozen=True)
class Button:
    """Describes a button that sends a command."""

    label: Translatable
    command: Command
    #: By this key the script finds the button again on the next screen, where its command may be another.
    key: str
    #: This is None for a button that is no toggle.
    pressed: bool | None = None
    #: The count says how many there are already of what the button adds.
    count: int = 0


@dataclass(frozen=True)
class SelectOption:
    """Describes one value that a control offers."""

    value: PlainValue
    label: Translatable

    @property
    def text(self) -> str:
        return as_typed(self.value)


@dataclass(frozen=True, kw_only=True)
class Control:
    """Describes a row of buttons, or else a drop-down list of choices, or else a text input."""

    declaration: Declaration
    key: str
    #: The name and the text are those of the list or the input.
    name: str
    text: str
    buttons: Sequence[Button] = ()
    choices: Sequence[SelectOption] = ()

    @property
    def is_number(self) -> bool:
        return isinstance(self.declaration.type, types.IntType)

    @property
    def input_mode(self) -> str:
        """Returns the keyboard for a number. An iPhone's numeric keyboard has no minus sign."""
        least, _ = self.declaration.least_and_most
        return "numeric" if least >= 0 else "text"

    @property
    def placeholder(self) -> str:
        if isinstance(self.declaration.type, types.ListType):
            return "…, …"
        return ""


@dataclass(frozen=True, kw_only=True)
class SettingRow:
    """Describes a setting's control, with the status and the reason of its ruling."""

    control: Control
    status: Status
    reason: Translatable
    is_changed: bool
    is_prominent: bool

    @property
    def status_label(self) -> Translatable:
        return status_label(self.status)


_NO_VALUE = SelectOption(None, "–")


def control_for(
    declaration: Declaration, value: object, place: InputPlace, players: Sequence[str] = ()
) -> Control:
    """Returns the control for a value, which is given as plain data, as in a state file."""
    text = as_typed(value)
    key = place_key(place)
    control = Control(declaration=declaration, key=key, name=input_name(place, text), text=text)
    choices = _choices(declaration.type, players)
    if not choices:
        return control
    if declaration.type.optional:
        choices.insert(0, _NO_VALUE)
    if len(choices) <= _MOST_BUTTONS:
        buttons = [
            Button(
                choice.label,
                assignment(place, choice.value),
                f"{key}={choice.text}",
                pressed=choice.value == value,
            )
            for choice in choices
        ]
        return replace(control, buttons=buttons)
    if value is None and not declaration.type.optional:
        # A list always shows one of its choices, which must not look like a value that was given.
        choices.insert(0, _NO_VALUE)
    return replace(control, choices=choices)


def _choices(type: types.Type, players: Sequence[str]) -> list[SelectOption]:
    match type:
        case types.EnumType():
            return [SelectOption(name, member.label) for name, member in type.enum.members.items()]
        case types.BoolType():
            return [SelectOption(flag, yes_or_no(flag)) for flag in (False, True)]
        case types.PlayerType():
            return [SelectOption(name, name) for name in players]
        case types.IntType() | types.TextType() | types.DiceType() | types.ListType():
            return []
        case types.RecordType() | types.NoneType() | types.UnknownType():
            return []
        case _:
            assert_never(type)


def setting_rows(procedure: Procedure, url_state: UrlState) -> list[SettingRow]:
    """Returns the settings that the flow reads, and those that the players have changed."""
    values = procedure.constants(url_state.settings)
    changed = procedure.tidy_settings(url_state.settings)
    rows = []
    for name, setting in procedure.rules.settings.items():
        if name not in procedure.rules.used_names and name not in changed:
            continue
        value = types.as_data(values[setting.declaration])
        row = SettingRow(
            control=control_for(setting.declaration, value, SettingPlace(name)),
            status=setting.ruling.status,
            reason=setting.ruling.reason,
            is_changed=name in changed,
            is_prominent=setting.prominent,
        )
        rows.append(row)
    return rows
