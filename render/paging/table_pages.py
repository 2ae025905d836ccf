"""Gives pages of their own to tables that would leave no room for their chart."""

from __future__ import annotations

import math
from dataclasses import replace

from ..diagram import Box, Diagram, PrintedTable
from ..geometry import Size
from .paper import best_fit

#: A table may take this share of a page's height, and still stand below its chart.
_SHARE_BESIDE_A_CHART = 0.75


def with_large_tables_apart(diagram: Diagram, paper: Size) -> tuple[Diagram, list[Diagram]]:
    """Returns the diagram without its large tables, and a diagram for each of their pages."""
    room = Size(paper.width, paper.height * _SHARE_BESIDE_A_CHART)
    large = [table for table in diagram.tables if not _fits(_page_of(table, diagram), room)]
    pages = [page for table in large for page in _pages_of(table, diagram, paper)]
    return replace(diagram, tables_apart=frozenset(large)), pages


def _pages_of(table: PrintedTable, diagram: Diagram, paper: Size) -> list[Diagram]:
    """Returns as few pages as the table needs. A table that is too wide stays in one piece."""
    rows = len(table.rows) - 1
    count = 1
    while count < rows:
        pages = [_page_of(part, diagram) for part in table.in_parts(math.ceil(rows / count))]
        if all(_fits(page, paper) for page in pages):
            return pages
        count += 1 + count // 4
    return [_page_of(table, diagram)]


def _page_of(table: PrintedTable, diagram: Diagram) -> Diagram:
    holder = Box("label", "", tables=(table,))
    return replace(diagram, boxes=[holder], arrows=[], facts=(), has_the_start=False)


def _fits(page: Diagram, paper: Size) -> bool:
    return best_fit(page, paper, effort=0).is_readable
