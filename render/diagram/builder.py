"""Makes the diagram of a flow. This is the only part of drawing that knows the engine's model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from trampel.engine.api import (
    ActionNode,
    AnswersNode,
    Case,
    CasesNode,
    Chart,
    EndNode,
    Exit,
    Lookup,
    Node,
    Presenter,
    QuestionNode,
    Table,
    Trace,
    all_steps,
    arrow_label,
    box_assumptions,
    exception_in_words,
    logic_lines,
    lookups_of_node,
    reference_numbers,
    roll_rules_of_chart,
    worded_table,
    yes_or_no,
)
from trampel.engine.messages import Message, translate

from . import FOOTNOTE, Arrow, Box, BoxKind, Diagram, PrintedTable
from .marks import Marks


def diagram_of(
    presenter: Presenter,
    *,
    conditions: bool = False,
    trace: Trace | None = None,
    within: BookletPlace | None = None,
    current: Node | None = None,
) -> Diagram:
    """`conditions` adds each box's logic to its text. `trace` marks the path of a run, now at `current`."""
    return _DiagramBuilder(presenter, conditions, trace, within, current).build()


@dataclass(frozen=True)
class BookletPlace:
    """The place of a chart in a booklet."""

    #: The presenter's own, or one that it calls.
    chart: Chart
    marks: Marks
    #: Where the charts that it calls begin.
    pages: Mapping[Chart, int]


#: Two answers with at most this many letters each leave their box as Yes and No do.
_SHORT_ANSWER = 10


@dataclass(frozen=True)
class _ExitMarks:
    on_case: tuple[str, ...]
    on_arrow: str | None


class _DiagramBuilder:
    def __init__(
        self,
        presenter: Presenter,
        conditions: bool,
        trace: Trace | None,
        within: BookletPlace | None,
        current: Node | None,
    ) -> None:
        self._current = current
        self._presenter = presenter
        self._within = within
        self._chart = within.chart if within else presenter.rules.chart
        self._lang = presenter.lang
        self._shows_conditions = conditions
        self._visited: Collection[Node] = trace.nodes if trace else ()
        self._taken: Collection[Exit] = trace.exits if trace else ()
        self._cells_read = trace.cells if trace else set()
        self._legend = within.marks if within else Marks()
        self._exceptions: dict[str, None] = {}
        self._tables: dict[Table, PrintedTable] = {}
        self._exit_marks: dict[Exit, _ExitMarks] = {}
        self._node_boxes: dict[str, Box] = {}
        #: Cases, and the copies of ends.
        self._extra_boxes: list[Box] = []
        self._starts: list[Box] = []
        self._end_copies: Counter[str] = Counter()
        self._arrows: list[Arrow] = []

    def build(self) -> Diagram:
        start_first = sorted(self._chart.nodes.values(), key=lambda node: node.id != self._chart.start)
        for node in self._in_order_met(start_first):
            self._add_node(node)
        for node in start_first:
            for exit in node.exits:
                self._add_exit(node, exit)
        originals = [box for box in self._node_boxes.values() if not self._is_replaced(box)]
        return Diagram(
            lang=self._lang,
            title=self._chart.title(self._lang),
            footer=self._footer(),
            boxes=self._starts + originals + self._extra_boxes,
            arrows=self._arrows,
            legend=self._legend.entries()
            | ({FOOTNOTE: "\n".join(self._exceptions)} if self._exceptions else {}),
            facts=(
                *roll_rules_of_chart(self._chart, self._presenter),
                *reference_numbers(self._chart, self._presenter),
            ),
            has_marks_apart=self._within is not None,
        )

    def _in_order_met(self, nodes: list[Node]) -> list[Node]:
        """The order in which marks are numbered. A reader meets an end at the first arrow into it."""
        met = []
        for node in nodes:
            met.append(node)
            for exit in node.exits:
                target = self._chart.nodes.get(exit.target or "")
                if isinstance(target, EndNode):
                    met.append(target)
        return list(dict.fromkeys(met))

    def _is_replaced(self, box: Box) -> bool:
        """By copies of it, or by a connector for each start."""
        if box.node_id == self._chart.start:
            return bool(self._starts)
        return box.node_id in self._end_copies

    def _footer(self) -> str:
        rules = self._presenter.rules
        parts = []
        if rules.pack:
            parts.append(rules.pack(self._lang))
        if rules.version:
            parts.append(translate(Message("drawing-version", version=rules.version), self._lang))
        parts.append(self._chart.name)
        return " · ".join(part for part in parts if part)

    def _add_node(self, node: Node) -> None:
        kind = self._box_kind(node)
        step_rulings = [step.head.ruling for step in all_steps(node.steps)]
        marks = self._marks(node, [*node.rulings, *step_rulings])
        if kind == "fork":
            # A fork has no outline, so its cases carry its marks.
            marks = ()
        for exit in node.exits:
            self._exit_marks[exit] = self._marks_of_exit(node, exit)

        notes: tuple[str, ...] = ()
        if self._shows_conditions:
            notes = (f"id: {node.id}", *logic_lines(node))
        self._node_boxes[node.id] = Box(
            kind,
            node.id,
            number=node.number,
            case_numbers=_number_range(node),
            text="\n".join(filter(None, [self._text(node), self._rule_of_order(node)])),
            notes=notes,
            marks=marks,
            tables=tuple(map(self._table, lookups_of_node(node))),
            turn_over=node.turn_over,
            visited=node in self._visited,
            current=node is self._current,
        )

    def _table(self, lookup: Lookup) -> PrintedTable:
        table = lookup.table
        if table not in self._tables:
            worded = worded_table(lookup, self._presenter)
            read = [(place.row + 1, place.column + 1) for place in self._cells_read if place.table is table]
            marks = self._marks(None, [table.ruling])
            self._tables[table] = PrintedTable(
                worded.title, [worded.header, *worded.rows], marks, frozenset(read)
            )
        return self._tables[table]

    def _text(self, node: Node) -> str:
        if node.text is None:
            return ""
        text = self._presenter.box(node.text)
        if self._within and isinstance(node, EndNode):
            lines = self._exceptions_in_words(node)
            self._exceptions.update(dict.fromkeys(lines))
            return text + FOOTNOTE if lines else text
        if self._within:
            return "\n".join([text, *self._references(node, self._within)])
        if not isinstance(node, EndNode):
            return text
        # An end stands in many places, so its exceptions get a footnote and no mark.
        exceptions = box_assumptions(None, [ending.ruling for ending in node.endings], self._presenter)
        self._legend.add_footnotes(exceptions, self._lang)
        if exceptions:
            text += FOOTNOTE
        return text

    def _rule_of_order(self, node: Node) -> str:
        if isinstance(node, CasesNode) and node.has_unnumbered_order:
            return translate(Message("take-the-first-case"), self._lang)
        return ""

    def _exceptions_in_words(self, end: EndNode) -> list[str]:
        """A booklet explains its marks elsewhere, so here it says what else the end can be."""
        lines = []
        for ending in end.endings:
            if ending.condition:
                words = exception_in_words(ending, self._presenter)
                lines.append(" ".join([words, *(f"({mark})" for mark in self._marks(None, [ending.ruling]))]))
        return lines

    def _references(self, node: Node, within: BookletPlace) -> list[str]:
        return [
            translate(Message("drawing-see-page", title=chart.title, page=within.pages[chart]), self._lang)
            for chart in dict.fromkeys(node.calls)
        ]

    def _marks_of_exit(self, node: Node, exit: Exit) -> _ExitMarks:
        on_case: tuple[str, ...] = ()
        if isinstance(exit, Case):
            inherited = () if node.text else node.rulings
            on_case = self._marks(exit, [*inherited, exit.box_ruling])
        on_arrow = self._marks(None, [exit.ruling])
        return _ExitMarks(on_case, on_arrow[0] if on_arrow else None)

    def _marks(self, subject: Node | Case | None, ruling_ids: Iterable[str | None]) -> tuple[str, ...]:
        return self._legend.marks_for(box_assumptions(subject, ruling_ids, self._presenter), self._lang)

    def _add_exit(self, node: Node, exit: Exit) -> None:
        taken = exit in self._taken
        source = self._node_boxes[node.id]
        word = arrow_label(node, exit, self._presenter)
        if isinstance(node, CasesNode):
            source = self._add_case(node, source, exit)
            if source.text.endswith("?") and not word:
                word = translate(yes_or_no(True), self._lang)
        elif isinstance(node, AnswersNode) and node.chooses_start:
            source = self._add_start(exit, word)
            word = ""
        elif exit.id == "otherwise" and not word:
            word = translate(Message("drawing-otherwise"), self._lang)

        target = self._node_boxes.get(exit.target or "")
        if target is None:
            return
        if target.kind == "end":
            target = self._add_copy_of_end(target, visited=taken)
        mark = self._exit_marks[exit].on_arrow
        self._arrows.append(
            Arrow(
                source,
                target,
                exit_id=exit.id,
                word=word,
                mark=mark,
                taken=taken,
                wants_connector=exit.connector,
            )
        )

    def _add_start(self, exit: Exit, label: str) -> Box:
        text = translate(Message("drawing-start"), self._lang)
        if exit.label:
            text = f"{text}: {label}"
        start = Box("connector", self._chart.start, part=exit.id, text=text, visited=exit in self._taken)
        self._starts.append(start)
        return start

    def _add_case(self, node: CasesNode, fork: Box, exit: Exit) -> Box:
        otherwise = translate(Message("drawing-otherwise"), self._lang)
        case = Box("label", fork.node_id, part=exit.id, text=otherwise, visited=exit in self._taken)
        if isinstance(exit, Case):
            text = self._presenter.box(exit.text)
            if node.has_unnumbered_order:
                # Mermaid and dot may draw the cases in another order.
                text = f"({node.cases.index(exit) + 1}) {text}"
            case = replace(
                case,
                kind="case",
                number=exit.number,
                text=text,
                notes=tuple(logic_lines(exit)) if self._shows_conditions else (),
                marks=self._exit_marks[exit].on_case,
            )
        case = replace(case, current=fork.current and fork.kind == "fork")
        self._extra_boxes.append(case)
        self._arrows.append(Arrow(fork, case, taken=case.visited))
        return case

    def _add_copy_of_end(self, end: Box, *, visited: bool) -> Box:
        """Drawn once for each arrow into it, an end needs no line across the chart."""
        self._end_copies[end.node_id] += 1
        count = self._end_copies[end.node_id]
        # The first copy takes the place and the id of the original, unless that has to stay as the start.
        part = ""
        if count > 1 or end.node_id == self._chart.start:
            part = str(count)
        copy = replace(end, part=part, visited=visited, current=end.current and visited, turn_over=False)
        self._extra_boxes.append(copy)
        return copy

    def _box_kind(self, node: Node) -> BoxKind:
        match node:
            case QuestionNode():
                return "question"
            case AnswersNode():
                lengths = [len(arrow_label(node, exit, self._presenter)) for exit in node.exits]
                return "question" if len(lengths) == 2 and max(lengths) <= _SHORT_ANSWER else "choice"
            case CasesNode():
                return "choice" if node.text else "fork"
            case EndNode():
                return "end"
            case ActionNode():
                return "call" if node.calls else "action"
            case _:
                assert_never(node)


def _number_range(node: Node) -> str | None:
    """`9a–c` for 9a, 9b and 9c."""
    numbers = [exit.number for exit in node.exits if isinstance(exit, Case) and exit.number]
    if not numbers:
        return None
    first = numbers[0]
    last = numbers[-1]
    if first == last:
        return first
    if first[:-1] == last[:-1] and last[-1].isalpha():
        return f"{first}–{last[-1]}"
    return f"{first}–{last}"
