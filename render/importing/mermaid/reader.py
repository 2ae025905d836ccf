"""Reads a Mermaid flowchart as Mermaid draws it."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field
from itertools import product

from trampel.engine.api import limits
from trampel.engine.messages import Message

from ..groups import lead_arrows_into_groups
from ..labels import css
from ..labels.html import text_of_html
from ..scanner import Scanner
from ..sketch import Sketch, SketchBox
from . import syntax
from .embedded import as_html, read_settings
from .styles import Styles


def is_a_flowchart(text: str) -> bool:
    return syntax.FLOWCHART.match(syntax.COMMENT_LINE.sub("", text)) is not None


def read_mermaid(text: str, sketch: Sketch, first_line: int = 1) -> None:
    _Reader(Scanner(syntax.COMMENT_LINE.sub("", text), sketch, first_line), sketch).read()


@dataclass
class _Group:
    """A `_Group` is a `subgraph` of the chart."""

    name: str
    title: str
    line: int
    #: The group's statements name these boxes and groups.
    names: list[str] = field(default_factory=list)


@dataclass
class _Edge:
    """An `_Edge` is a link between two boxes, which a later style may still hide."""

    source: SketchBox
    target: SketchBox
    link: syntax.Link
    line: int


class _Reader:
    """A `_Reader` parses a chart. Text stays HTML to the end, as later statements may replace or hide it."""

    def __init__(self, scanner: Scanner, sketch: Sketch) -> None:
        self._scanner = scanner
        self._sketch = sketch
        self._styles = Styles()
        self._boxes: dict[str, SketchBox] = {}
        #: The shapes of these boxes have no room for text.
        self._wordless: set[SketchBox] = set()
        self._edges: list[_Edge] = []
        self._link_names: set[str] = set()
        self._groups: dict[str, _Group] = {}
        self._open_groups: list[_Group] = []
        #: The parent of a box or a group is the first group to end among those that name it.
        self._parents: dict[str, _Group] = {}
        self._tooltips: dict[str, tuple[str, int]] = {}

    def read(self) -> None:
        scanner = self._scanner
        self._read_front_matter()
        scanner.take(syntax.GAP)
        if not scanner.take(syntax.HEADER):
            raise scanner.error(Message("import-unknown-kind"))
        while scanner.take(syntax.GAP) and not scanner.is_at_end:
            self._read_statement()
        while self._open_groups:
            self._close_group()
        for box in self._boxes.values():
            self._finish_box(box)
        for number, edge in enumerate(self._edges):
            self._finish_edge(number, edge)
        self._finish_groups()

    def _read_front_matter(self) -> None:
        line = self._scanner.line
        if found := self._scanner.take(syntax.FRONT_MATTER):
            settings = read_settings(textwrap.dedent(found[1]))
            if settings is None:
                raise self._sketch.error(line, Message("import-bad-settings"))
            self._sketch.add_title(settings.get("title", ""), line)

    def _read_statement(self) -> None:
        scanner = self._scanner
        line = scanner.line
        if found := scanner.take(syntax.SUBGRAPH):
            self._open_group(found[1].strip(), line)
        elif self._open_groups and scanner.take(syntax.END):
            self._close_group()
        elif found := scanner.take(syntax.DESCRIPTION):
            self._sketch.add_note((found[1] or found[2]).strip(), line)
        elif found := scanner.take(syntax.CLICK):
            self._sketch.note_style(line)
            if tooltip := syntax.TOOLTIP.match(found["action"]):
                self._tooltips[found["name"]] = (self._text(as_html(tooltip[1]), line), line)
        elif found := scanner.take(syntax.STYLE):
            for subject in found["subjects"].split(","):
                self._add_style(found["keyword"], subject.strip(), found["rest"], line)
        elif not scanner.take(syntax.DIRECTION):
            self._read_chain()

    def _add_style(self, keyword: str, subject: str, rest: str, line: int) -> None:
        """Adds a style. As in Mermaid, `style` makes a box that is not there yet, and `class` does not."""
        self._sketch.note_style(line)
        is_known = subject in self._boxes or subject in self._link_names
        if keyword == "style" and not is_known:
            self._box_named(subject, line)
        if keyword != "class" or is_known:
            self._styles.add(keyword, subject, rest)

    def _open_group(self, heading: str, line: int) -> None:
        self._sketch.check_depth(len(self._open_groups) + 1, line)
        found = syntax.GROUP_HEADING.fullmatch(heading)
        name, title = found.groups() if found else (heading.strip('"'), heading)
        self._mention(name)
        group = self._groups[name] = _Group(name, self._text(as_html(title), line), line)
        self._open_groups.append(group)
        self._sketch.note_group(group.title, line)

    def _close_group(self) -> None:
        group = self._open_groups.pop()
        for name in group.names:
            if name != group.name:
                self._parents.setdefault(name, group)

    def _mention(self, name: str) -> None:
        if self._open_groups:
            self._open_groups[-1].names.append(name)

    def _read_chain(self) -> None:
        scanner = self._scanner
        sources = self._read_boxes()
        while not scanner.sees(syntax.END_OF_STATEMENT):
            line = scanner.line
            link = syntax.take_link(scanner)
            self._link_names.add(link.name)
            targets = self._read_boxes()
            if link.is_styled:
                self._sketch.note_style(line)
            self._sketch.check_arrow_count(len(self._edges) + len(sources) * len(targets), line)
            self._edges += (_Edge(source, target, link, line) for source, target in product(sources, targets))
            sources = targets

    def _read_boxes(self) -> list[SketchBox]:
        boxes = [self._read_box()]
        while self._scanner.take(syntax.AMPERSAND):
            boxes.append(self._read_box())
        return [box for box in boxes if box]

    def _read_box(self) -> SketchBox | None:
        """Returns None for the settings of a link that has a name."""
        scanner = self._scanner
        found = scanner.take(syntax.NAME)
        if found is None:
            raise scanner.unexpected(Message("import-a-box"))
        name = found[0]
        line = scanner.line
        if name in self._link_names and syntax.take_settings(scanner) is not None:
            self._sketch.note_style(line)
            return None
        box = self._box_named(name, line)
        self._mention(name)
        self._read_class(name)
        if outline := syntax.take_outline(scanner):
            box.shape, box.text = outline
            box.line = line
            self._wordless.discard(box)
        self._read_class(name)
        if settings := syntax.take_settings(scanner):
            self._apply_settings(box, settings)
            box.line = line
        self._read_class(name)
        scanner.take(syntax.SPACES)
        return box

    def _box_named(self, name: str, line: int) -> SketchBox:
        if name not in self._boxes:
            self._boxes[name] = self._sketch.add_box(name, name, line)
        return self._boxes[name]

    def _read_class(self, name: str) -> None:
        if found := self._scanner.take(syntax.CLASS):
            self._add_style("class", name, found[1], self._scanner.line)

    def _apply_settings(self, box: SketchBox, settings: dict[str, str]) -> None:
        if shape := settings.get("shape"):
            box.shape = syntax.NAMED_SHAPES.get(shape, "plain")
            self._wordless.discard(box)
            if shape in syntax.WORDLESS_SHAPES:
                self._wordless.add(box)
        if label := settings.get("label"):
            is_markdown = settings.get("labelType") not in ("text", "string")
            box.text = as_html(f'"`{label}`"' if is_markdown else f'"{label}"')
        elif box.text == box.name and settings.keys() & {"icon", "img"}:
            box.text = ""

    def _finish_box(self, box: SketchBox) -> None:
        groups = self._groups_around(box.name)
        box.groups = tuple(group.title for group in reversed(groups) if group.title)
        if box.name in self._groups:
            box.text = self._groups[box.name].title
            return
        style = self._styles.of_box(box.name)
        text = self._text(_in_style(box.text, style), box.line)
        is_unfilled = css.leaves_no_ink(style.get("fill", ""))
        box.has_outline = not (css.hides_element(style) or (is_unfilled and css.hides_line(style)))
        if self._styles.hides_box(box.name) or not (text or box.has_outline):
            box.shape = "hidden"
        if box.shape == "hidden" or box in self._wordless:
            self._sketch.warn_hidden("" if box in self._wordless and text == box.name else text, box.line)
            text = ""
        box.text = text
        if box.name in self._tooltips and box.shape != "hidden":
            self._sketch.add_tooltip(text, *self._tooltips[box.name])

    def _finish_edge(self, number: int, edge: _Edge) -> None:
        sketch, link = self._sketch, edge.link
        style = self._styles.of_link(number, link.name)
        label = self._text(_in_style(link.label, style), edge.line)
        # A link written `~~~` has no width, unless a style gives it one.
        if (link.is_visible or "stroke-width" in style) and not css.hides_line(style):
            sketch.add_line(
                edge.source, edge.target, label, edge.line, forward=link.forward, backward=link.backward
            )
            return
        sketch.add_note(label, edge.line)
        # Such a link only places boxes, which its author knows.
        if link.is_visible:
            sketch.warn_hidden(f"{edge.source.name} → {edge.target.name}", edge.line)

    def _finish_groups(self) -> None:
        """Replaces each group that a statement names, which was read as a box, by the group's members."""
        members: dict[SketchBox, list[SketchBox]] = {}
        parents = {group.name for group in self._parents.values()}
        for name, box in self._boxes.items():
            is_a_step = name not in parents and box.shape != "hidden"
            for group in self._groups_around(name) if is_a_step else ():
                if group.name in self._boxes:
                    members.setdefault(self._boxes[group.name], []).append(box)
        lead_arrows_into_groups(self._sketch, members)
        stand_ins = {self._boxes[name] for name in self._groups if name in self._boxes}
        self._sketch.remove(stand_ins - self._sketch.connected_boxes())

    def _groups_around(self, name: str) -> list[_Group]:
        """Returns the groups that a box stands in, the innermost first."""
        groups: list[_Group] = []
        while (group := self._parents.get(name)) and len(groups) < limits.NESTING:
            groups.append(group)
            name = group.name
        return groups

    def _text(self, html: str, line: int) -> str:
        return text_of_html(html, line, self._sketch).strip()


def _in_style(html: str, style: css.Style) -> str:
    """Wraps a label in a style that hides its text, which spares parts that have their own colour."""
    return f'<div style="color: transparent">{html}</div>' if css.hides_words(style) else html
