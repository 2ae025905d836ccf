"""The legend stands below a chart. It explains the outlines, facts and marks, and ends with the footer."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from trampel.engine.messages import Message, translate

from ..diagram import FOOTNOTE, BoxKind, Diagram
from ..diagram.marks import ASSUMPTION, HOUSE_RULE
from ..geometry import Frame, Point
from ..styles import FAINT_INK, INK
from ..text.metrics import LINE_HEIGHT, text_width
from ..text.wrapping import wrap
from .boxes import outline
from .shapes import Pen, Polyline, Shape, TextLine

#: The key explains these outlines. The other kinds of box explain themselves.
_KEY: dict[BoxKind, Message] = {
    "question": Message("drawing-question"),
    "action": Message("drawing-action"),
    "call": Message("drawing-call"),
    "end": Message("drawing-end"),
}
_KEY_HEIGHT = 20


class Legend:
    """A legend collects its shapes from the top down. `bottom` is where it ends."""

    def __init__(self, diagram: Diagram, top_left: Point, width: float) -> None:
        self._diagram = diagram
        self._left = top_left.x
        self._width = width
        self.bottom = top_left.y
        self.shapes: list[Shape] = []

        entries = _entries_in_use(diagram)
        self._add_dividing_line()
        self._add_key(entries)
        for fact in diagram.facts:
            self._add_paragraph(fact)
        if diagram.has_marks_apart:
            entries = {mark: text for mark, text in entries.items() if not mark.startswith(ASSUMPTION)}
        for mark, text in entries.items():
            for paragraph in text.splitlines():
                self._add_entry(mark, paragraph)
        self._add_footer()

    def _add_dividing_line(self) -> None:
        ends = [Point(self._left, self.bottom), Point(self._left + self._width, self.bottom)]
        self.shapes.append(Polyline(ends, Pen(FAINT_INK, width=0.5)))

    def _add_key(self, marks: Collection[str]) -> None:
        kinds = {box.kind for box in self._diagram.boxes}
        if kinds & {"case", "choice"}:
            kinds.add("question")
        x = self._left
        baseline = self.bottom + 15
        for kind, meaning in _KEY.items():
            if kind not in kinds:
                continue
            text = translate(meaning, self._diagram.lang)
            self.shapes += outline(kind, Frame(centre_x=x + 12, top=self.bottom + 6, width=24, height=11))
            self.shapes.append(TextLine(Point(x + 28, baseline), regular=text))
            x += text_width(text) + 40
        for meaning in self._meanings_of(marks):
            text = translate(meaning, self._diagram.lang)
            if x + text_width(text) > self._left + self._width:
                x = self._left
                baseline += LINE_HEIGHT + 3
                self.bottom += LINE_HEIGHT + 3
            self.shapes.append(TextLine(Point(x, baseline), regular=text))
            x += text_width(text) + 12
        self.bottom += _KEY_HEIGHT

    def _meanings_of(self, marks: Collection[str]) -> Iterator[Message]:
        if any(mark.startswith(HOUSE_RULE) for mark in marks):
            yield Message("drawing-house-marks")
        if any(mark.startswith(ASSUMPTION) for mark in marks):
            yield (
                Message("drawing-marks-apart") if self._diagram.has_marks_apart else Message("drawing-marks")
            )

    def _add_entry(self, mark: str, text: str) -> None:
        self.shapes.append(TextLine(Point(self._left, self.bottom + LINE_HEIGHT), bold=mark))
        self._add_paragraph(text, indent=text_width("R00", bold=True) + 4)

    def _add_footer(self) -> None:
        self.bottom += 4
        self._add_paragraph(self._diagram.footer, colour=FAINT_INK)
        # Letters such as `g` reach below the last baseline.
        self.bottom += 3

    def _add_paragraph(self, text: str, *, indent: float = 0, colour: str = INK) -> None:
        for line in wrap(text, self._width - indent):
            self.bottom += LINE_HEIGHT
            self.shapes.append(TextLine(Point(self._left + indent, self.bottom), regular=line, colour=colour))


def _entries_in_use(diagram: Diagram) -> dict[str, str]:
    """Returns the entries for the marks that occur, as a page of a chart explains only its own."""
    used = {arrow.mark for arrow in diagram.arrows}
    for table in diagram.tables:
        used.update(table.marks, table.marks_in_rows)
    for box in diagram.boxes:
        used.update(box.marks)
        if box.kind == "end" and box.text.endswith(FOOTNOTE):
            used.add(FOOTNOTE)
    return {mark: text for mark, text in diagram.legend.items() if mark in used}
