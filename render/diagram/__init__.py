"""A chart as boxes and arrows with their words. Every output format starts from this."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from trampel.engine.messages import Message, translate

#: A node with cases is drawn as a `fork`, with a `case` on each way out of it. A `choice` is a question that
#: fans out like a fork. A `label` is bare words that a line runs through. A `call` is an action that runs a
#: sub-flow. A `connector` stands in for a line that is not drawn: "back to 9".
BoxKind = Literal["question", "choice", "case", "label", "fork", "action", "call", "end", "connector"]

#: Follows the text of an end that has exceptions, and leads them in the legend.
FOOTNOTE = "*"


@dataclass(frozen=True, eq=False)
class PrintedTable:
    title: str
    #: The header comes first, and each row begins with its heading.
    rows: list[list[str]]
    marks: tuple[str, ...] = ()
    #: The cells that the run which is shown has read, each by its row and column in `rows`.
    read: frozenset[tuple[int, int]] = frozenset()

    @property
    def caption(self) -> str:
        return _with_marks(self.title, self.marks)

    def in_parts(self, length: int) -> list[PrintedTable]:
        """Each has the header, and at most so many rows."""
        header, *rows = self.rows
        parts = []
        for first in range(0, len(rows), length):
            read = frozenset(
                (row - first, column) for row, column in self.read if first < row <= first + length
            )
            parts.append(replace(self, rows=[header, *rows[first : first + length]], read=read))
        return parts


@dataclass(frozen=True, eq=False)
class Box:
    kind: BoxKind
    #: The id of the node that it shows.
    node_id: str
    #: What sets it apart from the other boxes of that node.
    part: str = ""
    number: str | None = None
    #: Those of its cases, as in `9a–c`.
    case_numbers: str | None = None
    text: str = ""
    #: Conditions and steps, as written in the flow.
    notes: tuple[str, ...] = ()
    #: Keys of the diagram's legend, such as `R1`.
    marks: tuple[str, ...] = ()
    #: Those that it looks into. They are printed on its page.
    tables: tuple[PrintedTable, ...] = ()
    #: It begins a new page.
    turn_over: bool = False
    #: The run that is shown came through it.
    visited: bool = False
    #: That run is waiting here, or has ended here.
    current: bool = False

    @property
    def fans_out(self) -> bool:
        """Its arrows leave as one line, which then branches."""
        return self.kind in ("fork", "choice")

    @property
    def prefix(self) -> str:
        """Its number as it stands before its text."""
        if not self.number:
            return ""
        return f"{self.number.rstrip('.')}. "

    @property
    def numbered_text(self) -> str:
        return (self.prefix + self.text).rstrip()

    @property
    def marked_text(self) -> str:
        return _with_marks(self.numbered_text, self.marks)

    @property
    def has_tag(self) -> bool:
        """Whether its marks sit on its outline. A label has none, so they follow its text."""
        return bool(self.marks) and self.kind != "label"

    @property
    def lines(self) -> list[str]:
        """All its words, for formats that lay them out themselves."""
        return [*self.marked_text.splitlines(), *self.notes]


@dataclass(frozen=True, eq=False)
class Arrow:
    source: Box
    target: Box
    #: The way out of a node that it stands for. One from a fork to a case, or on from a connector, has none.
    exit_id: str | None = None
    #: Its answer or its label, if it has one.
    word: str = ""
    #: A key of the diagram's legend.
    mark: str | None = None
    #: The run that is shown went along it.
    taken: bool = False
    #: The flow asks for a connector in place of its line.
    wants_connector: bool = False
    #: It only strings the answers of a list together.
    is_rail: bool = False

    @property
    def has_head(self) -> bool:
        """A line only passes through forks and labels, on its way to a real box."""
        return not self.is_rail and self.target.kind not in ("fork", "label")

    @property
    def label(self) -> str:
        if self.word and self.mark:
            return f"{self.word} ({self.mark})"
        return self.word or self.mark or ""


@dataclass(frozen=True)
class Diagram:
    lang: str
    title: str
    footer: str
    #: The start comes first.
    boxes: list[Box]
    arrows: list[Arrow]
    #: What each mark means.
    legend: dict[str, str] = field(default_factory=dict)
    #: The numbers that it rests on and that its boxes do not show.
    facts: tuple[str, ...] = ()
    #: Those that have pages of their own.
    tables_apart: frozenset[PrintedTable] = frozenset()
    #: A later page of a chart has not.
    has_the_start: bool = True
    #: Its marks are explained elsewhere, as in a booklet.
    has_marks_apart: bool = False

    @property
    def tables(self) -> list[PrintedTable]:
        tables = dict.fromkeys(table for box in self.boxes for table in box.tables)
        return [table for table in tables if table not in self.tables_apart]

    @cached_property
    def description(self) -> str:
        """Returns what a screen reader says of the whole chart."""
        count = len({box.node_id for box in self.boxes})
        first = next((" ".join(box.lines) for box in self.boxes if box.text), "")
        return translate(Message("drawing-description", count=count, first=first), self.lang)

    @property
    def structure(self) -> Hashable:
        """It is equal for two diagrams that differ only in their words, or in the path of a run."""
        numbers = {box: number for number, box in enumerate(self.boxes)}
        boxes = tuple((box.kind, box.node_id) for box in self.boxes)
        return boxes, tuple(
            (numbers[arrow.source], numbers[arrow.target], arrow.is_rail) for arrow in self.arrows
        )

    @property
    def texts(self) -> Hashable:
        """All that takes room in its boxes and beside its arrows."""
        boxes = tuple((box.case_numbers, *box.lines) for box in self.boxes)
        return boxes, tuple((arrow.label, arrow.wants_connector) for arrow in self.arrows)

    @property
    def export_ids(self) -> dict[Box, str]:
        """Made up, so that any node id is safe. They tell `import` the starts, and which ends are copies."""
        ids = {}
        copies: dict[str, list[Box]] = {}
        for number, box in enumerate(self.boxes):
            ids[box] = f"start{number}" if box.kind == "connector" else f"n{number}"
            if box.kind == "end":
                alike = copies.setdefault(box.node_id, [])
                ids[box] = f"{ids[alike[0]]}_{len(alike) + 1}" if alike else f"end{number}"
                alike.append(box)
        return ids

    @property
    def closing_lines(self) -> list[str]:
        """The legend and the footer, for formats that lay them out themselves."""
        lines = list(self.facts)
        for mark, text in self.legend.items():
            lines += [f"{mark} {line}" for line in text.splitlines()]
        return [*lines, self.footer]


def _with_marks(text: str, marks: tuple[str, ...]) -> str:
    if not marks:
        return text
    return f"{text} ({', '.join(marks)})"
