"""The chances of a measure's values, with their labels."""

from __future__ import annotations

from collections.abc import Mapping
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
from ..model.expressions import Present, ReadVariable
from ..model.formulas import Formula
from ..model.types import BoolType, IntType, Type, Value, holds_records
from ..presentation.presenter import Presenter
from ..running.measuring import measure
from ..running.ops import Evaluator
from ..running.roster import Roster
from ..running.state_data import value_as_word

_ValuesAndLabels: TypeAlias = tuple[dict[str, Fraction], dict[str, str]]


@dataclass(frozen=True)
class Distribution:
    label: str
    #: Each value, as JSON would write it, with its chance; in order.
    values: dict[str, Fraction]
    labels: dict[str, str]
    #: None unless the values are numbers or true and false, and the run is sure to end.
    mean: Fraction | None
    #: The chance that is not among `values`, since a counter was not followed for ever.
    rest: Fraction = ZERO
    #: Where all of that lies, beside the listed values. None if that is not known.
    rest_lies: Literal["above", "below"] | None = None
    #: Whether the values are whole numbers.
    is_number: bool = False

    @property
    def has_large_rest(self) -> bool:
        return self.rest > NEGLIGIBLE

    @property
    def at_least(self) -> dict[str, Fraction]:
        """For each number, the chance of it or a higher one. Empty for other values, or if unknown."""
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
    """As `str` gives it, but also past Python's limit of 4,300 digits."""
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
        return _of_records(label, evaluator, ends, presenter)
    ways: dict[Value, int] = {}
    for end, count in ends.ways:
        value = measure(evaluator, end, presenter.context)
        ways[value] = ways.get(value, 0) + count
    can_be_added = isinstance(formula.type, IntType | BoolType) and None not in ways
    is_number = can_be_added and isinstance(formula.type, IntType)
    values, labels = _numbers(ways, ends) if is_number else _words(formula.type, ways, ends, presenter)
    has_mean = can_be_added and not absorption.never_ends
    mean = None
    if has_mean and not ends.rest:
        mean = Fraction(sum(map(mul, ways, ways.values())), ends.all_ways)
    found = Distribution(label, values, labels, mean, ends.rest, is_number=is_number)
    return _with_unbounded_mean(found, evaluator, absorption, presenter) if has_mean and ends.rest else found


def _numbers(ways: Mapping[Value, int], ends: EndDistribution) -> _ValuesAndLabels:
    all_ways = ends.all_ways
    values = {str(number).lower(): Fraction(ways[number], all_ways) for number in sorted(ways)}
    return values, {word: word for word in values}


def _words(
    type: Type, ways: Mapping[Value, int], ends: EndDistribution, presenter: Presenter
) -> _ValuesAndLabels:
    ways_of_words: dict[str, int] = {}
    labels = {}
    for value in sorted(ways, key=str):
        word = value_as_word(type, value, presenter.roster)
        ways_of_words[word] = ways_of_words.get(word, 0) + ways[value]
        labels[word] = presenter.value(type, value)
    return {word: Fraction(count, ends.all_ways) for word, count in ways_of_words.items()}, labels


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
    expression = formula.expression
    if isinstance(expression, Present):
        expression = expression.value
    if isinstance(expression, ReadVariable) and expression.variable.declaration.has_own_label:
        return expression.variable.declaration.label(presenter.lang)
    return name


def _of_records(
    label: str, evaluator: Evaluator, ends: EndDistribution, presenter: Presenter
) -> Distribution:
    """Runs that have added different records mean different things by a record's number."""
    ways: dict[tuple[Value, Roster], int] = {}
    for end, count in ends.ways:
        measured = (measure(evaluator, end, presenter.context), end.memory[ROSTER])
        ways[measured] = ways.get(measured, 0) + count
    type = evaluator.formula.type
    values: dict[str, Fraction] = {}
    labels = {}
    for value, roster in sorted(ways, key=lambda measured: str(measured[0])):
        word = value_as_word(type, value, roster)
        values[word] = values.get(word, ZERO) + Fraction(ways[value, roster], ends.all_ways)
        labels[word] = Presenter(presenter.context, presenter.lang, roster).value(type, value)
    return Distribution(label, values, labels, None, ends.rest)
