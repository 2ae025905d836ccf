"""This is a recursive-descent parser for DOT. It is our own, as no library gives the line of each node."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import pairwise, product

from trampel.engine.api import limits
from trampel.engine.messages import Message

from ..scanner import Scanner
from ..sketch import Sketch, SketchBox

Attributes = dict[str, str]

_GAP = re.compile(r"(?:\s|//[^\n]*|/\*.*?\*/|#[^\n]*)*+", re.S)
_WORD = re.compile(r"(?:[^\W\d]|[^\x00-\x7f\s])(?:\w|[^\x00-\x7f\s])*|-?(?:\.\d+|\d+(?:\.\d*)?)\w*")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"', re.S)
_ESCAPE = re.compile(r"\\.", re.S)
#: All other escapes stay in a quoted name, and get their meaning in a label.
_ESCAPES_IN_QUOTES = {'\\"': '"', "\\\n": ""}
_ANGLE = re.compile("[<>]")
_SUBGRAPH = re.compile(r"subgraph\b|\{", re.I)
_STYLES = frozenset(("color", "fillcolor", "fontcolor", "penwidth", "style"))


class Html(str):
    """An `Html` is a value that stood between angle brackets."""


@dataclass
class DotEdge:
    """A `DotEdge` is an edge with its attributes, and the line that declares it."""

    tail: SketchBox
    head: SketchBox
    attributes: Attributes
    line: int


@dataclass
class Subgraph:
    """A subgraph is a scope, or the graph itself. One that is opened again keeps its defaults and members."""

    name: str
    line: int
    attributes: Attributes = field(default_factory=dict)
    node_defaults: ChainMap[str, str] = field(default_factory=ChainMap)
    edge_defaults: ChainMap[str, str] = field(default_factory=ChainMap)
    #: The members include the nodes of the subgraphs inside this one.
    members: set[SketchBox] = field(default_factory=set)
    subgraphs: dict[Hashable, Subgraph] = field(default_factory=dict)


@dataclass
class DotGraph:
    """A `DotGraph` is a parsed graph, with the attributes of its nodes and edges."""

    root: Subgraph
    is_directed: bool
    is_strict: bool
    nodes: dict[SketchBox, Attributes] = field(default_factory=dict)
    edges: dict[Hashable, DotEdge] = field(default_factory=dict)


class DotParser:
    """A `DotParser` parses the next graph of a text. Each node gets a box in the sketch, without text."""

    def __init__(self, scanner: Scanner, sketch: Sketch) -> None:
        self._scanner = scanner
        self._sketch = sketch
        self._boxes: dict[str, SketchBox] = {}
        self._order: dict[SketchBox, int] = {}
        self._edges_written = 0
        self._graph = self._read_header()
        #: These subgraphs are open, the outermost first.
        self._path: list[Subgraph] = []

    def parse(self) -> DotGraph:
        self._read_block(self._graph.root)
        return self._graph

    def _read_header(self) -> DotGraph:
        self._scanner.take(_GAP)
        line = self._scanner.line
        is_strict = self._takes(r"strict\b")
        is_directed = self._takes(r"digraph\b")
        if not is_directed and not self._takes(r"graph\b"):
            raise self._scanner.unexpected(Message("import-sign", sign="digraph"))
        return DotGraph(Subgraph(self._name() or "", line), is_directed, is_strict)

    def _read_block(self, subgraph: Subgraph) -> None:
        if len(self._path) > limits.NESTING:
            raise self._scanner.error(Message("import-too-deep", limit=limits.NESTING))
        self._path.append(subgraph)
        self._expect("{")
        while not self._takes(r"\}"):
            if self._scanner.is_at_end:
                self._expect("}")
            if not self._takes("[;,]"):
                self._read_statement(subgraph)
        self._path.pop()

    def _read_statement(self, scope: Subgraph) -> None:
        if self._takes(r"node\b"):
            scope.node_defaults.update(self._read_attributes())
        elif self._takes(r"edge\b"):
            scope.edge_defaults.update(self._read_attributes())
        elif self._takes(r"graph\b"):
            scope.attributes.update(self._read_attributes())
        elif not self._takes_an_assignment(scope):
            self._read_nodes_or_edges(scope)

    def _takes_an_assignment(self, scope: Subgraph) -> bool:
        start = self._scanner.offset
        key = self._name()
        if key is None or not self._takes("="):
            self._scanner.offset = start
            return False
        scope.attributes[key] = self._required_name()
        return True

    def _read_nodes_or_edges(self, scope: Subgraph) -> None:
        line = self._scanner.line
        ends = [self._read_end(scope)]
        while self._takes("->|--"):
            ends.append(self._read_end(scope))
        attributes = self._read_attributes()
        if len(ends) > 1:
            for tails, heads in pairwise(map(self._boxes_at, ends)):
                for tail, head in product(tails, heads):
                    self._add_edge(tail, head, attributes, line)
        elif isinstance(ends[0], list):
            for box in ends[0]:
                self._graph.nodes[box].update(attributes)

    def _boxes_at(self, end: Subgraph | list[SketchBox]) -> list[SketchBox]:
        return end if isinstance(end, list) else sorted(end.members, key=self._order.__getitem__)

    def _add_edge(self, tail: SketchBox, head: SketchBox, attributes: Attributes, line: int) -> None:
        """Adds an edge. One that a strict graph has, or one with the same `key`, only gets the attributes."""
        self._edges_written += 1
        self._sketch.check_arrow_count(self._edges_written, line)
        graph = self._graph
        ends = (tail, head) if graph.is_directed else frozenset((tail, head))
        key = None if graph.is_strict else attributes.get("key", self._edges_written)
        edge = graph.edges.setdefault(
            (ends, key), DotEdge(tail, head, dict(self._path[-1].edge_defaults), line)
        )
        edge.attributes.update(attributes)

    def _read_end(self, scope: Subgraph) -> Subgraph | list[SketchBox]:
        if self._scanner.sees(_SUBGRAPH):
            return self._read_subgraph(scope)
        boxes = [self._read_node(scope)]
        while self._takes(","):
            boxes.append(self._read_node(scope))
        return boxes

    def _read_subgraph(self, scope: Subgraph) -> Subgraph:
        line = self._scanner.line
        name = self._name() if self._takes(r"subgraph\b") else None
        labels = [outer.attributes["label"] for outer in self._path if "label" in outer.attributes]
        new = Subgraph(
            name or "",
            line,
            attributes={"label": labels[-1]} if labels else {},
            node_defaults=scope.node_defaults.new_child(),
            edge_defaults=scope.edge_defaults.new_child(),
        )
        subgraph = scope.subgraphs.setdefault(self._scanner.offset if name is None else name, new)
        self._read_block(subgraph)
        return subgraph

    def _read_node(self, scope: Subgraph) -> SketchBox:
        line = self._scanner.line
        name = self._required_name()
        # A port says only where a line meets the box.
        while self._takes(":"):
            self._required_name()
        if name not in self._boxes:
            box = self._boxes[name] = self._sketch.add_box(str(name), "", line)
            self._order[box] = len(self._order)
            self._graph.nodes[box] = dict(scope.node_defaults)
        for subgraph in self._path:
            subgraph.members.add(self._boxes[name])
        return self._boxes[name]

    def _read_attributes(self) -> Attributes:
        attributes = {}
        line = self._scanner.line
        while self._takes(r"\["):
            while not self._takes(r"\]"):
                key = self._required_name()
                attributes[key] = self._required_name() if self._takes("=") else "true"
                self._takes("[;,]")
        if not _STYLES.isdisjoint(attributes):
            self._sketch.note_style(line)
        return attributes

    def _takes(self, pattern: str) -> bool:
        found = self._scanner.take(re.compile(pattern, re.I))
        self._scanner.take(_GAP)
        return found is not None

    def _expect(self, sign: str) -> None:
        if not self._takes(re.escape(sign)):
            raise self._scanner.unexpected(Message("import-sign", sign=sign))

    def _required_name(self) -> str:
        name = self._name()
        if name is None:
            raise self._scanner.unexpected(Message("import-a-name"))
        return name

    def _name(self) -> str | None:
        scanner = self._scanner
        name: str | None = None
        if found := scanner.take(_WORD):
            name = found[0]
        elif scanner.text.startswith("<", scanner.offset):
            name = self._read_html()
        elif scanner.text.startswith('"', scanner.offset):
            name = self._read_quoted()
            while self._takes(r"\+"):
                name += self._read_quoted()
        scanner.take(_GAP)
        return name

    def _read_quoted(self) -> str:
        found = self._scanner.take(_QUOTED)
        if found is None:
            raise self._scanner.error(Message("import-unclosed"))
        self._scanner.take(_GAP)
        return _ESCAPE.sub(lambda escape: _ESCAPES_IN_QUOTES.get(escape[0], escape[0]), found[1])

    def _read_html(self) -> Html:
        scanner = self._scanner
        start = scanner.offset
        depth = 0
        for angle in _ANGLE.finditer(scanner.text, start):
            depth += 1 if angle[0] == "<" else -1
            if not depth:
                scanner.offset = angle.end()
                return Html(scanner.text[start + 1 : angle.start()])
        raise scanner.error(Message("import-unclosed"))
