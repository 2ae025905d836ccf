"""Reconciles a stored state and its settings with changed rules, by keeping as much as those accept."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from trampel.engine.api import Procedure, RecordList, StateData, TrampelError, fold, types
from trampel.engine.api.editing import PartialState


class Reconciled(NamedTuple):
    """Holds the values that the present rules accept, and names the others."""

    values: StateData
    #: Each dropped value is given in words, with its name.
    dropped: list[str]


def reconciled_settings(procedure: Procedure, settings: Mapping[str, object]) -> Reconciled:
    values = {}
    dropped = []
    for name, value in settings.items():
        try:
            values.update(procedure.plain_settings({name: value}))
        except TrampelError:
            dropped.append(_in_words(name, value))
    return Reconciled(values, dropped)


def reconciled_state(procedure: Procedure, state: StateData, lang: str) -> Reconciled:
    reconciler = _StateReconciler(procedure, lang)
    return Reconciled(state, []) if reconciler.fits(state) else reconciler.reconciled(state)


class _StateReconciler:
    """Builds a state up value by value and record by record, and keeps each that the rules accept."""

    def __init__(self, procedure: Procedure, lang: str) -> None:
        self._procedure = procedure
        self._lang = lang
        self._kept: StateData = {}
        self._dropped: list[str] = []

    def fits(self, state: StateData) -> bool:
        try:
            PartialState(self._procedure, state, None, self._lang)
        except TrampelError:
            return False
        return True

    def reconciled(self, state: StateData) -> Reconciled:
        rules = self._procedure.rules
        waiting: list[tuple[RecordList, StateData]] = []
        for name, value in state.items():
            record_list = rules.record_lists.get(rules.state_by_spelling.get(fold(name), ""))
            if record_list and isinstance(value, list) and all(isinstance(item, dict) for item in value):
                self._kept[record_list.name] = []
                waiting += [(record_list, record) for record in value]
            elif self.fits(self._kept | {name: value}):
                self._kept[name] = value
            else:
                self._dropped.append(_in_words(name, value))
        # A record may point to a later one, so it gets another turn. Only then is a field of it given up.
        for gives_up_a_field in (False, False, True):
            waiting = [entry for entry in waiting if not self._add(*entry, gives_up_a_field)]
        self._dropped += [_in_words(record_list.label(self._lang), record) for record_list, record in waiting]
        return Reconciled(self._kept, list(dict.fromkeys(self._dropped)))

    def _add(self, record_list: RecordList, record: StateData, gives_up_a_field: bool) -> bool:
        for variant in _variants(record_list, record, gives_up_a_field):
            longer = self._kept | {record_list.name: [*self._kept[record_list.name], variant]}
            if self.fits(longer):
                self._kept = longer
                self._dropped += [
                    _in_words(name, value) for name, value in record.items() if name not in variant
                ]
                return True
        return False


def _variants(record_list: RecordList, record: StateData, gives_up_a_field: bool) -> Iterator[StateData]:
    """Yields the record without the fields that the rules do not know, and then without one more."""
    names = {"id", "count", *types.by_spelling(record_list.fields)}
    known = {name: value for name, value in record.items() if fold(name) in names}
    yield known
    for spared in known if gives_up_a_field else ():
        yield {name: value for name, value in known.items() if name != spared}


def _in_words(name: str, value: object) -> str:
    return f"{name}: {json.dumps(value, ensure_ascii=False)}".replace('"', "")
