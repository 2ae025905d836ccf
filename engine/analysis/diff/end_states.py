"""Compares the end states of two runs, and the options that the YAML key `afterwards` then offers."""

from __future__ import annotations

from collections.abc import Mapping

from ...dice import Dice
from ...errors import TrampelError
from ...model.declarations import ROSTER, ROWS, Declaration, RecordList
from ...model.memory import Record, Snapshot
from ...model.types import Value, as_data
from ...running.afterwards import AfterwardsOption
from ...running.machine import Position
from ...running.state_data import StateData, value_as_data
from .boxes import ShownBox, pair_up
from .version import VersionRun


def same_state(old: VersionRun, old_memory: Snapshot, new: VersionRun, new_memory: Snapshot) -> bool:
    return _state_of(old, old_memory, new) == _state_of(new, new_memory, old)


def same_afterwards(old: VersionRun, old_end: Position, new: VersionRun, new_end: Position) -> bool:
    """Whether the two runs offer the same options under `afterwards`, which lead to the same states."""
    old_options = _afterwards_options(old, old_end)
    new_options = _afterwards_options(new, new_end)
    if isinstance(old_options, str) or isinstance(new_options, str):
        return old_options == new_options
    pairs = pair_up(_labels(old, old_end, old_options), _labels(new, new_end, new_options))
    return pairs is not None and all(
        same_state(old, old_options[first].last_memory, new, new_options[second].last_memory)
        for first, second in pairs
    )


def _afterwards_options(run: VersionRun, end: Position) -> list[AfterwardsOption] | str:
    """Returns the options under `afterwards`, or the id of the error that stops them."""
    try:
        options = run.version.target.afterwards.options(end, run.context, run.coverage.note_step_afterwards)
    except TrampelError as error:
        return error.id
    run.coverage.afterwards.update(id for path in options for id in path.ids)
    return options


def _labels(run: VersionRun, end: Position, options: list[AfterwardsOption]) -> list[ShownBox]:
    return [run.box(path.ids[:1] if path.label else (), path.label, end.memory) for path in options]


def _state_of(run: VersionRun, memory: Snapshot, other: VersionRun) -> StateData:
    """Returns the state, without the values that the other version lacks and this one has left alone."""
    others = other.version.rules.state_declarations
    state: StateData = {}
    for name, variable in run.version.rules.state.items():
        declaration = variable.declaration
        value = memory[variable.slot]
        counterpart = others.get(name)
        if counterpart is None and _is_left_alone(declaration, value, run.start[variable.slot]):
            continue
        if isinstance(declaration, RecordList) and value is not None:
            fields = counterpart.fields if isinstance(counterpart, RecordList) else {}
            state[name] = [_record_of(record, memory, fields) for record in value]
        else:
            state[name] = str(value.in_one_order()) if isinstance(value, Dice) else as_data(value)
    return state


def _record_of(record: Record, memory: Snapshot, other_fields: Mapping[str, Declaration]) -> StateData:
    roster = memory[ROSTER]
    data: StateData = {"id": roster.ids[record]}
    fields = roster.homes[record].fields.values()
    for field, first, value in zip(fields, roster.first_rows[record], memory[ROWS][record], strict=True):
        # The first value of a record that the run has added is no value that players gave.
        start = first if record < roster.first_count else field.default
        if field.name in other_fields or not _is_left_alone(field, value, start):
            is_dice = isinstance(value, Dice)
            data[field.name] = (
                str(value.in_one_order()) if is_dice else value_as_data(field.type, value, roster)
            )
    return data


def _is_left_alone(declaration: Declaration, value: Value, start: Value) -> bool:
    return value in (start, declaration.default)
