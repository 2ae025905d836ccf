"""Reads a draw.io diagram as draw.io draws it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from trampel.engine.messages import Message

from ...geometry import Point, midpoint
from ..groups import lead_arrows_into_groups
from ..labels.html import text_of_html
from ..sketch import Sketch, SketchBox, SketchShape, short
from .cells import MxCell
from .files import pages_of
from .hit_testing import containers_of, distance
from .line_ends import REACH, End, LineEnds, heads_of
from .visibility import visible_cells

_LONGEST_LABEL = 20
_DEFAULT_NAME = re.compile(r"(?:Page|Seite)-\d+")
_DECISION = re.compile("rhombus|decision|gateway", re.I)
_DOT = re.compile(r"waypoint|ellipse|startState|endState|bpmn\.event|start_\d|on-page_reference")


def read_drawio(text: str, sketch: Sketch, line: int | None = None) -> None:
    """Reads all pages into the sketch. `line` is where the text stands, if it is not the file itself."""
    for name, page in pages_of(text, sketch, line):
        cells = visible_cells(page, sketch)
        if sketch.boxes and any(cell.is_shape for cell in cells.values()):
            sketch.warn(page.line, Message("import-another-chart"))
        if not _DEFAULT_NAME.fullmatch(name):
            sketch.add_title(name, page.line)
        _Page(cells, sketch).read()


class _Page:
    """A `_Page` fills the sketch from the visible cells of one page."""

    def __init__(self, cells: dict[str, MxCell], sketch: Sketch) -> None:
        self._cells = cells
        self._sketch = sketch
        frames = {cell: cell.frame for cell in cells.values() if cell.is_shape}
        sketch.check_box_count(len(frames), next((cell.line for cell in frames), 1))
        #: The shapes are sorted from top to bottom, and from left to right.
        self._frames = dict(sorted(frames.items(), key=lambda item: (item[1].top, item[1].left)))
        self._containers = containers_of(self._frames)
        self._contents: defaultdict[MxCell, list[MxCell]] = defaultdict(list)
        for cell, containers in self._containers.items():
            for container in containers:
                self._contents[container].append(cell)
        self._boxes: dict[MxCell | Point, SketchBox] = {}

    def read(self) -> None:
        ends = self._ends_of_lines()
        joined = {end for pair in ends.values() for end in pair if isinstance(end, MxCell)}
        groups = {cell for cell in self._frames if self._is_a_group(cell, joined)}
        parts = {part for cell in self._frames.keys() - groups for part in self._contents[cell]} - joined
        self._give_labels_to_lines(ends, taken=joined | parts)
        for cell in self._frames:
            if cell not in parts:
                self._add_shape(cell, joined, groups)
        for line, (source, target) in ends.items():
            self._add_line(line, source, target)
        self._lead_arrows_into_groups(joined & groups, steps=joined - groups)
        for cell in self._cells.values():
            is_styled = cell.style.keys() & {"fillColor", "strokeColor", "dashed"}
            if is_styled and cell.style.get("shape") != "waypoint":
                self._sketch.note_style(cell.line)
            tooltip = text_of_html(cell.data.get("tooltip", ""), cell.line, self._sketch)
            self._sketch.add_tooltip(cell.text, tooltip, cell.line)

    def _lead_arrows_into_groups(self, groups: set[MxCell], steps: set[MxCell]) -> None:
        members = {}
        for group in groups:
            if boxes := [self._boxes[cell] for cell in self._contents[group] if cell in steps]:
                members[self._boxes[group]] = boxes
        lead_arrows_into_groups(self._sketch, members)

    def _ends_of_lines(self) -> dict[MxCell, tuple[End, End]]:
        lines = []
        for cell in self._cells.values():
            if cell.is_line and cell.is_colourless:
                self._sketch.add_note(_label_of(cell), cell.line)
            elif cell.is_line:
                lines.append(cell)
        boxes = [cell for cell in self._frames if not cell.is_bare_text and not self._holds_boxes(cell)]
        ends = LineEnds(self._cells, lines, boxes, self._sketch)
        return {line: ends.of(line) for line in lines}

    def _holds_boxes(self, cell: MxCell) -> bool:
        boxes = (part for part in self._contents[cell] if not part.is_bare_text)
        return "swimlane" in cell.style or any(map(self._words_in, boxes))

    def _words_in(self, cell: MxCell) -> str:
        """Returns the words of a shape, and of all that lies on it."""
        texts = [cell.text, *(part.text for part in self._contents[cell])]
        return "\n".join(filter(None, texts))

    def _is_a_group(self, cell: MxCell, joined: set[MxCell]) -> bool:
        """Returns whether a shape is a group. One that lines end at is a box, unless lines also end in it."""
        if cell in joined:
            return not joined.isdisjoint(self._contents[cell])
        return self._holds_boxes(cell) or not joined.isdisjoint(self._contents[cell])

    def _give_labels_to_lines(self, ends: dict[MxCell, tuple[End, End]], taken: set[MxCell]) -> None:
        """Makes a word that only lies beside one of several ways out of a box into its label."""
        ways_out = Counter(source for source, _ in ends.values())
        middles = {
            line: midpoint(self._frames[source].centre, self._frames[target].centre)
            for line, (source, target) in ends.items()
            if isinstance(source, MxCell) and isinstance(target, MxCell)
            if ways_out[source] > 1 and not _label_of(line)
        }
        for cell, frame in self._frames.items():
            if middles and cell.is_bare_text and cell not in taken and 0 < len(cell.text) <= _LONGEST_LABEL:
                line = min(middles, key=lambda line: distance(frame, middles[line]))
                if distance(frame, middles[line]) <= 2 * REACH:
                    self._sketch.warn(cell.line, Message("import-label-tied", text=short(cell.text)))
                    line.text, cell.text = cell.text, ""
                    del middles[line]

    def _add_shape(self, cell: MxCell, joined: set[MxCell], groups: set[MxCell]) -> None:
        if cell in groups:
            self._sketch.note_group(cell.text, cell.line)
            if cell in joined:
                self._add_box(cell, cell.text, groups)
            return
        text = self._words_in(cell)
        if cell not in joined and (cell.is_bare_text or "group" in cell.style):
            self._sketch.add_note(text, cell.line)
        elif cell in joined or text:
            self._add_box(cell, text, groups)

    def _add_box(self, cell: MxCell, text: str, groups: set[MxCell]) -> None:
        box = self._boxes[cell] = self._sketch.add_box("", text, cell.line, _shape(cell))
        titles = [outer.text for outer in reversed(self._containers[cell]) if outer in groups]
        box.groups = tuple(filter(None, titles))

    def _add_line(self, line: MxCell, source: End, target: End) -> None:
        label = _label_of(line)
        if source is None and target is None:
            self._sketch.add_note(f"→ {label}".strip(), line.line)
            return
        forward, backward = heads_of(line)
        boxes = self._box_at(source, line), self._box_at(target, line)
        self._sketch.add_line(*boxes, label, line.line, forward=forward, backward=backward)

    def _box_at(self, end: End, line: MxCell) -> SketchBox:
        sketch = self._sketch
        if end is None:
            sketch.warn(line.line, Message("import-loose-arrow"))
            return sketch.add_box("", sketch.words(Message("import-loose-end")), line.line)
        if end not in self._boxes:
            self._boxes[end] = sketch.add_box("", "", line.line, "dot")
        return self._boxes[end]


def _label_of(line: MxCell) -> str:
    return " ".join(filter(None, [line.text, *(child.text for child in line.children)]))


def _shape(cell: MxCell) -> SketchShape:
    # A style may begin with the bare name of a shape.
    names = f"{next(iter(cell.style))} {cell.style.get('shape', '')}"
    if _DECISION.search(names):
        return "decision"
    return "dot" if _DOT.search(names) else "plain"
