"""Writes odds as CSV, with the separator and decimal mark that a spreadsheet in that language expects."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from trampel.engine.api import Assumption, assumption_lines
from trampel.engine.api.odds import Odds
from trampel.engine.api.tools import Sweep
from trampel.engine.messages import Translatable

from ..formatting import decimal
from ..i18n import Message, translate
from .series import assumptions_of, labels_of_cells, series_of
from .tables import odds_tables

#: Words stay text, and numbers are written as numbers.
CsvValue = Translatable | Fraction | int | None

_PLACES = 12
_MONTH = "jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez"
_DAY = "mon|tue|wed|thu|fri|sat|sun|diens|mittw|donn|freit|sams|sonn"
#: A spreadsheet would take such a text for a formula, a number, a date, a time or a flag.
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"\s*[=+@#-].*|\s*(true|false|wahr|falsch)\s*|(?=.*\d)([\W\d]|[etz]|[ap]m|({_MONTH}|{_DAY})[a-zä]*+)*",
    re.IGNORECASE | re.DOTALL,
)


def spreadsheet_of(odds: Odds | Sweep, lang: str) -> bytes:
    has_decimal_comma = translate(Message("decimal-mark"), lang) == ","
    text = io.StringIO()
    # LibreOffice parts fields at both `;` and `,`, unless they are quoted.
    writer = csv.writer(text, delimiter=";" if has_decimal_comma else ",", quoting=csv.QUOTE_ALL)
    rows = _rows_of_sweep(odds, lang) if isinstance(odds, Sweep) else _rows_of_odds(odds, lang)
    writer.writerows([_written(field, lang) for field in row] for row in rows)
    # Without a byte order mark, Excel does not take it for UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _written(field: CsvValue, lang: str) -> str:
    if field is None:
        return ""
    if isinstance(field, int):
        return str(field)
    if isinstance(field, Fraction):
        return decimal(field, lang, _PLACES).rstrip("0").rstrip(".,")
    words = translate(field, lang)
    return f"'{words}" if _NOT_TAKEN_AS_TEXT.fullmatch(words) else words


def _rows_of_odds(odds: Odds, lang: str) -> Iterator[list[CsvValue]]:
    yield [
        Message("odds-column-of"),
        Message("odds-column-value"),
        Message("odds-column-chance"),
        Message("odds-at-least"),
        Message("odds-column-mean"),
        *_heading_of_notes(odds.assumptions),
    ]
    notes = _notes(odds.assumptions, lang)
    for table in odds_tables(odds, lang, fold=False):
        for row in table.rows:
            value = row.label if row.number is None else row.number
            yield [table.name, value, row.chance, row.at_least, table.mean, *notes]
            notes = [None] * len(notes)


def _rows_of_sweep(sweep: Sweep, lang: str) -> Iterator[list[CsvValue]]:
    all_series = series_of(sweep, lang)
    assumptions = assumptions_of(sweep)
    has_refusals = any(cell.error for cell in sweep.cells)
    yield [
        *(axis.label for axis in sweep.axes),
        *(series.label for series in all_series),
        *([Message("odds-column-refused")] if has_refusals else []),
        *_heading_of_notes(assumptions),
    ]
    notes = _notes(assumptions, lang)
    for number, (cell, labels) in enumerate(zip(sweep.cells, labels_of_cells(sweep), strict=True)):
        given = zip(cell.given.values(), labels, strict=True)
        row: list[CsvValue] = [value if type(value) is int else label for value, label in given]
        row += [series.values[number] for series in all_series]
        if has_refusals:
            row.append(cell.error.findings[0].message if cell.error else None)
        yield [*row, *notes]
        notes = [None] * len(notes)


def _heading_of_notes(assumptions: Sequence[Assumption]) -> list[CsvValue]:
    return [Message("assumptions")] if assumptions else []


def _notes(assumptions: Sequence[Assumption], lang: str) -> list[CsvValue]:
    """Returns the assumptions for a last column, so that the numbers stay one block to sort or to chart."""
    return [" · ".join(assumption_lines(assumptions, lang))] if assumptions else []
