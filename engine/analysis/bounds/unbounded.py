"""Reports state whose values cannot be listed, with bounds that the user can paste into the file."""

from __future__ import annotations

from collections.abc import Mapping

import yaml

from ... import limits
from ...findings import Finding
from ...messages import Message
from ...model import types
from ...model.declarations import Declaration, RecordList
from ...model.types import Value, as_data


class UnboundedError(Exception):
    """A declaration, or one of its fields or items, allows more values than can be tried."""

    def __init__(self, declaration: Declaration, advice: Message) -> None:
        super().__init__(declaration.name)
        self.declaration = declaration
        #: This says how to change the declaration.
        self.advice = advice


def unbounded_finding(errors: Mapping[Declaration, UnboundedError], bounds_name: str | None) -> Finding:
    """Words the first error. `errors` has each piece of state that failed under the bounds of that name.

    New bounds must name them all, since a file can have the key `bounds` only once.
    """
    # Under any bounds, a list of records that they do not name keeps its default.
    to_name = [state for state in errors if not isinstance(state, RecordList) or state.default is None]
    for state in to_name:
        if isinstance(state, RecordList) and state.min and _required_references(state):
            field = _required_references(state)[0]
            return Finding.at("unbounded", field.span, Message("reference-cannot-be-tried", name=field.name))
    state, error = next(iter(errors.items()))
    if bounds_name is None:
        entries = {state.name: _entry_for(state) for state in to_name}
        remedy = Message("advice-add-bounds", line=_line("bounds", {"main": entries}))
    else:
        remedy = Message(
            "advice-add-to-bounds", bounds=bounds_name, line=_line(state.name, _entry_for(state))
        )
    return _finding(error, remedy)


def unbounded_field_finding(field: Declaration, error: UnboundedError) -> Finding:
    """Words the error of a field that a group of records under `bounds` leaves out."""
    return _finding(error, Message("advice-add-to-any-of", line=_line(field.name, [_sample(field)])))


def _finding(error: UnboundedError, remedy: Message) -> Finding:
    message = Message(
        "too-many-values-to-try", name=error.declaration.name, advice=error.advice, remedy=remedy
    )
    return Finding.at("unbounded", error.declaration.span, message)


def _line(key: str, value: Value) -> str:
    """Returns one line of YAML. The outer braces and the line's end are cut off."""
    line = yaml.safe_dump(
        {key: value}, default_flow_style=True, sort_keys=False, allow_unicode=True, width=limits.FILE_BYTES
    )
    return line.strip()[1:-1]


def _required_references(record_list: RecordList) -> list[Declaration]:
    return [field for field in record_list.references.values() if field.needs_value]


def _entry_for(state: Declaration) -> Value:
    """Returns the smallest entry under `bounds` that gives legal values."""
    if not isinstance(state, RecordList):
        return [_sample(state)]
    plain_fields = [field for field in state.fields.values() if not types.holds_records(field.type)]
    sort = {field.name: [_sample(field)] for field in plain_fields if field.needs_value}
    # Bounds cannot say where a reference points, so no record that needs one is legal.
    most = 0 if _required_references(state) else _nearest(2, state)
    least = {"at_least": state.min} if state.min else {}
    return [least | {"up_to": most, "any_of": [sort]}]


def _sample(declaration: Declaration) -> Value:
    """Returns one value that the declaration allows."""
    if declaration.default is not None:
        return as_data(declaration.default)
    if declaration.item:
        return [_sample(declaration.item) for _ in range(_nearest(1, declaration))]
    match declaration.type:
        case types.IntType():
            return _nearest(0, declaration)
        case types.BoolType():
            return False
        case types.EnumType(enum=enum):
            return next(iter(enum.members))
        case types.DiceType():
            return "1d6"
    return next(iter(declaration.suggest), "a")


def _nearest(number: int, declaration: Declaration) -> int:
    """Returns the number or length within the declaration's limits that is nearest to this one."""
    least, most = declaration.least_and_most
    return max(least, min(number, most))
