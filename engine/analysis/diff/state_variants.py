"""Adapts a starting state so that `diff` can try it on both the old and the new rules.

One variant drops the values that only the other version declares. Another writes the state with a label or an
alias whose meaning differs between the versions.
"""

from __future__ import annotations

from ...changes import Change, Respelling
from ...model.declarations import RecordList
from ...model.rules import Rules
from ...model.types import Value
from ...running.state_data import StateData


def without_foreign(state: StateData, own: Rules, other: Rules) -> StateData:
    """Returns the state without the values and fields that only the other rules declare."""
    own_state = _without(state, other.state.keys() - own.state.keys())
    for name, record_list in own.record_lists.items():
        counterpart = other.state_declarations.get(name)
        if isinstance(counterpart, RecordList) and own_state.get(name):
            foreign = counterpart.fields.keys() - record_list.fields.keys()
            own_state[name] = [_without(record, foreign) for record in own_state[name]]
    return own_state


def _without(values: StateData, names: set[str]) -> StateData:
    return {name: value for name, value in values.items() if name not in names}


def respelt(state: StateData, change: Change) -> StateData:
    """Returns the state with the change's word wherever the old rules read that word as what stands there."""
    assert change.respelling
    written: StateData = _respell(state, tuple(filter(None, change.part.path)), change.respelling)
    return written


def _respell(value: Value, path: tuple[str, ...], respelling: Respelling) -> Value:
    if isinstance(value, list):
        return [_respell(item, path, respelling) for item in value]
    if not isinstance(value, dict):
        return respelling.word if value == respelling.old else value
    if not path:
        return {respelling.word if key == respelling.old else key: inner for key, inner in value.items()}
    if path[0] not in value:
        return value
    return value | {path[0]: _respell(value[path[0]], path[1:], respelling)}
