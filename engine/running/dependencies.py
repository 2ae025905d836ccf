"""Works out from a read set which settings and rulings a run or an analysis relied on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..model.charts import Check
from ..model.declarations import ROSTER, ROWS
from ..model.memory import Snapshot
from ..model.rules import Rules
from ..model.types import EnumType, innermost
from .constants import ReadSet
from .context import RunContext


@dataclass(frozen=True)
class Dependencies:
    """The names of the settings and the ids of the rulings that were relied on, in their declared order."""

    settings: tuple[str, ...]
    rulings: tuple[str, ...]
    has_exploding_dice: bool


def dependencies_of(
    context: RunContext,
    reads: ReadSet,
    passed: Iterable[str | None],
    checks: Iterable[Check],
    hinted: ReadSet | None = None,
) -> Dependencies:
    """Sums up a read set. `passed` are the rulings of the nodes, steps and exits that the run has passed.

    `hinted` is what was read to tell players what other rolls would have brought.
    """
    rules = context.program.rules
    # Of what the hints and the passed checks read, a run rests only on that which a house rule has changed.
    aside = hinted or ReadSet(context.constants)
    aside.add_formulas(formula for check in checks for formula in check.formulas)
    settings = [
        name
        for name, setting in rules.settings.items()
        if setting.declaration in reads.constants
        or (setting.declaration in aside.constants and setting.ruling.is_house_rule)
    ]
    ids = {*passed, *_rulings_read(rules, reads), *_rulings_of_added_values(rules, context.start)}
    ids.update(id for id in _rulings_read(rules, aside) if id and rules.rulings[id].is_house_rule)
    # A setting speaks for its own ruling, and for one of its own name.
    ids -= {*settings, *(rules.settings[name].ruling_id for name in settings)}
    return Dependencies(
        tuple(settings), tuple(id for id in rules.rulings if id in ids), reads.has_exploding_dice
    )


def _rulings_read(rules: Rules, reads: ReadSet) -> Iterator[str | None]:
    yield from (term.ruling for term in reads.terms)
    yield from (table.ruling for table in reads.tables)
    for attribute, member in reads.attributes():
        for enum in rules.enums_with_attributes:
            if attribute in enum.attributes.values():
                yield enum.members[member].rulings.get(attribute.name)


def _rulings_of_added_values(rules: Rules, start: Snapshot) -> Iterator[str | None]:
    """Yields the rulings of the enum values in a starting state that only a house rule knows."""
    if not rules.has_added_values:
        return
    values = [(variable.declaration, start[variable.slot]) for variable in rules.state.values()]
    for record_list, row in zip(start[ROSTER].homes, start[ROWS], strict=True):
        values += zip(record_list.fields.values(), row, strict=True)
    for declaration, value in values:
        if isinstance(type := innermost(declaration.type), EnumType):
            names = value if isinstance(value, tuple) else [value]
            yield from (type.enum.members[name].ruling for name in names if name is not None)
