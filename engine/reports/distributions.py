"""Turns the distribution of a run's ends into the labelled distribution of one measure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from operator import mul
from typing import Any, Literal, TypeAlias

from ..analysis.solve.absorption import NEGLIGIBLE, Absorption, EndDistribution
from ..analysis.solve.linear_systems import ZERO
from ..compiling.codegen import compile_formula
from ..model.declarations import ROSTER
from ..model.formulas import Formula
from ..model.types import BoolType, IntType, Type, Value, holds_records
from ..presentation.presenter import Presenter, variable_read_by
from ..running.measuring import measure
from ..running.ops import Evaluator
from ..running.roster import Roster
from ..running.state_data import value_as_word

#: A measured value, the number of ways to it, and a presenter that knows its records.
_Measured: TypeAlias = tuple[Value, int, Presenter]


@dataclass(frozen=True)
class Distribution:
    """The chances of a measure's values."""

    label: str
    #: The values are in order, and written as JSON would write them.
    values: dict[str, Fraction]
    labels: dict[str, str]
    #: The mean is None unless the values are numbers or true and false, and the run is sure to end.
    mean: Fraction | None
    #: The rest is the chance that is not among `values`, since a counter was not followed for ever.
    rest: Fraction = ZERO
    #: All of the rest lies on this side of the listed values. It is None if that is not known.
    rest_lies: Literal["above", "below"] | None = None
    #: This is true if the values are whole numbers.
    is_number: bool = False

    @property
    def has_large_rest(self) -> bool:
        return self.rest > NEGLIGIBLE

    @property
    def at_least(self) -> dict[str, Fraction]:
        """Returns for each number the chance of it or a higher one. It is empty for other values, or if
        unknown.
        """
        if not self.is_number or (self.has_large_rest and not self.rest_lies):
            return {}
        found = {}
        chance = self.rest if self.rest_lies == "above" else ZERO
        for value in reversed(self.values):
            chance += self.values[value]
            found[value] = chance
        return dict(reversed(found.items()))

    def as_dict(self) -> dict[str, Any]:
        mean = None if self.mean is None else fraction_text(self.mean)
        data: dict[str, Any] = {"mean": mean, "values": chances_as_text(self.values)}
        if self.rest:
            data["rest"] = fraction_text(self.rest)
        return data


def fraction_text(number: Fraction) -> str:
    """Writes a fraction as `str` does, but also past Python's limit of 4,300 digits."""
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")


def chances_as_text(chances: Mapping[str, Fraction]) -> dict[str, str]:
    return {name: fraction_text(chance) for name, chance in chances.items()}


def chances_of_outcomes(absorption: Absorption) -> dict[str, Fraction]:
    ways: dict[str, int] = {}
    for end, count in absorption.plain.ways:
        outcome = end.outcome
        ways[outcome] = ways.get(outcome, 0) + count
    return {outcome: Fraction(count, absorption.plain.all_ways) for outcome, count in ways.items()}


def distribution(name: str, formula: Formula, absorption: Absorption, presenter: Presenter) -> Distribution:
    evaluator = Evaluator(formula, compile_formula)
    ends = absorption.for_measure(formula)
    label = _label(name, formula, presenter)
    if holds_records(formula.type):
        return _in_words(label, formula.type, _measured_records(evaluator, ends, presenter), ends)
    ways: dict[Value, int] = {}
    for end, count in ends.ways:
        value = measure(evaluator, end, presenter.context)
        ways[value] = ways.get(value, 0) + count
    can_be_added = isinstance(formula.type, IntType | BoolType) and None not in ways
    if can_be_added and isinstance(formula.type, IntType):
        all_ways = ends.all_ways
        values = {str(number).lower(): Fraction(ways[number], all_ways) for number in sorted(ways)}
        found = Distribution(label, values, {word: word for word in values}, None, ends.rest, is_number=True)
    else:
        found = _in_words(label, formula.type, [(value, ways[value], presenter) for value in ways], ends)
    if not can_be_added or absorption.never_ends:
        return found
    if ends.rest:
        return _with_unbounded_mean(found, evaluator, absorption, presenter)
    return replace(found, mean=Fraction(sum(map(mul, ways, ways.values())), ends.all_ways))


def _measured_records(evaluator: Evaluator, ends: EndDistribution, presenter: Presenter) -> list[_Measured]:
    """Measures records roster by roster, since runs that add different records number them differently."""
    ways: Counter[tuple[Value, Roster]] = Counter()
    for end, count in ends.ways:
        ways[measure(evaluator, end, presenter.context), end.memory[ROSTER]] += count
    return [
        (value, count, Presenter(presenter.context, presenter.lang, roster))
        for (value, roster), count in ways.items()
    ]


def _in_words(label: str, type: Type, measured: Iterable[_Measured], ends: EndDistribution) -> Distribution:
    ways: Counter[str] = Counter()
    labels = {}
    for value, count, presenter in sorted(measured, key=lambda item: str(item[0])):
        word = value_as_word(type, value, presenter.roster)
        ways[word] += count
        labels[word] = presenter.value(type, value)
    values = {word: Fraction(count, ends.all_ways) for word, count in ways.items()}
    return Distribution(label, values, labels, None, ends.rest)


def _with_unbounded_mean(
    found: Distribution, evaluator: Evaluator, absorption: Absorption, presenter: Presenter
) -> Distribution:
    formula = evaluator.formula
    if formula.type.optional:
        return found
    value_at = partial(measure, evaluator, context=presenter.context)
    direction = absorption.for_measure(formula).direction
    if rising := direction and direction * absorption.slope(formula, value_at):
        found = replace(found, rest_lies="above" if rising > 0 else "below")
    return replace(found, mean=absorption.linear_mean(formula, value_at))


def _label(name: str, formula: Formula, presenter: Presenter) -> str:
    if declared := presenter.rules.measures.get(name):
        return declared.label(presenter.lang)
    variable = variable_read_by(formula)
    return variable.label(presenter.lang) if variable and variable.has_own_label else name
