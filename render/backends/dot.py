"""This backend writes a diagram as DOT, which Graphviz lays out."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from html import escape

from ..diagram import Arrow, Box, BoxKind, Diagram, PrintedTable
from ..layout import Plan
from ..styles import BOX_STYLES, HIGHLIGHT, INK, PAPER
from ..text.wrapping import list_marker, wrap
from . import Drawing

_FONT = {"fontname": "Helvetica", "fontsize": "11"}
_HIGHLIGHTED = {"color": HIGHLIGHT, "penwidth": "2.5"}
#: Any other kind of box is a plain rectangle.
_OUTLINES: dict[BoxKind, dict[str, str]] = {
    "question": {"style": "filled,diagonals"},
    "choice": {"style": "filled,diagonals"},
    "case": {"style": "filled,diagonals"},
    "call": {"peripheries": "2"},
    "end": {"style": "filled,rounded,bold"},
    "fork": {"style": "filled,rounded"},
    "label": {"shape": "plain"},
}
_TEXT_WIDTH = 190
_LABEL_WIDTH = 120
#: These end a line of a DOT label, and also say how that line is aligned.
_CENTRED = "\\n"
_FLUSH_LEFT = "\\l"


def dot(diagram: Diagram) -> Drawing:
    """Returns the DOT export, with hints that make dot arrange the chart much as trampel does."""
    plan = Plan(diagram)
    return Drawing(dot_source(diagram, diagram.closing_lines, _columns(plan), plan.flat_edges).encode())


def dot_source(
    diagram: Diagram, closing_lines: list[str], columns: Mapping[Box, Box], flat_edges: Collection[Arrow]
) -> str:
    """Returns DOT that keeps the boxes of each column in line, and the ends of each flat edge level."""
    import graphviz

    ids = diagram.export_ids
    graph = graphviz.Digraph(node_attr={"style": "filled", **_FONT}, edge_attr=_FONT)
    title = _label(diagram.title.splitlines(), _CENTRED)
    graph.attr(label=title, labelloc="t", fontname="Helvetica-Bold", fontsize="17", bgcolor=PAPER)
    for box in diagram.boxes:
        label = _box_label(box)
        attributes = _box_attributes(box, has_words=bool(label))
        graph.node(ids[box], label, group=ids[columns.get(box, box)], **attributes)
    for arrow in diagram.arrows:
        graph.edge(ids[arrow.source], ids[arrow.target], **_arrow_attributes(arrow))
        if arrow in flat_edges:
            with graph.subgraph(graph_attr={"rank": "same"}) as layer:
                layer.node(ids[arrow.source])
                layer.node(ids[arrow.target])
    with graph.subgraph(graph_attr={"rank": "sink"}) as last_layer:
        for number, table in enumerate(diagram.tables):
            last_layer.node(f"table{number}", _table_label(table), shape="plain", style="")
        last_layer.node("footer", _label(closing_lines, _FLUSH_LEFT), shape="plain", style="", fontsize="9")
    return str(graph.source)


def _columns(plan: Plan) -> dict[Box, Box]:
    """Returns, for each box, the top box of the straight line that it should stand in."""
    tops: dict[Box, Box] = {}
    for top in plan.graph.order:
        box: Box | None = top
        while box and box not in tops:
            tops[box] = top
            box = plan.box_below(box)
    return tops


def _label(lines: list[str], line_end: str) -> str:
    """Returns a label that is shown as typed. It never ends in `>`, so Graphviz cannot take it for HTML."""
    escaped = [line.replace("\\", "\\\\").replace("&", "&amp;") for line in lines]
    return "".join(line + line_end for line in escaped)


def _box_label(box: Box) -> str:
    """Returns a box's label, in which the items of a list are flush left. Its number begins no item."""
    label = ""
    for place, line in enumerate(box.lines):
        is_an_item = list_marker(line if place else line.removeprefix(box.prefix)) and len(box.lines) > 1
        label += _label(wrap(line, _TEXT_WIDTH), _FLUSH_LEFT if is_an_item else _CENTRED)
    return label


def _table_label(table: PrintedTable) -> str:
    """Returns a table in the HTML that Graphviz reads between angle brackets."""
    rows = [f'<td border="0" colspan="{len(table.rows[0])}"><b>{_as_html(table.caption)}</b></td>']
    for texts in table.rows:
        rows.append("".join(f"<td>{_as_html(text)}</td>" for text in texts))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<<table border="0" cellborder="1" cellspacing="0" cellpadding="4">{body}</table>>'


def _as_html(text: str) -> str:
    """Escapes a cell's text. Graphviz acts on backslashes even here, and refuses an empty element."""
    return escape(text.replace("\\", "\\\\")) or " "


def _box_attributes(box: Box, *, has_words: bool) -> dict[str, str]:
    attributes = {"shape": "point"}
    if has_words:
        attributes = {"shape": "box", **_OUTLINES.get(box.kind, {}), "fillcolor": BOX_STYLES[box.kind].fill}
    if box.visited:
        attributes |= _HIGHLIGHTED
    if box.fans_out:
        # Keeps its ways out in the order of the file.
        attributes["ordering"] = "out"
    return attributes


def _arrow_attributes(arrow: Arrow) -> dict[str, str]:
    attributes = {"color": INK}
    if arrow.taken:
        attributes |= _HIGHLIGHTED
    if arrow.label:
        # The space keeps the label off its line.
        lines = wrap(arrow.label, _LABEL_WIDTH)
        attributes["label"] = _label([f" {line}" for line in lines], _CENTRED).removesuffix(_CENTRED)
    return attributes
