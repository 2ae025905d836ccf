"""This backend writes a diagram as text that Mermaid lays out."""

from __future__ import annotations

import json
import re

from ..diagram import Arrow, BoxKind, Diagram, PrintedTable
from ..layout import Plan
from ..styles import HIGHLIGHT
from ..text.wrapping import wrap_all
from . import Drawing

_FOOTER_WIDTH = 400
_OUTLINES: dict[BoxKind, str] = {
    "question": "{{%s}}",
    "choice": "{{%s}}",
    "case": "{{%s}}",
    "action": "[%s]",
    "connector": "[%s]",
    "call": "[[%s]]",
    "end": "([%s])",
    "fork": "((%s))",
    "label": "(%s)",
}


def mermaid(diagram: Diagram) -> Drawing:
    ids = diagram.export_ids
    statements = []
    for box in diagram.boxes:
        statements.append(ids[box] + _OUTLINES[box.kind] % _label(box.lines))
    for arrow in diagram.arrows:
        statements.append(f"{ids[arrow.source]} {_line(arrow)} {ids[arrow.target]}")
    # An invisible line from the lowest box puts each table, and the footer, below the chart.
    depth = Plan(diagram).depth
    lowest = ids[max(depth, key=depth.__getitem__)]
    for number, table in enumerate(diagram.tables):
        statements.append(f"{lowest} ~~~ table{number}[{_table_label(table)}]")
    footer = _unbroken_label(wrap_all(diagram.closing_lines, _FOOTER_WIDTH))
    statements.append(f"{lowest} ~~~ footer[{footer}]")
    statements.append("style footer fill:none,stroke:none")
    for box in diagram.boxes:
        if box.visited:
            statements.append(f"style {ids[box]} stroke:{HIGHLIGHT},stroke-width:3px")

    title = json.dumps(diagram.title, ensure_ascii=False)
    lines = ["---", f"title: {title}", "---", "flowchart TD"]
    lines += [f"  {statement}" for statement in statements]
    return Drawing("".join(f"{line}\n" for line in lines).encode())


def _line(arrow: Arrow) -> str:
    line = "==>" if arrow.taken else "-->"
    if arrow.label:
        line += f"|{_label([arrow.label])}|"
    return line


def _table_label(table: PrintedTable) -> str:
    return _unbroken_label([table.caption, *(" | ".join(row) for row in table.rows)])


def _unbroken_label(lines: list[str]) -> str:
    """Returns a label with no-break spaces, which Mermaid cannot wrap into a narrow column."""
    return _label([line.replace(" ", "\xa0") for line in lines])


def _label(lines: list[str]) -> str:
    """Returns a label with each sign as its character code, so that Mermaid shows it as typed."""
    escaped = [re.sub(r"[^\w ,?]|_", lambda found: f"#{ord(found[0])};", line) for line in lines]
    # Mermaid refuses an empty label.
    text = "<br>".join(escaped) or " "
    return f'"{text}"'
