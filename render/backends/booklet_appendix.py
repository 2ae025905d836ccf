"""The appendix of a booklet lists its terms, settings, kinds and assumptions, for `typst/booklet.typ`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from trampel.engine.api import (
    Assumption,
    Presenter,
    ReferenceValue,
    attribute_tables,
    setting_values,
    term_meanings,
)
from trampel.engine.messages import Message, translate

from ..diagram.marks import ASSUMPTION, HOUSE_RULE, Marks


class AppendixTable(TypedDict):
    """An `AppendixTable` is one table of the appendix."""

    #: The header is empty if the table has none.
    header: list[str]
    rows: list[list[str]]
    #: This column takes the width that the others leave.
    wide_column: int | None


class AppendixSection(TypedDict):
    """An `AppendixSection` is a heading with its tables."""

    title: str
    tables: list[AppendixTable]


def appendix_sections(presenters: Sequence[Presenter], marks: Marks) -> list[AppendixSection]:
    """Returns the sections that are not empty. What several flows share is listed once."""
    lang = presenters[0].lang

    def marked(text: str, assumption: Assumption | None) -> str:
        return " ".join([text, *(f"({mark})" for mark in marks.marks_for(filter(None, [assumption]), lang))])

    def value(fact: ReferenceValue) -> str:
        return marked(fact.value, fact.assumption)

    terms = [[marked(*meaning)] for presenter in presenters for meaning in term_meanings(presenter)]
    settings = [[fact.label, value(fact)] for presenter in presenters for fact in setting_values(presenter)]
    kinds: list[AppendixTable] = []
    for table in (table for presenter in presenters for table in attribute_tables(presenter)):
        rows = [[label, *map(value, facts)] for label, facts in table.rows]
        kinds += [found for found in _tables(rows, ["", *table.header]) if found not in kinds]
    notes = {letter: list(map(list, marks.entries(letter).items())) for letter in (HOUSE_RULE, ASSUMPTION)}

    sections = [
        (Message("booklet-terms"), _tables(terms, [], wide_column=0)),
        (Message("booklet-settings"), _tables(settings, [])),
        (Message("booklet-kinds"), kinds),
        (Message("booklet-house-rules"), _tables(notes[HOUSE_RULE], [], wide_column=1)),
        (Message("booklet-assumptions"), _tables(notes[ASSUMPTION], [], wide_column=1)),
    ]
    return [
        AppendixSection(title=translate(title, lang), tables=tables) for title, tables in sections if tables
    ]


def _tables(rows: list[list[str]], header: list[str], wide_column: int | None = None) -> list[AppendixTable]:
    """Returns a list of one table without repeated rows, or an empty list if there are no rows."""
    distinct = [list(row) for row in dict.fromkeys(map(tuple, rows))]
    return [AppendixTable(header=header, rows=distinct, wide_column=wide_column)] if rows else []
