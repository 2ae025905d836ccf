"""Splits a table, as people paste or save it, into cells that know their places."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..findings import Finding
from ..messages import CONTROL, Message
from ..source import Source, Span
from .parsing.characters import code_point
from .tree import Scalar

#: The first of these that most lines have is the separator. A comma is likeliest inside a cell.
_SEPARATORS = "|\t;,"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?')
_QUOTED_CELL = re.compile(r'"[^"]*"')
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
#: Markdown's editors put a backslash before these signs.
_ESCAPED = re.compile(r"\\([-|*_+<>\[\]#~])")
#: Markdown has such a line below a header.
_RULE = re.compile(r"[ |:+]*[-=]{2}[-= |:+]*|\|[- |:]+\|")
#: This matches Markdown's bold, and the two ways of telling a spreadsheet that a cell is text.
_WRAPPED = re.compile(r"""\*\*(.+)\*\*|="(.*)"|'([-+<>=≤≥\d][^']*)""")

Row = list[Scalar]


class SheetLine(NamedTuple):
    """A SheetLine is one line of a table's text."""

    text: str
    #: The first character stands here.
    start: Span


@dataclass(frozen=True)
class TableSheet:
    """A TableSheet is a table's cells as text. Each row is as long as the header: two cells or more."""

    title: str | None
    header: Row
    rows: list[Row]


def lines_of_file(source: Source) -> list[SheetLine]:
    return [SheetLine(text, Span.at(source, number)) for number, text in enumerate(source.lines, 1)]


def lines_of_text(grid: Scalar) -> list[SheetLine]:
    """Returns the lines under `grid`. Only below a `|` does each have a line of its own in the file."""
    source = grid.span.source
    lines = []
    for number, text in enumerate(grid.rstrip("\n").split("\n"), grid.span.line + 1):
        start = grid.span
        if grid.style == "|" and number <= len(source.lines):
            start = Span.at(source, number, len(source.lines[number - 1]) - len(text) + 1)
        lines.append(SheetLine(text, start))
    return lines


def read_sheet(lines: Sequence[SheetLine], whole: Span) -> TableSheet:
    """Splits lines into cells, or raises `InputError`. Errors with no better place point to `whole`."""
    lines = _without_decoration(lines)
    if lines and (named := _NAMED_SEPARATOR.fullmatch(lines[0].text)):
        separator = named[1]
        lines = lines[1:]
    else:
        separator = _evident_separator(lines)
    rows = [row for row in _split(lines, separator) if any(row)]
    titles = _take_titles(rows)
    if len(rows) < 2:
        raise InputError.at("bad-value", whole, Message("table-needs-rows"))
    if sum(map(len, rows)) > limits.CELLS:
        raise InputError.at("limit", whole, Message("table-too-large", limit=limits.CELLS))
    header, *rows = _without_margins(rows)
    if len(header) < 2:
        raise InputError.at("bad-value", whole, Message("table-needs-rows"))
    _check_lengths(header, rows, pads=separator == "\t")
    return TableSheet(next(iter(titles), None), header, rows)


def _without_decoration(lines: Sequence[SheetLine]) -> list[SheetLine]:
    for text, start in lines:
        if found := CONTROL.search(text):
            message = Message("control-character-typed", code=code_point(found[0]))
            raise InputError.at("control-character", start, message)
    return [line for line in lines if line.text.strip() and not _RULE.fullmatch(line.text.strip())]


def _evident_separator(lines: Sequence[SheetLine]) -> str:
    texts = [_QUOTED_CELL.sub("", line.text) for line in lines]
    for separator in _SEPARATORS:
        if 2 * sum(separator in text for text in texts) >= len(texts):
            return separator
    return _SEPARATORS[0]


def _split(lines: Sequence[SheetLine], separator: str) -> Iterator[Row]:
    if separator == "|":
        # Between bars, quotes are part of the text, and a backslash makes a bar part of it.
        for line in lines:
            yield _placed(_UNESCAPED_BAR.split(line.text), line, separator)
        return
    texts = [f"{line.text}\n" for line in lines]
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    taken = 0
    try:
        for cells in reader:
            yield _placed(cells, lines[taken], separator)
            taken = reader.line_num
    except csv.Error:
        raise InputError.at(
            "limit", lines[taken].start, Message("yaml-text-too-long", limit=limits.TEXT)
        ) from None


def _placed(cells: list[str], line: SheetLine, separator: str) -> Row:
    row = []
    offset = 0
    for cell in cells:
        text = _plain(cell)
        found = max(line.text.find(text, offset), offset)
        span = Span.at(line.start.source, line.start.line, line.start.column + found, len(text))
        if len(text) > limits.TEXT:
            raise InputError.at("limit", span, Message("yaml-text-too-long", limit=limits.TEXT))
        row.append(Scalar(_ESCAPED.sub(r"\1", text) if separator == "|" else text, span))
        offset = max(line.text.find(separator, found + len(text)) + 1, offset)
    return row


def _plain(cell: str) -> str:
    text = " ".join(cell.split())
    if wrapped := _WRAPPED.fullmatch(text):
        return (wrapped[1] or wrapped[2] or wrapped[3] or "").strip()
    return text


def _take_titles(rows: list[Row]) -> list[str]:
    """Takes off the rows above the header. They have one cell, which is not a header's last."""
    titles = []
    last_column = max(map(_filled_length, rows), default=0)
    while len(rows) > 1 and sum(map(bool, rows[0])) == 1 and _filled_length(rows[0]) < last_column:
        titles.append(str(next(filter(None, rows.pop(0)))).lstrip("# "))
    return titles


def _filled_length(row: Row) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell)


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drops the empty columns on either side, such as those outside Markdown's outer bars."""
    first = min(next(place for place, cell in enumerate(row) if cell) for row in rows)
    width = _filled_length(rows[0])
    return [row[first : max(width, _filled_length(row))] for row in rows]


def _check_lengths(header: Row, rows: list[Row], *, pads: bool) -> None:
    """Raises `InputError` for ragged rows. With `pads`, it restores cells lost with trailing tabs."""
    findings = []
    for row in rows:
        if pads:
            row += [Scalar("", row[-1].span)] * (len(header) - len(row))
        if len(row) != len(header):
            message = Message("table-is-ragged", count=len(row), wanted=len(header), line=header[0].span.line)
            findings.append(Finding.at("ragged-table", row[0].span, message))
    if findings:
        raise InputError(*findings)
