"""Arranges the odds of one state as tables: one for the outcomes, and one for each measure."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, takewhile
from typing import NamedTuple

from trampel.engine.api.odds import Distribution, Odds

from ..formatting import decimal
from ..i18n import Message, translate

#: Numbers at either end share a line if they are so many, and together less likely than this.
_FEWEST_FOLDED = 3
_TINY = Fraction(1, 1000)


class OddsRow(NamedTuple):
    """Holds the chance of one outcome, of one value, or of several numbers together."""

    label: str
    chance: Fraction
    #: For a number, this is the chance of it or a higher one.
    at_least: Fraction | None = None
    #: The number is None unless the row stands for exactly one.
    number: int | None = None


@dataclass(frozen=True)
class OddsTable:
    """Holds the rows of the outcomes or of one measure."""

    name: str
    #: The heading is the name, with the mean if there is one.
    heading: str
    rows: list[OddsRow]
    mean: Fraction | None = None
    #: The note says why rows are missing, if any are.
    note: str = ""

    @property
    def has_at_least(self) -> bool:
        return any(row.at_least is not None for row in self.rows)


def odds_tables(odds: Odds, lang: str, *, fold: bool = True) -> list[OddsTable]:
    outcomes = [OddsRow(odds.labels[name], chance) for name, chance in odds.outcomes.items()]
    if odds.never_ends:
        outcomes.append(OddsRow(translate(Message("odds-never-ends"), lang), odds.never_ends))
    heading = translate(Message("outcome"), lang)
    measures = [_measure_table(measure, lang, fold) for measure in odds.measures.values()]
    return [OddsTable(heading, heading, outcomes), *measures]


def _measure_table(measure: Distribution, lang: str, fold: bool) -> OddsTable:
    rows = _rows_of(measure)
    if fold and measure.is_number:
        rows = _with_tail_folded(_with_head_folded(rows))
    note = "" if rows or measure.rest else translate(Message("odds-no-end-no-value"), lang)
    if measure.rest and not (measure.rest_lies and rows):
        rows.append(OddsRow(translate(Message("odds-not-worked-out"), lang), measure.rest))
        if measure.has_large_rest:
            note = translate(Message("odds-why-not-worked-out"), lang)
    if measure.mean is None or not measure.is_number:
        return OddsTable(measure.label, measure.label, rows, note=note)
    heading = Message("odds-measure-with-mean", measure=measure.label, mean=decimal(measure.mean, lang))
    return OddsTable(measure.label, translate(heading, lang), rows, measure.mean, note)


def _rows_of(measure: Distribution) -> list[OddsRow]:
    """Returns a row for each value, and one for the rest if it is known at which end that lies."""
    at_least = measure.at_least
    rows = [
        OddsRow(measure.labels[value], chance, at_least.get(value), int(value) if measure.is_number else None)
        for value, chance in measure.values.items()
    ]
    if measure.rest_lies == "above" and rows:
        rows.append(OddsRow(f"≥ {(rows[-1].number or 0) + 1}", measure.rest, measure.rest))
    elif measure.rest_lies == "below" and rows:
        rows.insert(
            0, OddsRow(f"≤ {(rows[0].number or 0) - 1}", measure.rest, measure.rest + (rows[0].at_least or 0))
        )
    return rows


def _tiny_sums(rows: list[OddsRow]) -> list[Fraction]:
    """Returns the running sums of the first rows' chances, for as long as they are tiny."""
    return list(takewhile(lambda chance: chance < _TINY, accumulate(row.chance for row in rows)))


def _with_head_folded(rows: list[OddsRow]) -> list[OddsRow]:
    sums = _tiny_sums(rows)
    if not _FEWEST_FOLDED <= len(sums) < len(rows):
        return rows
    return [OddsRow(f"≤ {rows[len(sums) - 1].label}", sums[-1], rows[0].at_least), *rows[len(sums) :]]


def _with_tail_folded(rows: list[OddsRow]) -> list[OddsRow]:
    sums = _tiny_sums(rows[::-1])
    if not _FEWEST_FOLDED <= len(sums) < len(rows):
        return rows
    first = rows[-len(sums)]
    return [*rows[: -len(sums)], OddsRow(f"≥ {first.label}", sums[-1], first.at_least)]
