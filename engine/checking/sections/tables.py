"""Checks an entry under `tables`."""

from __future__ import annotations

from dataclasses import replace

from ...dice import Dice
from ...errors import InputError
from ...messages import Message, Text, Translatable
from ...model import types
from ...model.declarations import Declaration
from ...model.tables import Cell, Heading, Table
from ...number_keys import parse_least, parse_number_key
from ...reading.documents import DocumentStore
from ...reading.sheets import TableSheet, lines_of_file, lines_of_text, read_sheet
from ...reading.tree import Map, Scalar, is_broken
from ...spelling import fold, with_plain_dashes
from ..context import Context
from ..expressions.keys import spreadsheet_damage, warn_of_damaged_text
from ..inputs.values import BadValue, check_dice, read_value
from .declarations import DeclarationChecker

#: With more words among its cells, a table was not meant to hold numbers.
_MOST_TYPOS = 3


class TableChecker:
    """A TableChecker reads the cells of tables, each as the type under its `of`."""

    def __init__(self, context: Context, store: DocumentStore, declarations: DeclarationChecker) -> None:
        self._context = context
        self._log = context.log
        self._store = store
        self._declarations = declarations

    def check(self, name: Scalar, entry: Map, ruling: str | None) -> Table | None:
        """Returns the table, or None if its cells cannot be made out."""
        declaration = self._declaration_of_cells(name, entry)
        title = self._context.optional_label(entry, "title")
        try:
            sheet = self._sheet(name, entry)
        except InputError as error:
            self._log.extend(error.findings)
            return None
        if sheet is None or declaration.type == types.UNKNOWN or not self._has_headings(sheet):
            return None
        if "of" not in entry and self._is_reported_as_words(name, sheet):
            return None
        advice = "" if "of" in entry else Message("advice-type-of-cells")
        return Table(
            name=str(name),
            title=title or Text.plain(sheet.title or name.replace("_", " ")),
            corner=str(sheet.header[0]),
            rows=tuple(Heading(str(row[0]), row[0].span) for row in sheet.rows),
            columns=tuple(Heading(str(cell), cell.span) for cell in sheet.header[1:]),
            declaration=declaration,
            cells=tuple(
                tuple(self._cell(cell, declaration, advice) for cell in row[1:]) for row in sheet.rows
            ),
            ruling=ruling,
        )

    def _is_reported_as_words(self, name: Scalar, sheet: TableSheet) -> bool:
        cells = [cell for row in sheet.rows for cell in row[1:]]
        words = [cell for cell in cells if fold(cell) and not any(map(str.isdigit, cell))]
        if len(words) > _MOST_TYPOS:
            self._log.add("bad-value", words[0].span, Message("table-of-words", name=name))
        return len(words) > _MOST_TYPOS

    def _declaration_of_cells(self, name: Scalar, entry: Map) -> Declaration:
        declaration = Declaration(name=str(name), label=Text.plain(str(name)), type=types.INT)
        if "of" in entry:
            declaration = self._declarations.declare_item(name, entry["of"], "item")
        return replace(declaration, spoken_as=Message("cell-of-table", name=name))

    def _sheet(self, name: Scalar, entry: Map) -> TableSheet | None:
        if "grid" in entry and "file" in entry:
            self._log.add("conflicting-keys", entry.key("file").span, Message("grid-and-file"))
        elif grid := entry.scalar("grid"):
            return read_sheet(lines_of_text(grid), grid.span)
        elif file := entry.scalar("file"):
            if source := self._store.open_sheet(file):
                return read_sheet(lines_of_file(source), file.span)
        elif not is_broken(entry.get("grid")) and not is_broken(entry.get("file")):
            self._log.add("missing-key", name.span, Message("table-without-cells", name=name))
        return None

    def _has_headings(self, sheet: TableSheet) -> bool:
        """Returns whether the sheet has usable headings, and reports those that are not."""
        corner = sheet.header[0]
        row_headings = [row[0] for row in sheet.rows]
        if all(map(parse_number_key, [corner, *row_headings])):
            self._log.add("bad-value", corner.span, Message("table-without-header", corner=corner))
            return False
        empty = [heading for heading in (*sheet.header[1:], *row_headings) if not heading]
        for heading in empty:
            self._log.add("bad-value", heading.span, Message("heading-is-empty"))
        return not empty

    def _cell(self, written: Scalar, declaration: Declaration, advice: Translatable) -> Cell:
        if (
            with_plain_dashes(written) == "-"
            and declaration.type.optional
            and not _has_member(declaration, written)
        ):
            return Cell(None, str(written))
        least = parse_least(written) if isinstance(declaration.type, types.IntType) else None
        try:
            value = read_value(declaration, written if least is None else Scalar(str(least), written.span))
        except BadValue as bad:
            cause = spreadsheet_damage(written) or Message("fault-in-cell", cause=bad.cause, advice=advice)
            self._log.add(bad.id, written.span, cause)
            return Cell(None, str(written))
        if isinstance(declaration.type, types.TextType):
            warn_of_damaged_text(written, self._log)
        if isinstance(value, Dice):
            check_dice(value, written.span, self._log)
        return Cell(value, str(written))


def _has_member(declaration: Declaration, word: str) -> bool:
    return isinstance(declaration.type, types.EnumType) and fold(word) in declaration.type.enum.by_spelling
