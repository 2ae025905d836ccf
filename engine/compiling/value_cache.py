"""Caches what the general reader of states has made of each value, for the generated reader.

A `KeyError` means that the generated reader is unsure, and must leave the state to the general one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..checking.inputs.states import ENTRY_SPELLINGS
from ..checking.inputs.values import read_name
from ..model.rules import Rules
from ..model.types import Value
from ..spelling import fold, player_name

_MOST_REMEMBERED = 4096


class ValueCache:
    """A memo of one reading function. It takes only values of the exact `kinds`."""

    def __init__(self, read: Callable[[Any], Value], *kinds: type) -> None:
        #: Generated code looks here first. A plain dict is twice as quick for that as one that fills itself.
        self.known: dict[object, Value] = {}
        self._read = read
        self._kinds = kinds

    def learn(self, raw: object) -> Value:
        if type(raw) not in self._kinds:
            raise KeyError(raw)
        value = self._read(raw)
        # Nothing is ever dropped, as another thread may be about to look it up.
        if len(self.known) < _MOST_REMEMBERED:
            self.known[raw] = value
        return value


def with_declared_keys(state: object, rules: Rules) -> dict[str, object]:
    """Returns the state with declared names in place of labels and aliases, also in its entries."""
    respelt = _respelt(state, rules.state_by_spelling)
    for name, record_list in rules.record_lists.items():
        entries = respelt.get(name)
        if type(entries) is list:
            names = record_list.by_spelling | ENTRY_SPELLINGS
            respelt[name] = [_respelt(entry, names) for entry in entries]
    return respelt


def _respelt(mapping: object, names: Mapping[str, str]) -> dict[str, object]:
    if type(mapping) is not dict:
        raise KeyError(mapping)
    respelt = {names[fold(str(key))]: value for key, value in mapping.items()}
    if len(respelt) < len(mapping):
        raise KeyError(mapping)
    return respelt


def spellings_of(given_names: Iterable[object]) -> dict[str, str]:
    """Returns each player's name as typed. Two spellings of one player are left to the general reader."""
    names = [read_name(name, "") for name in given_names if name is not None]
    if len(set(map(fold, names))) < len(names):
        raise KeyError(names)
    return {player_name(name): name for name in names}
