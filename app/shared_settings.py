"""Shares out settings that are given once for several flows. Each flow takes those that it declares."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from copy import copy

from trampel.engine.api import Data, Procedure, fold, open_data, types


def own_settings(procedure: Procedure, layers: Sequence[Data]) -> dict[str, object]:
    """Returns the settings in `layers` that this flow declares. Raises `InputError` for a bad value."""
    spellings = _spellings(procedure)
    opened = [open_data(layer, procedure.finder) for layer in layers]
    return procedure.tidy_settings(*(_without(layer, _names(layer) - spellings) for layer in opened))


def check_settings(procedures: Sequence[Procedure], layers: Sequence[Data]) -> None:
    """Raises `InputError` for a setting that none of the flows declares, or that one of them refuses."""
    declared = {spelling for procedure in procedures for spelling in _spellings(procedure)}
    # The flow with the most settings is the likeliest to know what was meant.
    richest = max(procedures, key=lambda procedure: len(procedure.rules.settings))
    richest.tidy_settings(*(_without(open_data(layer, richest.finder), declared) for layer in layers))
    for procedure in procedures:
        own_settings(procedure, layers)


def _spellings(procedure: Procedure) -> set[str]:
    declarations = procedure.rules.setting_declarations
    return set(types.by_spelling(declarations))


def _names(layer: Data) -> set[str]:
    return {fold(str(key)) for key in layer} if isinstance(layer, Mapping) else set()


def _without(layer: Data, spellings: Collection[str]) -> Data:
    if not isinstance(layer, Mapping):
        return layer
    # The copy of a file's mapping still knows its place in the file.
    rest = copy(layer) if isinstance(layer, dict) else dict(layer)
    for key in layer:
        if fold(str(key)) in spellings:
            del rest[key]
    return rest
