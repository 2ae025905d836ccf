"""Writes a sheet of changes: their list in words, and the charts in which they are marked."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trampel.engine.api.changes import ChangeGroup
from trampel.engine.messages import Message, translate

from ..diagram import Diagram
from ..geometry import Size
from ..paging.page_breaks import sheets_of
from ..paging.paper import paper_named, small_print_warnings
from . import Drawing
from .painter import PainterInput, paint, sheet_data


def change_list_data(title: str, groups: Sequence[ChangeGroup], lang: str) -> dict[str, object]:
    """Returns what `typst/changes.typ` needs to set the list."""
    header = ["", translate(Message("heading-before"), lang), translate(Message("heading-now"), lang)]
    return {"title": title, "header": header, "groups": [group._asdict() for group in groups]}


def change_sheet(
    title: str,
    groups: Sequence[ChangeGroup],
    diagrams: Sequence[Diagram],
    lang: str,
    paper: Size | None = None,
) -> Drawing:
    """Returns a PDF with the list of changes, and then each chart on pages of its own."""
    paper = paper or paper_named("a4")
    charts = []
    last_page = page_count(title, groups, lang, paper) if diagrams else 0
    for diagram in diagrams:
        charts.append(sheets_of(diagram, paper, None, last_page + 1))
        last_page += len(charts[-1])
    content = {
        "width": paper.width,
        "height": paper.height,
        "changes": change_list_data(title, groups, lang),
        "sheets": [sheet_data(*sheet) for sheets in charts for sheet in sheets],
    }
    warnings = [warning for sheets in charts for warning in small_print_warnings(sheets)]
    return paint(PainterInput("change_sheet", title, lang, content, warnings))


def page_count(title: str, groups: Sequence[ChangeGroup], lang: str, paper: Size) -> int:
    """Returns how many pages the list of changes takes, which only the typesetter can tell."""
    return len(re.findall(rb"/Type\s*/Page\b", change_sheet(title, groups, (), lang, paper).data))
