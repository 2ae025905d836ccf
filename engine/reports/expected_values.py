"""Compares the `vars` and `odds` that an example expects with those of its run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..checking.inputs.values import BadValue, read_value
from ..findings import Finding
from ..messages import Message
from ..model.declarations import Declaration
from ..model.types import ListType, RecordType, Value, as_data, holds_records
from ..playing.run import Run, presenter_of, trace_of
from ..reading.tree import Map, Tree, plain
from ..running import events
from ..running.state_data import value_as_data
from ..spelling import fold, suggestion
from .odds import Odds

_FRACTION = re.compile(r"([0-9]{1,999})(?:/([1-9][0-9]{0,999}))?")
_PERCENTAGE = re.compile(r"([0-9]{1,3})(?:[.,]([0-9]{1,99}))?%")
#: A message gives only the percentage of a chance whose denominator is not below this.
_LONGEST_FRACTION = 10**30


def var_differences(expected: Map, run: Run) -> Iterator[Finding]:
    """Compares each name with the last value that a step stored under it. The run must be one with `why`."""
    found = _last_values(run) if expected else {}
    for name, written in expected.items():
        if name not in found:
            message = Message("expected-var-not-set", name=name, suggestion=suggestion(name, found))
            yield Finding.at("example-failed", name.span, message)
            continue
        declaration, value = found[name]
        data = value_as_data(declaration.type, value, presenter_of(run).roster)
        try:
            wanted = _as_data(written, declaration)
        except BadValue:
            wanted = plain(written)
        is_a_record = isinstance(declaration.type, RecordType) and value is not None
        if wanted != data and not (is_a_record and written == presenter_of(run).name(value)):
            sides = [json.dumps(side, ensure_ascii=False) for side in (wanted, data)]
            message = Message("should-be", key=name, wanted=sides[0], found=sides[1], detail="")
            yield Finding.at("example-failed", name.span, message)


def _last_values(run: Run) -> dict[str, tuple[Declaration, Value]]:
    """Returns the values of the started flow's vars, and of the names that its steps have given."""
    trace = trace_of(run)
    declared = [variable.declaration for variable in trace.program.rules.chart.vars.values()]
    values = {declaration.name: (declaration, declaration.default) for declaration in declared}
    for event in trace.events:
        if isinstance(event, events.ValueSet) and event.variable.role != "state" and not event.where.depth:
            values[event.variable.declaration.name] = (event.variable.declaration, event.new)
    return values


def _as_data(written: Tree, declaration: Declaration) -> Value:
    if written == "none":
        return None
    if isinstance(declaration.type, ListType) and declaration.item is None:
        declaration = replace(declaration, item=replace(declaration, type=declaration.type.item))
    return plain(written) if holds_records(declaration.type) else as_data(read_value(declaration, written))


def odds_differences(expected: Map, odds: Odds, outcomes: Sequence[str]) -> Iterator[Finding]:
    """Compares each outcome's chance. An outcome may be named by its id, or by its label if it can happen."""
    names = {fold(label): id for id, label in odds.labels.items()} | {fold(id): id for id in outcomes}
    for name in expected:
        written = expected.scalar(name)
        if fold(name) not in names:
            message = Message("expected-outcome-unknown", name=name, suggestion=suggestion(name, outcomes))
            yield Finding.at("unknown-value", name.span, message)
        elif written is not None:
            chance = odds.outcomes.get(names[fold(name)], Fraction())
            agrees = _agrees("".join(written.split()), chance)
            if agrees is None:
                yield Finding.at(
                    "bad-value", written.span, Message("expected-chance-unreadable", written=written)
                )
            elif not agrees:
                found = f"{float(100 * chance):.4f} %"
                if chance.denominator < _LONGEST_FRACTION:
                    found = f"{chance} = {found}"
                message = Message("should-be", key=name, wanted=str(written), found=found, detail="")
                yield Finding.at("example-failed", name.span, message)


def _agrees(written: str, chance: Fraction) -> bool | None:
    """Returns whether the chance is this fraction or rounds to this percentage, or None if it is neither."""
    if percentage := _PERCENTAGE.fullmatch(written):
        decimals = percentage[2] or ""
        in_last_digits = 100 * chance * 10 ** len(decimals)
        return bool(abs(in_last_digits - int(percentage[1] + decimals)) <= Fraction(1, 2))
    if fraction := _FRACTION.fullmatch(written):
        return chance == Fraction(int(fraction[1]), int(fraction[2] or 1))
    return None
