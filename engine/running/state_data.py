"""Serialises the values in a memory as plain data, which is the same in every language."""

from __future__ import annotations

from typing import TypeAlias

from ..model.declarations import ROSTER, ROWS, Declaration, RecordList
from ..model.memory import Record, Snapshot
from ..model.rules import Rules
from ..model.types import ListType, RecordType, Type, Value, as_data, holds_records, item_type
from .roster import Roster

#: A value as plain data. A reference is the id of its record, and dice are text such as `3d6`.
PlainValue: TypeAlias = bool | int | str | None
RecordData: TypeAlias = dict[str, PlainValue | list[PlainValue]]
StateData: TypeAlias = dict[str, Value]


def state_as_data(rules: Rules, memory: Snapshot, *, short: bool = False) -> StateData:
    """Returns the state as a state file has it, with canonical names. `short` leaves out the defaults."""
    state: StateData = {}
    for name, variable in rules.state.items():
        value = memory[variable.slot]
        if isinstance(variable.declaration, RecordList) and value is not None:
            if value or not (short and _is_empty_by_default(variable.declaration)):
                state[name] = [record_as_data(record, memory, short=short) for record in value]
        elif _is_worth_writing(variable.declaration, value, short):
            state[name] = as_data(value)
    return state


def record_as_data(record: Record, memory: Snapshot, *, short: bool = False) -> RecordData:
    roster = memory[ROSTER]
    data: RecordData = {"id": roster.ids[record]}
    for field, value in zip(roster.homes[record].fields.values(), memory[ROWS][record], strict=True):
        if _is_worth_writing(field, value, short):
            data[field.name] = value_as_data(field.type, value, roster)
    return data


def _is_empty_by_default(record_list: RecordList) -> bool:
    return record_list.default is not None and not record_list.default.entries


def _is_worth_writing(declaration: Declaration, value: Value, short: bool) -> bool:
    if value != declaration.default:
        return True
    return value is not None and not short


def value_as_data(type: Type, value: Value, roster: Roster) -> Value:
    if value is None or not holds_records(type):
        return as_data(value)
    if isinstance(type, RecordType):
        return roster.ids[value]
    return [value_as_data(item_type(type), item, roster) for item in value]


def value_as_word(type: Type, value: Value, roster: Roster) -> str:
    """Returns the value as it is typed in an option or an answer."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(type, RecordType):
        return roster.ids[value]
    if isinstance(type, ListType):
        return ",".join(value_as_word(type.item, item, roster) for item in value)
    return str(value_as_data(type, value, roster))
