"""Reads a DOT graph as Graphviz draws it, with the text and the arrowheads that it shows."""

from __future__ import annotations

import re

from trampel.engine.messages import Message

from ..labels.css import is_zero, leaves_no_ink
from ..labels.html import text_of_html
from ..labels.plain_text import unescaped
from ..scanner import Scanner
from ..sketch import Sketch, SketchBox, SketchShape
from .parser import Attributes, DotEdge, DotGraph, DotParser, Html, Subgraph

#: This says what escapes such as `\N` stand for, by their letter.
_Names = dict[str, str]

_ESCAPE = re.compile(r"\\(.)", re.S)
_LINE_ENDS = dict.fromkeys("nlr", "\n")
#: This matches an escape, a sign that parts the fields of a record, or the name of a port.
_RECORD_SYNTAX = re.compile(r"(\\.)|[{}|]|<[^<>]*>", re.S)
#: These ends of a line point nowhere.
_BLUNT_END = re.compile(r"(?:[oelr]*(?:none|dot|box|diamond|tee|crow))+")
_TOOLTIPS = ("tooltip", "edgetooltip", "labeltooltip", "tailtooltip", "headtooltip")
_SHAPES: dict[str, SketchShape] = {
    **dict.fromkeys(("diamond", "mdiamond", "hexagon"), "decision"),
    **dict.fromkeys(("plain", "plaintext", "none", "note"), "words"),
    **dict.fromkeys(("point", "circle", "doublecircle"), "dot"),
}


def read_dot(text: str, sketch: Sketch, first_line: int = 1) -> None:
    sketch.is_wrapped_by_hand = True
    scanner = Scanner(text, sketch, first_line)
    _Reader(DotParser(scanner, sketch).parse(), sketch).read()
    while not scanner.is_at_end:
        sketch.warn(scanner.line, Message("import-another-chart"))
        _Reader(DotParser(scanner, sketch).parse(), sketch).read()


class _Reader:
    """A `_Reader` fills the sketch from one parsed graph."""

    def __init__(self, graph: DotGraph, sketch: Sketch) -> None:
        self._graph = graph
        self._sketch = sketch

    def read(self) -> None:
        root = self._graph.root
        names = {"G": root.name, "E": ""}
        title = self._text(root.attributes.get("label", ""), names, root.line)
        self._sketch.add_title(self._if_legible(title, root.attributes, root.line), root.line)
        self._add_tooltips("", root.attributes, names, root.line)
        self._read_clusters(root)
        for box, attributes in self._graph.nodes.items():
            self._read_node(box, attributes)
        for edge in self._graph.edges.values():
            self._read_edge(edge)

    def _read_clusters(self, parent: Subgraph) -> None:
        for subgraph in parent.subgraphs.values():
            attributes = subgraph.attributes
            is_cluster = subgraph.name.lower().startswith("cluster") or "cluster" in attributes
            has_its_own_label = attributes.get("label") != parent.attributes.get("label")
            if (is_cluster or has_its_own_label) and not _is_invisible(attributes):
                names = {"G": subgraph.name, "E": ""}
                title = self._text(attributes.get("label", ""), names, subgraph.line)
                self._add_tooltips(title, attributes, names, subgraph.line)
                self._sketch.note_group(title, subgraph.line)
                for box in subgraph.members if title else ():
                    box.groups += (title,)
            self._read_clusters(subgraph)

    def _read_node(self, box: SketchBox, attributes: Attributes) -> None:
        shape = attributes.get("shape", "").lower()
        label = attributes.get("label", r"\N")
        names = {"G": self._graph.root.name, "N": box.name, "E": ""}
        if shape in ("record", "mrecord") and not isinstance(label, Html):
            label = _RECORD_SYNTAX.sub(lambda found: found[1] or r"\n", label)
        names["L"] = _with_names(label, names)
        text = self._text(label, names, box.line)
        if shape == "point":
            # A point shows no label.
            self._sketch.warn_hidden(text if "label" in attributes else "", box.line)
            text = ""
        text = f"{text}\n{self._text(attributes.get('xlabel', ''), names, box.line)}".strip()
        if _is_invisible(attributes):
            box.shape = "hidden"
            self._sketch.warn_hidden(text, box.line)
            return
        box.text = self._if_legible(text, attributes, box.line)
        box.shape = _shape(attributes)
        box.has_outline = shape not in ("plain", "plaintext", "none") and not _is_blank_line(attributes)
        if not box.text and not box.has_outline:
            box.shape = "hidden"
        self._add_tooltips(box.text, attributes, names, box.line)

    def _read_edge(self, edge: DotEdge) -> None:
        attributes = edge.attributes
        tail, head = edge.tail.name, edge.head.name
        operator = "->" if self._graph.is_directed else "--"
        names = {"G": self._graph.root.name, "T": tail, "H": head, "E": f"{tail}{operator}{head}"}
        names["L"] = _with_names(attributes.get("label", ""), names)
        labels = (attributes.get(key, "") for key in ("taillabel", "label", "xlabel", "headlabel"))
        label = " ".join(self._text(label, names, edge.line) for label in labels).strip()
        if _is_invisible(attributes):
            self._sketch.warn_hidden(f"{tail} → {head} {label}", edge.line)
            return
        label = self._if_legible(label, attributes, edge.line)
        forward, backward = _heads(attributes, self._graph.is_directed)
        has_heads = (forward or backward) and not leaves_no_ink(attributes.get("color", ""))
        if _is_blank_line(attributes) and not has_heads:
            self._sketch.warn_hidden(f"{tail} → {head}", edge.line)
            self._sketch.add_note(label, edge.line)
        else:
            self._sketch.add_line(edge.tail, edge.head, label, edge.line, forward=forward, backward=backward)
        self._add_tooltips(f"{edge.tail.text} → {edge.head.text}", attributes, names, edge.line)

    def _add_tooltips(self, subject: str, attributes: Attributes, names: _Names, line: int) -> None:
        for key in _TOOLTIPS:
            self._sketch.add_tooltip(subject, self._text(attributes.get(key, ""), names, line), line)

    def _if_legible(self, text: str, attributes: Attributes, line: int) -> str:
        if not leaves_no_ink(attributes.get("fontcolor", "")):
            return text
        self._sketch.warn_hidden(text, line)
        return ""

    def _text(self, label: str, names: _Names, line: int) -> str:
        if isinstance(label, Html):
            text = text_of_html(" ".join(label.split()), line, self._sketch, is_dot=True)
            return _with_names(text, names | {"\\": "\\"}).strip()
        text = _ESCAPE.sub(lambda found: _LINE_ENDS.get(found[1], found[1]), _with_names(label, names))
        return unescaped(text).strip()


def _with_names(label: str, names: _Names) -> str:
    return _ESCAPE.sub(lambda found: names.get(found[1], found[0]), label)


def _is_invisible(attributes: Attributes) -> bool:
    return "invis" in attributes.get("style", "")


def _is_blank_line(attributes: Attributes) -> bool:
    """Returns whether the line of an edge, or the outline of an unfilled node, is invisible."""
    has_no_ink = leaves_no_ink(attributes.get("color", "")) or is_zero(attributes.get("penwidth", ""))
    return has_no_ink and "filled" not in attributes.get("style", "")


def _heads(attributes: Attributes, is_directed: bool) -> tuple[bool, bool]:
    """Returns whether an edge points forward and backward. A blunt end counts if neither is a head."""
    direction = attributes.get("dir", "forward" if is_directed else "none")
    head = attributes.get("arrowhead", "") if direction in ("forward", "both") else "none"
    tail = attributes.get("arrowtail", "") if direction in ("back", "both") else "none"
    forward = not _BLUNT_END.fullmatch(head)
    backward = not _BLUNT_END.fullmatch(tail)
    if forward or backward:
        return forward, backward
    return head != "none", head == "none" and tail != "none"


def _shape(attributes: Attributes) -> SketchShape:
    style = attributes.get("style", "")
    shape = _SHAPES.get(attributes.get("shape", "").lower(), "plain")
    if "diagonals" in style:
        return "decision"
    if "rounded" in style and shape == "plain":
        return "terminal" if "bold" in style else "rounded"
    return shape
