"""A diagram is a chart as boxes and arrows with their text, but with no positions.

Every output format starts from a diagram. `builder` and `boxes` make it from the engine's model.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Literal

from trampel.engine.messages import Message, translate

#: A node with cases is drawn as a `fork`, with a `case` on each way out of it. A `choice` is a question that
#: fans out like a fork. A `label` is bare words that a line runs through. A `call` is an action that runs a
#: sub-flow. A `connector` stands in for a line that is not drawn: "back to 9". A `key` is a frame around
#: answers that stand beside their ends, row by row.
BoxKind = Literal["question", "choice", "case", "label", "fork", "action", "call", "end", "connector", "key"]

#: This sign follows the text of an end that has exceptions, and stands before them in the legend.
FOOTNOTE = "*"
#: This begins a box's small print in the formats that have only one size of type.
SMALL_PRINT = "NB: "


@dataclass(frozen=True, eq=False)
class PrintedTable:
    """A `PrintedTable` is a table of the rules as rows of text."""

    title: str
    #: The header comes first, and each row begins with its heading.
    rows: list[list[str]]
    marks: tuple[str, ...] = ()
    #: The run that is shown has read these cells, each given by its row and column in `rows`.
    read: frozenset[tuple[int, int]] = frozenset()
    #: These marks stand after the headings of single rows.
    marks_in_rows: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        return _with_marks(self.title, self.marks)

    def with_marked_rows(self, marks: Sequence[tuple[str, ...]]) -> PrintedTable:
        """Returns the table with marks after the headings of its first rows."""
        header, *rows = self.rows
        rows[: len(marks)] = [
            [_with_marks(row[0], own), *row[1:]] for row, own in zip(rows, marks, strict=False)
        ]
        return replace(self, rows=[header, *rows], marks_in_rows=tuple(chain.from_iterable(marks)))

    def in_parts(self, length: int) -> list[PrintedTable]:
        """Splits the table into parts of at most `length` rows, each of which repeats the header."""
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
    """A box is a vertex of the diagram. One node of a flow may be drawn as several boxes."""

    kind: BoxKind
    #: The box shows the node with this id.
    node_id: str
    #: This tells the box from the other boxes of its node.
    part: str = ""
    number: str | None = None
    #: This is the range of the numbers of its cases, as in `9a–c`.
    case_numbers: str | None = None
    text: str = ""
    #: The small print stands below the text, in smaller type.
    small_print: str = ""
    #: The notes are conditions and steps, as the flow writes them.
    notes: tuple[str, ...] = ()
    #: The marks are keys of the diagram's legend, such as `R1`.
    marks: tuple[str, ...] = ()
    #: The box looks values up in these tables, so they are printed on its page.
    tables: tuple[PrintedTable, ...] = ()
    #: A box with this flag begins a new page.
    turn_over: bool = False
    #: The run that is shown came through this box.
    visited: bool = False
    #: That run is waiting here, or has ended here.
    current: bool = False
    #: In a chart of changes, the box is gone from the new version, or an arrow that is gone leaves it too.
    is_gone: bool = False
    has_gone_arrow: bool = False
    #: Each row of a key is an arrow from an answer to an end. Those two boxes are cells.
    rows: tuple[Arrow, ...] = ()
    is_cell: bool = False

    @property
    def fans_out(self) -> bool:
        """Returns whether the box's arrows leave as one line, which then branches."""
        return self.kind in ("fork", "choice") or self.has_gone_arrow

    @property
    def prefix(self) -> str:
        """Returns the box's number as it stands before the text."""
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
        """Returns whether marks sit on the box's outline. If it has no outline, they follow its text."""
        return bool(self.marks) and self.kind != "label" and not self.is_cell

    @property
    def lines(self) -> list[str]:
        """Returns all the text of the box, for formats that lay it out themselves."""
        small_print = self.small_print and SMALL_PRINT + self.small_print
        return [*self.marked_text.splitlines(), *small_print.splitlines(), *self.notes]


@dataclass(frozen=True, eq=False)
class Arrow:
    """An arrow is an edge of the diagram."""

    source: Box
    target: Box
    #: The arrow stands for this exit of a node. An arrow from a fork to a case, or out of a connector, has
    #: none.
    exit_id: str | None = None
    #: This is the arrow's answer or label, if it has one.
    word: str = ""
    #: The mark is a key of the diagram's legend.
    mark: str | None = None
    #: The run that is shown went along this arrow.
    taken: bool = False
    #: The flow asks for a connector in place of the arrow's line.
    wants_connector: bool = False
    #: A rail only strings together the answers that stand below each other.
    is_rail: bool = False
    #: In a chart of changes, the arrow is gone from the new version.
    is_gone: bool = False

    @property
    def has_head(self) -> bool:
        """Returns whether the arrow has a head. A line only passes through a fork or a label."""
        return not self.is_rail and self.target.kind not in ("fork", "label")

    @property
    def is_self_loop(self) -> bool:
        """Returns whether the arrow is an exit that leads back to its own node."""
        return self.exit_id is not None and self.source.node_id == self.target.node_id

    @property
    def label(self) -> str:
        if self.word and self.mark:
            return f"{self.word} ({self.mark})"
        return self.word or self.mark or ""


@dataclass(frozen=True)
class Diagram:
    """A diagram holds the boxes and arrows of one chart or one page, and the text around them."""

    lang: str
    title: str
    footer: str
    #: The start comes first.
    boxes: list[Box]
    arrows: list[Arrow]
    #: The legend says what each mark means.
    legend: dict[str, str] = field(default_factory=dict)
    #: The facts are the rules and numbers that the chart rests on, and that its boxes do not show.
    facts: tuple[str, ...] = ()
    #: These tables are printed on pages of their own.
    tables_apart: frozenset[PrintedTable] = frozenset()
    #: This is false for the later pages of a chart.
    has_the_start: bool = True
    #: This is true if the marks are explained elsewhere, as in a booklet.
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
        """Returns a key that is equal for diagrams that differ only in text or in the path of a run."""
        numbers = {box: number for number, box in enumerate(self.boxes)}
        boxes = tuple((box.kind, box.node_id) for box in self.boxes)
        return boxes, tuple(
            (numbers[arrow.source], numbers[arrow.target], arrow.is_rail) for arrow in self.arrows
        )

    @property
    def texts(self) -> Hashable:
        """Returns a key for all the text that takes room in the boxes and beside the arrows."""
        boxes = tuple((box.case_numbers, *box.lines) for box in self.boxes)
        return boxes, tuple((arrow.label, arrow.wants_connector) for arrow in self.arrows)

    @property
    def export_ids(self) -> dict[Box, str]:
        """Returns made-up ids, which are safe in any format. They tell `import` the starts and ends."""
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
        """Returns the legend and the footer, for formats that lay them out themselves."""
        lines = list(self.facts)
        for mark, text in self.legend.items():
            lines += [f"{mark} {line}" for line in text.splitlines()]
        return [*lines, self.footer]


def _with_marks(text: str, marks: tuple[str, ...]) -> str:
    if not marks:
        return text
    return f"{text} ({', '.join(marks)})"
