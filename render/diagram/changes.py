"""Builds charts of changes: the new version of a chart, with what is new, changed and gone marked.

What is new or changed gets a thick line, and what is gone a dashed one. Each also gets a word, so that the
chart needs no colour.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trampel.engine.api import Presenter
from trampel.engine.api.changes import Change, boxes_using, chart_names
from trampel.engine.messages import Message, translate

from . import FOOTNOTE, Arrow, Box, Diagram
from .builder import diagram_of


def diagrams_of_changes(old: Presenter, new: Presenter, changes: Sequence[Change]) -> Iterator[Diagram]:
    """Yields a diagram for the flow and for each of its sub-flows, unless nothing in it has changed."""
    old_charts = {name: chart for chart, name in chart_names(old.rules).items()}
    of_logic = [change for change in changes if change.can_change_a_run]
    users: set[object] = {box for change in of_logic for box in boxes_using(change, new.rules)}
    for chart, name in chart_names(new.rules).items():
        # An end stands in many places, and what its exceptions use is not drawn.
        inner = [node for node in chart.nodes.values() if node.exits]
        changed: set[tuple[str, ...]] = {(node.id,) for node in inner if node in users}
        changed |= {(node.id, exit.id) for node in inner for exit in node.exits if exit in users}
        for part in (change.part for change in changes if change.kind == "box" and change.before):
            if part.path[0] == name:
                changed.add(part.path[1:])
        before = diagram_of(old, chart=old_charts[name]) if name in old_charts else None
        overlay = _Overlay(before, diagram_of(new, chart=chart), changed)
        if overlay.has_marks:
            yield overlay.diagram()


def _key_of(box: Box) -> tuple[str, ...]:
    """Returns what pairs a box with that of the other version. All copies of an end share one key."""
    return (box.node_id,) if box.kind == "end" or not box.part else (box.node_id, box.part)


def _exit_of(arrow: Arrow) -> tuple[object, ...]:
    return _key_of(arrow.source), arrow.exit_id or _key_of(arrow.target)


class _Overlay:
    """An `_Overlay` lays the boxes and arrows that are gone from a diagram over its new version."""

    def __init__(self, old: Diagram | None, new: Diagram, changed: set[tuple[str, ...]]) -> None:
        self._new = new
        self._changed = changed
        # The legend explains only the marks that are left: footnotes, and those in the rows of tables.
        self._legend = new.legend
        if old and FOOTNOTE in old.legend:
            self._legend = {FOOTNOTE: old.legend[FOOTNOTE]} | new.legend
        self._old_arrows = old.arrows if old else []
        self._old_keys = {_key_of(box) for box in old.boxes} if old else set()
        self._new_keys = {_key_of(box) for box in new.boxes}
        ways = {(_exit_of(arrow), _key_of(arrow.target)) for arrow in new.arrows}
        self._gone_arrows = [
            arrow for arrow in self._old_arrows if (_exit_of(arrow), _key_of(arrow.target)) not in ways
        ]
        self._tables = {table: replace(table, marks=()) for table in new.tables}
        self._boxes = {box: self._marked(box) for box in new.boxes}
        self._arrows = list(map(self._marked_arrow, new.arrows))
        self._arrows += map(self._gone_arrow, self._gone_arrows)

    @property
    def has_marks(self) -> bool:
        marked_arrows = [arrow for arrow in self._arrows if arrow.taken or arrow.is_gone]
        return bool(marked_arrows) or any(box.visited for box in self._boxes.values())

    def diagram(self) -> Diagram:
        return replace(
            self._new,
            boxes=list(self._boxes.values()),
            arrows=self._arrows,
            legend=self._legend,
            facts=(self._words(Message("drawing-of-changes")),),
        )

    def _words(self, message: Message) -> str:
        return translate(message, self._new.lang)

    def _bare(self, box: Box) -> Box:
        """Returns the box without the marks of assumptions, which would hide those of the changes."""
        return replace(box, marks=(), tables=tuple(self._tables.get(table, table) for table in box.tables))

    def _marked(self, box: Box) -> Box:
        key = _key_of(box)
        box = self._bare(box)
        if any(_key_of(arrow.source) == key for arrow in self._gone_arrows):
            box = replace(box, has_gone_arrow=True, kind="choice" if box.kind == "question" else box.kind)
        # A fork has no outline, so its cases show its change.
        is_changed = key in self._changed or (box.kind == "case" and self._is_a_changed_fork(box.node_id))
        if key in self._old_keys and not is_changed:
            return box
        word = Message("is-changed") if key in self._old_keys else Message("is-new")
        return replace(box, visited=True, marks=() if box.kind == "fork" else (self._words(word),))

    def _is_a_changed_fork(self, node_id: str) -> bool:
        is_a_fork = any(box.kind == "fork" and box.node_id == node_id for box in self._new.boxes)
        return is_a_fork and (node_id,) in self._changed

    def _marked_arrow(self, arrow: Arrow) -> Arrow:
        targets = [_key_of(old.target) for old in self._old_arrows if _exit_of(old) == _exit_of(arrow)]
        is_new = _key_of(arrow.target) not in targets
        # An arrow that only one of its boxes has brought along needs no word of its own.
        has_a_word = is_new and arrow.exit_id and _key_of(arrow.source) in self._old_keys
        return replace(
            arrow,
            source=self._boxes[arrow.source],
            target=self._boxes[arrow.target],
            taken=is_new,
            mark=self._words(Message("is-new")) if has_a_word else None,
        )

    def _gone_arrow(self, arrow: Arrow) -> Arrow:
        has_a_word = arrow.exit_id and _key_of(arrow.source) in self._new_keys
        return replace(
            arrow,
            source=self._place_of(arrow.source),
            target=self._place_of(arrow.target),
            # Its id must not be that of the arrow which has taken its place.
            exit_id=arrow.exit_id and f"{arrow.exit_id}.gone",
            is_gone=True,
            wants_connector=False,
            mark=self._words(Message("is-gone")) if has_a_word else None,
        )

    def _place_of(self, old: Box) -> Box:
        """Returns the new version's box for an old one, or else adds the old one. No end is shared."""
        key = _key_of(old)
        kept = next((box for box in self._new.boxes if _key_of(box) == key), None)
        if kept and kept.kind != "end":
            return self._boxes[kept]
        if old not in self._boxes:
            marks = () if kept or old.kind == "fork" else (self._words(Message("is-gone")),)
            part = f"{old.part}.gone" if old.kind == "end" else old.part
            self._boxes[old] = replace(self._bare(old), is_gone=True, marks=marks, part=part, tables=())
        return self._boxes[old]
