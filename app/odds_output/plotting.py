"""Chooses what a plot of odds shows, and words it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from trampel.engine.api import (
    Assumption,
    Finding,
    InputError,
    apart_from_house_rules,
    assumption_lines,
    assumption_summary,
)
from trampel.engine.api.odds import Odds
from trampel.engine.api.tools import Sweep, SweepAxis
from trampel.render.plots import Bar, BarChart, Curve, HeatMap, Histogram, LineChart, Panel, Plot, Scale

from ..formatting import percent, picks_line
from ..i18n import Message, translate
from . import MOST_PLOTTED_AXES
from .series import Series, all_odds, assumptions_of, has_unknown_values, series_of
from .tables import OddsRow, OddsTable, odds_tables

#: Beyond these numbers, a picture can no longer be read.
_MOST_PANELS = 12
_MOST_BARS = 60


def plot_of(odds: Odds | Sweep, title: str, lang: str) -> Plot:
    if isinstance(odds, Sweep):
        panels = _panels_of_sweep(odds, lang)
        notes = _notes(all_odds(odds), assumptions_of(odds), lang)
        notes += [f"{axis.label}: {axis.labels[0]}" for axis in odds.axes if axis not in _real_axes(odds)]
        if any(cell.error for cell in odds.cells):
            notes.append(translate(Message("odds-plot-has-refusals"), lang))
        if has_unknown_values(odds, series_of(odds, lang)):
            notes.append(translate(Message("odds-unknown-values"), lang))
    else:
        tables = _telling(odds_tables(odds, lang))
        panels = [_panel_of_table(table, lang) for table in tables]
        notes = _notes([odds], odds.assumptions, lang)
        notes += dict.fromkeys(table.note for table in tables if table.note)
    if len(panels) > _MOST_PANELS:
        notes.append(translate(Message("odds-plot-leaves-out", count=len(panels) - _MOST_PANELS), lang))
    return Plot(translate(Message("odds-title", title=title), lang), lang, panels[:_MOST_PANELS], notes)


def _notes(found: Sequence[Odds], assumptions: Sequence[Assumption], lang: str) -> list[str]:
    notes = [line for line in dict.fromkeys(picks_line(odds, lang) for odds in found) if line]
    house_rules, assumptions = apart_from_house_rules(assumptions)
    notes += assumption_lines(house_rules, lang)
    if assumptions:
        notes.append(f"{translate(Message('assumptions'), lang)}: {assumption_summary(assumptions, lang)}")
    return notes


def _telling(tables: list[OddsTable]) -> list[OddsTable]:
    """Returns the tables that are worth a picture. A single outcome needs none beside the measures."""
    outcomes, *measures = tables
    return measures if measures and len(outcomes.rows) == 1 else tables


def _scale(is_chance: bool, lang: str) -> Scale:
    return Scale(is_chance, translate(Message("decimal-mark"), lang))


def _panel_of_table(table: OddsTable, lang: str) -> Panel:
    if not table.has_at_least:
        rows = table.rows
        if len(rows) > _MOST_BARS:
            rows = sorted(rows, key=lambda row: -row.chance)
        bars = [Bar(row.label, float(row.chance), percent(row.chance, lang)) for row in rows[:_MOST_BARS]]
        if others := sum((row.chance for row in rows[_MOST_BARS:]), Fraction(0)):
            bars.append(
                Bar(translate(Message("odds-not-listed"), lang), float(others), percent(others, lang))
            )
        return BarChart(table.heading, bars)
    # A rest that lies nowhere in particular is too small to be seen.
    rows = _without_gaps([row for row in table.rows if row.at_least is not None])
    exactly = translate(Message("odds-exactly"), lang)
    at_least = translate(Message("odds-at-least"), lang)
    return Histogram(
        heading=table.heading,
        labels=[row.label for row in rows],
        columns=Curve(exactly, [float(row.chance) for row in rows]),
        line=Curve(at_least, _floats([row.at_least for row in rows])),
        scale=_scale(True, lang),
    )


def _without_gaps(rows: list[OddsRow]) -> list[OddsRow]:
    """Adds a row for each impossible number between the others, unless they are many, for an even axis."""
    numbers = [row.number for row in rows if row.number is not None]
    if not numbers or numbers[-1] - numbers[0] > max(_MOST_BARS, 2 * len(numbers)):
        return rows
    filled = rows[:1]
    for before, row in pairwise(rows):
        if before.number is not None and row.number is not None:
            filled += [
                OddsRow(str(number), Fraction(0), row.at_least)
                for number in range(before.number + 1, row.number)
            ]
        filled.append(row)
    return filled


def _floats(values: Sequence[Fraction | None]) -> list[float | None]:
    return [None if value is None else float(value) for value in values]


def _real_axes(sweep: Sweep) -> list[SweepAxis]:
    """Returns the axes that have more than one value, or else the first."""
    return [axis for axis in sweep.axes if len(axis.values) > 1] or sweep.axes[:1]


def _panels_of_sweep(sweep: Sweep, lang: str) -> list[Panel]:
    axes = _real_axes(sweep)
    if not 1 <= len(axes) <= MOST_PLOTTED_AXES:
        raise InputError(Finding("bad-value", Message("odds-plot-too-many-axes")))
    all_series = series_of(sweep, lang)
    is_certain = [series for series in all_series if series.is_chance and set(series.values) <= {1, None}]
    all_series = [series for series in all_series if series not in is_certain] or all_series
    if len(axes) == MOST_PLOTTED_AXES:
        return [_heat_map(series, sweep, lang) for series in all_series]
    panels = []
    for subject, group in groupby(all_series, key=lambda series: series.subject):
        curves = list(group)
        for start in range(0, len(curves), LineChart.MOST_CURVES):
            panels.append(_lines(subject, curves[start : start + LineChart.MOST_CURVES], axes[0], lang))
    return panels


def _lines(heading: str, all_series: Sequence[Series], axis: SweepAxis, lang: str) -> Panel:
    are_numbers = all(type(value) is int for value in axis.values)
    return LineChart(
        heading=heading,
        axis=axis.label,
        labels=axis.labels,
        places=axis.values if are_numbers else range(len(axis.values)),
        curves=[Curve(series.label, _floats(series.values)) for series in all_series],
        scale=_scale(all_series[0].is_chance, lang),
    )


def _heat_map(series: Series, sweep: Sweep, lang: str) -> Panel:
    rows, columns = _real_axes(sweep)
    cells = zip(sweep.cells, series.values, strict=True)
    return HeatMap(
        heading=series.label,
        axes=translate(Message("odds-grid-axes", down=rows.label, across=columns.label), lang),
        row_labels=rows.labels,
        column_labels=columns.labels,
        values=_floats(series.values),
        texts=["×" if cell.error else series.text(value, lang) for cell, value in cells],
        scale=_scale(series.is_chance, lang),
    )
