"""A sketch is the intermediate form that all readers fill: boxes and arrows, with no rules on their shape."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from trampel.engine.api import CheckId, Finding, InputError, Source, Span, limits
from trampel.engine.messages import Message, translate

from ..graphs import edges_by

#: A `dot` without words is where lines meet, part, begin or end. A `hidden` box is not drawn, though lines
#: may lead to it. The last three shapes come only from trampel's own exports.
SketchShape = Literal[
    "plain", "decision", "terminal", "rounded", "dot", "hidden", "words", "cases", "case", "otherwise"
]

_MOST_ARROWS = 20 * limits.NODES


@dataclass(eq=False)
class SketchBox:
    """A `SketchBox` is a box of a foreign chart, with the line that it stands in."""

    #: The name is the box's id in the file.
    name: str
    text: str
    line: int
    shape: SketchShape = "plain"
    has_outline: bool = True
    #: The box stands in the groups with these titles, the outermost first.
    groups: tuple[str, ...] = ()
    number: str = ""
    note: str = ""
    ruling: str = ""


@dataclass(eq=False)
class SketchArrow:
    """A `SketchArrow` is an arrow of a foreign chart, with the line that it stands in."""

    source: SketchBox
    target: SketchBox
    label: str
    line: int
    has_head: bool = True
    ruling: str = ""


@dataclass
class Sketch:
    """A sketch collects the boxes, arrows, notes and warnings of a chart, and checks its limits."""

    source: Source
    #: The text that the import adds is in this language.
    lang: str
    title: str = ""
    boxes: list[SketchBox] = field(default_factory=list)
    arrows: list[SketchArrow] = field(default_factory=list)
    #: The flow begins at these boxes, each with its label, if the file says so.
    starts: dict[SketchBox, str] = field(default_factory=dict)
    #: An arrow out of nowhere points to these boxes. There may be further starts.
    marked_starts: list[SketchBox] = field(default_factory=list)
    #: The notes are text that belongs to no box and no arrow.
    notes: list[str] = field(default_factory=list)
    #: This gives the line of each group, by its title.
    groups: dict[str, int] = field(default_factory=dict)
    #: This is true if the tool wraps no text itself, so that trampel's export broke the lines.
    is_wrapped_by_hand: bool = False
    rulings: dict[str, dict[str, str]] = field(default_factory=dict)
    warnings: list[Finding] = field(default_factory=list)
    #: This is the first line that has a colour or another style.
    styled_line: int | None = None

    def add_box(self, name: str, text: str, line: int, shape: SketchShape = "plain") -> SketchBox:
        self.check_box_count(len(self.boxes) + 1, line)
        self.boxes.append(SketchBox(name, text, line, shape))
        return self.boxes[-1]

    def check_box_count(self, count: int, line: int) -> None:
        if count > limits.NODES:
            raise self.error(line, Message("import-too-many-boxes", limit=limits.NODES), id="limit")

    def check_depth(self, depth: int, line: int, limit: int = limits.NESTING) -> None:
        if depth > limit:
            raise self.error(line, Message("import-too-deep", limit=limit), id="limit")

    def check_arrow_count(self, count: int, line: int) -> None:
        if count > _MOST_ARROWS:
            raise self.error(line, Message("import-too-many-arrows", limit=_MOST_ARROWS), id="limit")

    def add_line(
        self, source: SketchBox, target: SketchBox, label: str, line: int, *, forward: bool, backward: bool
    ) -> None:
        """Adds the arrows for a line with a head at either end, at both or at none."""
        if forward or not backward:
            self.arrows.append(SketchArrow(source, target, label, line, has_head=forward))
        if backward:
            self.arrows.append(SketchArrow(target, source, label, line))
        self.check_arrow_count(len(self.arrows), line)
        if forward and backward:
            first, second = (short(box.text or box.name) for box in (source, target))
            self.warn(line, Message("import-two-heads", source=first, target=second))

    def add_title(self, title: str, line: int) -> None:
        """Makes the first title of a file the flow's title. The titles of further charts become notes."""
        if not self.title:
            self.title = title
        elif title != self.title:
            self.add_note(title, line)

    def add_note(self, text: str, line: int) -> None:
        if text.strip():
            self.notes.append(text)
            self.warn(line, Message("import-loose-text", text=short(text)))

    def add_tooltip(self, subject: str, tooltip: str, line: int) -> None:
        if tooltip.strip():
            self.notes.append(f"{subject}: {tooltip}" if subject else tooltip)
            self.warn(line, Message("import-tooltip", text=short(tooltip)))

    def warn_hidden(self, text: str, line: int) -> None:
        if text.strip():
            self.warn(line, Message("import-hidden", text=short(text)))

    def note_group(self, title: str, line: int) -> None:
        if title:
            self.groups.setdefault(title, line)

    def note_style(self, line: int) -> None:
        self.styled_line = min(line, self.styled_line or line)

    def remove(self, boxes: set[SketchBox]) -> None:
        self.boxes = [box for box in self.boxes if box not in boxes]
        self.arrows = [arrow for arrow in self.arrows if boxes.isdisjoint((arrow.source, arrow.target))]

    def leaving(self) -> dict[SketchBox, list[SketchArrow]]:
        return edges_by(lambda arrow: arrow.source, self.arrows)

    def entering(self) -> dict[SketchBox, list[SketchArrow]]:
        return edges_by(lambda arrow: arrow.target, self.arrows)

    def connected_boxes(self) -> set[SketchBox]:
        return {box for arrow in self.arrows for box in (arrow.source, arrow.target)}

    def words(self, message: Message) -> str:
        return translate(message, self.lang)

    def warn(self, line: int, message: Message) -> None:
        self.warnings.append(Finding("no-counterpart", message, self.source.name, line, 1))

    def error(self, line: int, cause: Message, column: int = 1, id: CheckId = "cannot-import") -> InputError:
        return InputError(Finding.at(id, Span.at(self.source, line, column), cause))


def short(text: str, most: int = 40) -> str:
    """Returns a text on one line, cut at a word, and without signs that a terminal would act on."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    if len(line) <= most:
        return line
    return line[:most].rsplit(" ", 1)[0] + " …"
