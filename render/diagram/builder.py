"""Builds the diagram of a flow: it has the boxes made, and connects them with arrows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from trampel.engine.api import (
    AnswersNode,
    CasesNode,
    Chart,
    EndNode,
    Exit,
    Node,
    Presenter,
    Trace,
    arrow_label,
    reference_numbers,
    roll_rules_of_chart,
    yes_or_no,
)
from trampel.engine.messages import Message, translate

from . import Arrow, Box, Diagram
from .boxes import BookletPlace, BoxMaker


def diagram_of(
    presenter: Presenter,
    *,
    chart: Chart | None = None,
    conditions: bool = False,
    trace: Trace | None = None,
    booklet: BookletPlace | None = None,
    current: Node | None = None,
) -> Diagram:
    """Returns the diagram of the presenter's chart, or of a `chart` that it calls.

    `conditions` adds each box's logic to its text. `trace` marks the path of a run that is now at `current`.
    """
    chart = chart or presenter.rules.chart
    nodes = sorted(chart.nodes.values(), key=lambda node: node.id != chart.start)
    boxes = BoxMaker(presenter, conditions, trace, booklet)
    for node in _in_order_met(nodes, chart):
        boxes.add(node, is_current=node is current)
    arrows = _ArrowMaker(presenter, chart, boxes, taken=trace.exits if trace else ())
    for node in nodes:
        for exit in node.exits:
            arrows.add(node, exit)
    return Diagram(
        lang=presenter.lang,
        title=chart.title(presenter.lang),
        footer=_footer(presenter, chart),
        boxes=arrows.boxes(),
        arrows=arrows.all,
        legend=boxes.legend(),
        facts=(*roll_rules_of_chart(chart, presenter), *reference_numbers(chart, presenter)),
        has_marks_apart=booklet is not None,
    )


def _in_order_met(nodes: list[Node], chart: Chart) -> list[Node]:
    """Returns the nodes in the order in which a reader meets them. An end follows the first arrow into it."""
    met = []
    for node in nodes:
        targets = (chart.nodes.get(exit.target or "") for exit in node.exits)
        met += [node, *(target for target in targets if isinstance(target, EndNode))]
    return list(dict.fromkeys(met))


def _footer(presenter: Presenter, chart: Chart) -> str:
    rules = presenter.rules
    pack = rules.pack(presenter.lang) if rules.pack else ""
    version = rules.version and translate(Message("drawing-version", version=rules.version), presenter.lang)
    return " · ".join(filter(None, [pack, version, chart.name]))


class _ArrowMaker:
    """An `_ArrowMaker` makes the arrow for each exit, and places the starts, cases and copies of ends."""

    def __init__(self, presenter: Presenter, chart: Chart, boxes: BoxMaker, taken: Collection[Exit]) -> None:
        self._presenter = presenter
        self._lang = presenter.lang
        self._start = chart.start
        self._made = boxes
        self._taken = taken
        self._starts: list[Box] = []
        self._cases_and_ends: list[Box] = []
        self._end_copies: Counter[str] = Counter()
        self.all: list[Arrow] = []

    def boxes(self) -> list[Box]:
        originals = [box for box in self._made.nodes.values() if not self._is_replaced(box)]
        return self._starts + originals + self._cases_and_ends

    def _is_replaced(self, box: Box) -> bool:
        """Returns whether copies of a box, or a connector for each start, are drawn in its place."""
        return bool(self._starts) if box.node_id == self._start else box.node_id in self._end_copies

    def add(self, node: Node, exit: Exit) -> None:
        taken = exit in self._taken
        source = self._made.nodes[node.id]
        word = arrow_label(node, exit, self._presenter)
        if isinstance(node, CasesNode):
            source = self._add_case(source, exit)
            if source.text.endswith("?") and not word:
                word = translate(yes_or_no(True), self._lang)
        elif isinstance(node, AnswersNode) and node.chooses_start:
            source = self._add_start(exit, word)
            word = ""
        elif exit.id == "otherwise" and not word:
            word = translate(Message("drawing-otherwise"), self._lang)

        target = self._made.nodes.get(exit.target or "")
        if target is None:
            return
        if target.kind == "end":
            target = self._add_copy_of_end(target, visited=taken)
        mark = self._made.arrow_marks[exit]
        self.all.append(Arrow(source, target, exit.id, word, mark, taken, wants_connector=exit.connector))

    def _add_start(self, exit: Exit, label: str) -> Box:
        text = translate(Message("drawing-start"), self._lang)
        if exit.label:
            text = f"{text}: {label}"
        start = Box("connector", self._start, part=exit.id, text=text, visited=exit in self._taken)
        self._starts.append(start)
        return start

    def _add_case(self, fork: Box, exit: Exit) -> Box:
        otherwise = translate(Message("drawing-otherwise"), self._lang)
        case = self._made.cases.get(exit) or Box("label", fork.node_id, part=exit.id, text=otherwise)
        case = replace(case, visited=exit in self._taken, current=fork.current and fork.kind == "fork")
        self._cases_and_ends.append(case)
        self.all.append(Arrow(fork, case, taken=case.visited))
        return case

    def _add_copy_of_end(self, end: Box, *, visited: bool) -> Box:
        """Adds a copy of an end for one arrow, which then needs no line across the chart."""
        self._end_copies[end.node_id] += 1
        count = self._end_copies[end.node_id]
        # The first copy takes the place and the id of the original, unless that has to stay as the start.
        part = str(count) if count > 1 or end.node_id == self._start else ""
        copy = replace(end, part=part, visited=visited, current=end.current and visited, turn_over=False)
        self._cases_and_ends.append(copy)
        return copy
