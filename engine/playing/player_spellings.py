"""Restores players' names in a state to how they were typed, since a run has them in lower case."""

from __future__ import annotations

from collections.abc import Mapping

from ..model.declarations import Declaration, RecordList, has_players
from ..model.types import Value
from ..presentation.presenter import Presenter
from ..running.state_data import StateData


def with_spellings(
    values: StateData, declarations: Mapping[str, Declaration], presenter: Presenter
) -> StateData:
    return {name: _spelt(value, declarations.get(name), presenter) for name, value in values.items()}


def _spelt(value: Value, declaration: Declaration | None, presenter: Presenter) -> Value:
    if value is None or declaration is None:
        return value
    if isinstance(declaration, RecordList):
        return [with_spellings(record, declaration.fields, presenter) for record in value]
    if not has_players(declaration):
        return value
    if isinstance(value, list):
        return [_spelt(item, declaration.item, presenter) for item in value]
    return presenter.player(value)
