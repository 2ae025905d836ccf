"""A diagram as DOT or Mermaid, for other tools to lay out. Ids are generated, so that any node id is safe."""

from __future__ import annotations

import json
import re
from typing import Any

from .diagram import Box, Diagram
from .grid import Grid
from .metrics import Metrics
from .scene import FILLS, INK, PAPER, PATH

_DOT_SHAPES = {
    "question": {"shape": "box", "style": "filled,diagonals"},
    "case": {"shape": "box", "style": "filled,diagonals"},
    "action": {"shape": "box"},
    "call": {"shape": "box", "peripheries": "2"},
    "end": {"shape": "box", "style": "filled,rounded,bold"},
    "otherwise": {"shape": "plain"},
    "fork": {"shape": "box", "style": "filled,rounded"},
}
_MERMAID_SHAPES = {
    "question": "{{ }}",
    "case": "{{ }}",
    "call": "[[ ]]",
    "end": "([ ])",
    "fork": "(( ))",
    "otherwise": "( )",
}


def _footnotes(diagram: Diagram) -> list[str]:
    return [
        *(f"{mark} {line}" for mark, text in diagram.legend.items() for line in text.splitlines()),
        diagram.footer,
    ]


def _words(box: Box) -> list[str]:
    return [line for text in box.lines for line in Metrics().wrap(text, 190)]


def dot(diagram: Diagram) -> str:
    import graphviz

    def label(lines: list[str], ending: str = "\\n") -> Any:
        return graphviz.nohtml(
            "".join(line.replace("\\", "\\\\").replace("&", "&amp;") + ending for line in lines)
        )

    grid, ids = Grid(diagram), {box: f"n{number}" for number, box in enumerate(diagram.boxes)}
    groups = {strand: f"g{number}" for number, strand in enumerate(dict.fromkeys(grid.strand_of.values()))}
    groups |= {row.strands[0]: "main" for row in grid.rows}
    font = {"fontname": "Helvetica", "fontsize": "11"}
    graph = graphviz.Digraph(node_attr={"style": "filled", **font}, edge_attr=font)
    graph.attr(
        label=label(diagram.title.splitlines()),
        labelloc="t",
        fontname="Helvetica-Bold",
        fontsize="17",
        bgcolor=PAPER,
    )
    for box, id in ids.items():
        look = (
            {"shape": "point"}
            if not _words(box)
            else {**_DOT_SHAPES[box.kind], "fillcolor": FILLS.get(box.kind, PAPER)}
        )
        look |= {"color": PATH, "penwidth": "2.5"} if box.visited else {}
        look |= {"ordering": "out"} if box.kind == "fork" else {}
        graph.node(id, label(_words(box)), group=groups[grid.strand_of[box]], **look)
    for arrow in diagram.arrows:
        look = {"color": PATH, "penwidth": "2.5"} if arrow.taken else {"color": INK}
        graph.edge(ids[arrow.source], ids[arrow.target], f" {arrow.label}" if arrow.label else None, **look)
        if grid.is_level(arrow):
            with graph.subgraph(graph_attr={"rank": "same"}) as level:
                level.node(ids[arrow.source])
                level.node(ids[arrow.target])
    with graph.subgraph(graph_attr={"rank": "sink"}) as last:
        last.node("footer", label(_footnotes(diagram), "\\l"), shape="plain", style="", fontsize="9")
    return str(graph.source)


def mermaid(diagram: Diagram) -> str:
    def label(lines: list[str]) -> str:
        """Every sign goes as its number, which neither Mermaid, Markdown nor HTML acts on."""
        safe = (re.sub(r"[^\w ,?]|_", lambda found: f"#{ord(found[0])};", line) for line in lines)
        return f'"{"<br>".join(safe) or " "}"'

    ids = {box: f"n{number}" for number, box in enumerate(diagram.boxes)}
    lines = ["---", f"title: {json.dumps(diagram.title, ensure_ascii=False)}", "---", "flowchart TD"]
    for box, id in ids.items():
        lines.append(f"  {id}{_MERMAID_SHAPES.get(box.kind, '[ ]').replace(' ', label(box.lines))}")
    for arrow in diagram.arrows:
        text = f"|{label([arrow.label])}|" if arrow.label else ""
        lines.append(f"  {ids[arrow.source]} {'==>' if arrow.taken else '-->'}{text} {ids[arrow.target]}")
    # An invisible link puts the legend below the chart, and no-break spaces keep it from becoming a column.
    legend = [line.replace(" ", "\xa0") for note in _footnotes(diagram) for line in Metrics().wrap(note, 400)]
    rows = Grid(diagram).row_of
    lines.append(f"  {ids[max(rows, key=rows.__getitem__)]} ~~~ footer[{label(legend)}]")
    lines.append("  style footer fill:none,stroke:none")
    lines += [f"  style {id} stroke:{PATH},stroke-width:3px" for box, id in ids.items() if box.visited]
    return "\n".join([*lines, ""])
