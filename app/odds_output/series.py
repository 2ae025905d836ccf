"""Turns a sweep into data series. Each outcome and measure gets one, with a number for each cell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from trampel.engine.api import Assumption
from trampel.engine.api.odds import Distribution, Odds
from trampel.engine.api.tools import Sweep

from ..formatting import decimal, percent
from ..i18n import Message, translate

_ZERO = Fraction(0)


@dataclass(frozen=True)
class Series:
    """Holds one chance or mean for each cell of a sweep."""

    #: The subject is the outcome or the measure that the series tells of.
    subject: str
    label: str
    #: A value is None where its cell is refused, or where it is not known.
    values: list[Fraction | None]
    is_chance: bool = True

    def text(self, value: Fraction | None, lang: str) -> str:
        if value is None:
            return "–"
        return percent(value, lang) if self.is_chance else decimal(value, lang)


def series_of(sweep: Sweep, lang: str) -> list[Series]:
    found = all_odds(sweep)
    labels = {name: odds.labels[name] for odds in found for name in odds.outcomes}
    outcome = translate(Message("outcome"), lang)
    in_order = [name for name in dict.fromkeys([*sweep.outcomes, *labels]) if name in labels]
    series = [_outcome(sweep, outcome, name, labels[name]) for name in in_order]
    if any(odds.never_ends for odds in found):
        never = translate(Message("odds-never-ends"), lang)
        series.append(Series(outcome, never, _each(sweep, lambda odds: odds.never_ends)))
    for name in found[0].measures if found else ():
        series += _of_measure(sweep, name, lang)
    if found and found[0].best:
        label = translate(Message("odds-best-series", expression=found[0].best.expression), lang)
        series.append(Series(label, label, _each(sweep, _best_value), is_chance=False))
    return series


def all_odds(sweep: Sweep) -> list[Odds]:
    return [cell.odds for cell in sweep.cells if cell.odds]


def has_unknown_values(sweep: Sweep, all_series: Iterable[Series]) -> bool:
    pairs = (pair for series in all_series for pair in zip(sweep.cells, series.values, strict=True))
    return any(cell.odds and value is None for cell, value in pairs)


def labels_of_cells(sweep: Sweep) -> list[tuple[str, ...]]:
    """Returns for each cell its value on each axis, in words."""
    return list(product(*(axis.labels for axis in sweep.axes)))


def assumptions_of(sweep: Sweep) -> list[Assumption]:
    """Returns the assumptions of all cells. A setting that is varied is the question, and no assumption."""
    varied = {axis.target.name for axis in sweep.axes if axis.target.is_setting}
    found = {assumption.id: assumption for odds in all_odds(sweep) for assumption in odds.assumptions}
    return [assumption for id, assumption in found.items() if id not in varied]


def _each(sweep: Sweep, number_of: Callable[[Odds], Fraction | None]) -> list[Fraction | None]:
    return [number_of(cell.odds) if cell.odds else None for cell in sweep.cells]


def _best_value(odds: Odds) -> Fraction | None:
    return odds.best.value if odds.best else None


def _outcome(sweep: Sweep, subject: str, name: str, label: str) -> Series:
    return Series(subject, label, _each(sweep, lambda odds: odds.outcomes.get(name, _ZERO)))


def _of_measure(sweep: Sweep, name: str, lang: str) -> Iterator[Series]:
    """Yields the mean of a number, the chance of a condition, or else the chance of each value."""
    measures = [odds.measures[name] for odds in all_odds(sweep)]
    label = measures[0].label
    if all(measure.is_number for measure in measures):
        heading = translate(Message("odds-mean-series", measure=label), lang)
        yield Series(heading, heading, _each(sweep, lambda odds: odds.measures[name].mean), is_chance=False)
    elif all(map(_is_condition, measures)):
        yield _of_value(sweep, name, "true", label)
    else:
        labels = {value: words for measure in measures for value, words in measure.labels.items()}
        yield from (_of_value(sweep, name, value, f"{label}: {words}") for value, words in labels.items())


def _is_condition(measure: Distribution) -> bool:
    return measure.values.keys() <= {"true", "false"}


def _of_value(sweep: Sweep, name: str, value: str, label: str) -> Series:
    subject = all_odds(sweep)[0].measures[name].label
    return Series(subject, label, _each(sweep, lambda odds: _chance_of(value, odds.measures[name])))


def _chance_of(value: str, measure: Distribution) -> Fraction | None:
    return None if measure.has_large_rest else measure.values.get(value, _ZERO)
