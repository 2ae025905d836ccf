"""Makes the box for each node and each case of a flow, with its text, marks and tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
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
    Modifiers,
    Node,
    Presenter,
    QuestionNode,
    Table,
    Trace,
    all_steps,
    arrow_label,
    assumption_lines,
    box_assumptions,
    exception_in_words,
    logic_lines,
    lookups_of_node,
    modifiers_of_node,
    printed_steps,
    worded_modifiers,
    worded_table,
)
from trampel.engine.messages import Message, translate

from . import FOOTNOTE, Box, BoxKind, PrintedTable
from .marks import Marks

#: Two answers with at most this many letters each leave their box as Yes and No do.
_SHORT_ANSWER = 10


@dataclass(frozen=True)
class BookletPlace:
    """A `BookletPlace` is what one chart of a booklet shares with the others."""

    marks: Marks
    #: This gives the first page of each chart that it calls.
    pages: Mapping[Chart, int]


class BoxMaker:
    """A `BoxMaker` makes the boxes of one chart. Marks are numbered in the order in which nodes are added."""

    def __init__(
        self, presenter: Presenter, conditions: bool, trace: Trace | None, booklet: BookletPlace | None
    ) -> None:
        self._presenter = presenter
        self._lang = presenter.lang
        self._shows_conditions = conditions
        self._trace = trace
        self._booklet = booklet
        self._marks = booklet.marks if booklet else Marks()
        self._footnotes: dict[str, None] = {}
        self._tables: dict[Table | Modifiers, PrintedTable] = {}
        self.nodes: dict[str, Box] = {}
        self.cases: dict[Exit, Box] = {}
        self.arrow_marks: dict[Exit, str | None] = {}

    def legend(self) -> dict[str, str]:
        return self._marks.entries() | ({FOOTNOTE: "\n".join(self._footnotes)} if self._footnotes else {})

    def add(self, node: Node, *, is_current: bool) -> None:
        kind = self._kind(node)
        marks = self._marks_of(node, [*node.rulings, *(step.head.ruling for step in all_steps(node.steps))])
        for exit in node.exits:
            if isinstance(node, CasesNode) and isinstance(exit, Case):
                self.cases[exit] = self._case_box(node, exit)
            of_arrow = self._marks_of(None, [exit.ruling]) if exit.ruling else ()
            self.arrow_marks[exit] = next(iter(of_arrow), None)
        self.nodes[node.id] = Box(
            kind,
            node.id,
            number=node.number,
            case_numbers=_number_range(node),
            text="\n".join(
                filter(
                    None, [self._text(node), *printed_steps(node, self._presenter), self._rule_of_order(node)]
                )
            ),
            notes=(f"id: {node.id}", *logic_lines(node)) if self._shows_conditions else (),
            # A fork has no outline, so its cases carry its marks.
            marks=() if kind == "fork" else marks,
            tables=(*map(self._modifiers, modifiers_of_node(node)), *map(self._table, lookups_of_node(node))),
            small_print=self._presenter.box(node.note) if node.note else "",
            turn_over=node.turn_over,
            visited=self._trace is not None and node in self._trace.nodes,
            current=is_current,
        )

    def _case_box(self, node: CasesNode, case: Case) -> Box:
        text = self._presenter.box(case.text)
        if node.has_unnumbered_order:
            # Mermaid and dot may draw the cases in another order.
            text = f"({node.cases.index(case) + 1}) {text}"
        inherited = node.rulings if self._kind(node) == "fork" else ()
        notes = tuple(logic_lines(case)) if self._shows_conditions else ()
        marks = self._marks_of(case, [*inherited, case.box_ruling])
        return Box("case", node.id, part=case.id, number=case.number, text=text, notes=notes, marks=marks)

    def _kind(self, node: Node) -> BoxKind:
        match node:
            case QuestionNode():
                return "question"
            case AnswersNode():
                lengths = [len(arrow_label(node, exit, self._presenter)) for exit in node.exits]
                return "question" if len(lengths) == 2 and max(lengths) <= _SHORT_ANSWER else "choice"
            case CasesNode():
                return "choice" if node.text or printed_steps(node, self._presenter) else "fork"
            case EndNode():
                return "end"
            case ActionNode():
                return "call" if node.calls else "action"
            case _:
                assert_never(node)

    def _text(self, node: Node) -> str:
        if node.text is None:
            return ""
        text = self._presenter.box(node.text)
        # An end stands in many places, so its exceptions get a footnote and no mark.
        if isinstance(node, EndNode) and (exceptions := self._exceptions(node)):
            self._footnotes.update(dict.fromkeys(exceptions))
            return text + FOOTNOTE
        if self._booklet and not isinstance(node, EndNode):
            for chart in dict.fromkeys(node.calls):
                reference = Message("drawing-see-page", title=chart.title, page=self._booklet.pages[chart])
                text += "\n" + translate(reference, self._lang)
        return text

    def _exceptions(self, end: EndNode) -> list[str]:
        """Returns an end's footnotes. A booklet gives the reasons elsewhere, and here only the exceptions."""
        if not self._booklet:
            rulings = [ending.ruling for ending in end.endings]
            return assumption_lines(box_assumptions(None, rulings, self._presenter), self._lang)
        lines = []
        for ending in end.endings:
            if ending.condition:
                marks = [f"({mark})" for mark in self._marks_of(None, [ending.ruling])]
                lines.append(" ".join([exception_in_words(ending, self._presenter), *marks]))
        return lines

    def _rule_of_order(self, node: Node) -> str:
        if isinstance(node, CasesNode) and node.has_unnumbered_order:
            return translate(Message("take-the-first-case"), self._lang)
        return ""

    def _table(self, lookup: Lookup) -> PrintedTable:
        table = lookup.table
        if table not in self._tables:
            worded = worded_table(lookup, self._presenter)
            cells = self._trace.cells if self._trace else ()
            read = frozenset((cell.row + 1, cell.column + 1) for cell in cells if cell.table is table)
            marks = self._marks_of(None, [table.ruling])
            self._tables[table] = PrintedTable(worded.title, [worded.header, *worded.rows], marks, read)
        return self._tables[table]

    def _modifiers(self, modifiers: Modifiers) -> PrintedTable:
        if modifiers not in self._tables:
            worded = worded_modifiers(modifiers, self._presenter)
            marks = self._marks_of(None, [modifiers.ruling])
            of_rows = [self._marks_of(None, [row.ruling]) for row in modifiers.rows.values()]
            table = PrintedTable(worded.title, [worded.header, *worded.rows], marks)
            self._tables[modifiers] = table.with_marked_rows(of_rows)
        return self._tables[modifiers]

    def _marks_of(self, subject: Node | Case | None, ruling_ids: Iterable[str | None]) -> tuple[str, ...]:
        return self._marks.marks_for(box_assumptions(subject, ruling_ids, self._presenter), self._lang)


def _number_range(node: Node) -> str | None:
    """Returns `9a–c` for the cases 9a, 9b and 9c, or None if no case has a number."""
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
