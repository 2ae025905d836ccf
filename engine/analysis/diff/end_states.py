"""Compares the states that two finished runs leave, at their end and afterwards."""

from __future__ import annotations

from collections.abc import Mapping

from ...dice import Dice
from ...errors import TrampelError
from ...model.declarations import ROSTER, ROWS, Declaration, RecordList
from ...model.memory import Record, Snapshot
from ...model.types import Value, as_data
from ...running.afterwards import WayOn
from ...running.machine import Position
from ...running.state_data import StateData, value_as_data
from .boxes import Box, pair_up
from .side import SideRun


def leave_the_same(old: SideRun, old_memory: Snapshot, new: SideRun, new_memory: Snapshot) -> bool:
    return _state_of(old, old_memory, new) == _state_of(new, new_memory, old)


def go_on_alike(old: SideRun, old_end: Position, new: SideRun, new_end: Position) -> bool:
    """Whether the two offer the same ways on, which lead to the same states."""
    old_ways = _ways_on(old, old_end)
    new_ways = _ways_on(new, new_end)
    if isinstance(old_ways, str) or isinstance(new_ways, str):
        return old_ways == new_ways
    pairs = pair_up(_labels(old, old_end, old_ways), _labels(new, new_end, new_ways))
    return pairs is not None and all(
        leave_the_same(old, old_ways[first].last_memory, new, new_ways[second].last_memory)
        for first, second in pairs
    )


def _ways_on(run: SideRun, end: Position) -> list[WayOn] | str:
    """Returns the ways on, or the id of the error that stops them."""
    try:
        ways = run.side.subject.afterwards.ways_on(end, run.context, run.reach.note_step_afterwards)
    except TrampelError as error:
        return error.id
    run.reach.afterwards.update(id for way in ways for id in way.ids)
    return ways


def _labels(run: SideRun, end: Position, ways: list[WayOn]) -> list[Box]:
    return [run.box(way.ids[:1] if way.label else (), way.label, end.memory) for way in ways]


def _state_of(run: SideRun, memory: Snapshot, other: SideRun) -> StateData:
    """Returns the state, without the values that the other side lacks and this one has left alone."""
    others = other.side.rules.state_declarations
    state: StateData = {}
    for name, variable in run.side.rules.state.items():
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
