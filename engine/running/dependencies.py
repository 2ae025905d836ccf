"""Which settings and rulings a run or an analysis relied on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..model.declarations import ROSTER, ROWS
from ..model.formulas import Formula
from ..model.rules import Rules
from ..model.types import EnumType, innermost
from .context import NotingConstants
from .memory import EXPLODING, START, Snapshot


@dataclass(frozen=True)
class Reliance:
    #: Names and ids, in the order in which the rules declare them.
    settings: tuple[str, ...]
    rulings: tuple[str, ...]
    has_exploding_dice: bool


def reliance(rules: Rules, read: NotingConstants, passed: Iterable[str | None]) -> Reliance:
    """From the constants that were `read`, and the rulings of the nodes, steps and exits `passed`."""
    _note_house_rules_in_checks(rules, read)
    settings = [name for name, setting in rules.settings.items() if setting.declaration in read]
    ids = {*passed, *(key for key in read if isinstance(key, str)), *_of_attributes(rules, read)}
    ids.update(_of_added_values(rules, read[START]))
    # A setting speaks for its own ruling, and for one of its own name.
    ids -= {*settings, *(rules.settings[name].ruling_id for name in settings)}
    return Reliance(tuple(settings), tuple(id for id in rules.rulings if id in ids), EXPLODING in read)


def note_as_read(shown: Iterable[Formula], read: NotingConstants) -> None:
    """Notes the settings and rulings behind values that a text shows, as if a step had read them."""
    for effects in (formula.effects for formula in shown):
        rulings = [term.ruling for term in effects.terms] + [table.ruling for table in effects.lookups]
        for key in (*effects.constants, *filter(None, rulings)):
            read[key]


def _note_house_rules_in_checks(rules: Rules, read: NotingConstants) -> None:
    """Every run has passed the checks, so it rests on what a house rule has changed in them."""
    for effects in (formula.effects for check in rules.checks for formula in check.formulas):
        ids = [term.ruling for term in effects.terms] + [table.ruling for table in effects.lookups]
        for id in filter(None, ids):
            if rules.rulings[id].is_house_rule:
                read[id]
        for setting in rules.settings.values():
            if setting.ruling.is_house_rule and setting.declaration in effects.constants:
                read[setting.declaration]


def _of_attributes(rules: Rules, read: NotingConstants) -> Iterator[str | None]:
    for enum in rules.enums_with_attributes:
        for name, attribute in enum.attributes.items():
            for member in read.get(attribute, ()):
                yield enum.members[member].rulings.get(name)


def _of_added_values(rules: Rules, start: Snapshot) -> Iterator[str | None]:
    """The rulings of the enum values in a starting state that only a house rule knows."""
    if not rules.has_added_values:
        return
    values = [(variable.declaration, start[variable.slot]) for variable in rules.state.values()]
    for record_list, row in zip(start[ROSTER].homes, start[ROWS], strict=True):
        values += zip(record_list.fields.values(), row, strict=True)
    for declaration, value in values:
        if isinstance(type := innermost(declaration.type), EnumType):
            names = value if isinstance(value, tuple) else [value]
            yield from (type.enum.members[name].ruling for name in names if name is not None)
