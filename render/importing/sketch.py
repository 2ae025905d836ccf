"""A flowchart as another tool has it: boxes and arrows, with no rules on how they go together."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from trampel.engine.api import CheckId, Finding, InputError, Source, Span, limits
from trampel.engine.messages import Message, translate

#: A `dot` is where lines meet or part. The last three come only from trampel's own exports.
Shape = Literal["plain", "decision", "terminal", "dot", "words", "cases", "case", "otherwise"]

_MOST_ARROWS = 20 * limits.NODES


@dataclass(eq=False)
class SketchBox:
    #: Its id in the file.
    name: str
    text: str
    line: int
    shape: Shape = "plain"
    #: The title of the group that it stands in.
    group: str = ""
    number: str = ""
    ruling: str = ""


@dataclass(eq=False)
class SketchArrow:
    source: SketchBox
    target: SketchBox
    label: str
    line: int
    ruling: str = ""


@dataclass
class Sketch:
    source: Source
    #: That of the words which the import adds.
    lang: str
    title: str = ""
    boxes: list[SketchBox] = field(default_factory=list)
    arrows: list[SketchArrow] = field(default_factory=list)
    #: The boxes to begin at, where the file tells, each with its label.
    starts: dict[SketchBox, str] = field(default_factory=dict)
    #: Text that belongs to no box and no arrow.
    notes: list[str] = field(default_factory=list)
    rulings: dict[str, dict[str, str]] = field(default_factory=dict)
    warnings: list[Finding] = field(default_factory=list)
    _has_styles: bool = False

    def add_box(self, name: str, text: str, line: int, shape: Shape = "plain", group: str = "") -> SketchBox:
        if len(self.boxes) == limits.NODES:
            raise self.refusal(line, Message("import-too-many-boxes", limit=limits.NODES), id="limit")
        self.boxes.append(SketchBox(name, text, line, shape, group))
        return self.boxes[-1]

    def add_arrow(self, source: SketchBox, target: SketchBox, label: str, line: int) -> None:
        if len(self.arrows) == _MOST_ARROWS:
            raise self.refusal(line, Message("import-too-many-arrows", limit=_MOST_ARROWS), id="limit")
        self.arrows.append(SketchArrow(source, target, label, line))

    def add_line(
        self, source: SketchBox, target: SketchBox, label: str, line: int, *, forward: bool, backward: bool
    ) -> None:
        """A line with a head at either end, at both or at none."""
        if forward or not backward:
            self.add_arrow(source, target, label, line)
        if backward:
            self.add_arrow(target, source, label, line)
        if forward == backward:
            first, second = (short(box.text or box.name) for box in (source, target))
            if forward:
                self.warn(line, Message("import-two-heads", source=first, target=second))
            else:
                self.warn(line, Message("import-no-head", source=first, target=second))

    def add_note(self, text: str, line: int) -> None:
        self.notes.append(text)
        self.warn(line, Message("import-loose-text", text=short(text)))

    def note_group(self, title: str, line: int) -> None:
        self.warn(line, Message("import-group", title=short(title)))

    def note_style(self, line: int) -> None:
        """The first stands for all."""
        if not self._has_styles:
            self.warn(line, Message("import-styles"))
        self._has_styles = True

    def remove(self, boxes: set[SketchBox]) -> None:
        self.boxes = [box for box in self.boxes if box not in boxes]
        self.arrows = [arrow for arrow in self.arrows if boxes.isdisjoint((arrow.source, arrow.target))]

    def leaving(self) -> dict[SketchBox, list[SketchArrow]]:
        arrows = defaultdict(list)
        for arrow in self.arrows:
            arrows[arrow.source].append(arrow)
        return arrows

    def words(self, message: Message) -> str:
        return translate(message, self.lang)

    def warn(self, line: int, message: Message) -> None:
        self.warnings.append(Finding("no-counterpart", message, self.source.name, line, 1))

    def refusal(
        self, line: int, cause: Message, column: int = 1, id: CheckId = "cannot-import"
    ) -> InputError:
        return InputError(Finding.at(id, Span.at(self.source, line, column), cause))


def short(text: str, most: int = 40) -> str:
    """On one line, and cut at a word."""
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    return line[:most].rsplit(" ", 1)[0] + " …"
