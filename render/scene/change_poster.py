"""A poster of changes is one picture with the list of changes at the top and the marked charts below."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from trampel.engine.api.changes import ChangeGroup
from trampel.engine.messages import Message, translate

from ..geometry import Point
from ..text.metrics import FONT_SIZE, LINE_HEIGHT
from ..text.wrapping import wrap
from . import LEAST_WIDTH, Scene
from .shapes import Group, Picture, Polygon, Polyline, Shape, TextLine, ungrouped

_TITLE_SIZE = 17
_INDENT = 14
_ROOM_ABOVE_A_CHART = 30


class ChangePoster(Picture):
    """A `ChangePoster` collects its shapes from the top down."""

    def __init__(self, title: str, groups: Sequence[ChangeGroup], scenes: Sequence[Scene], lang: str) -> None:
        super().__init__(title, lang, title)
        self.width = max([LEAST_WIDTH, *(scene.width for scene in scenes)])
        self._shapes: list[Shape] = []
        self._add_text(title, is_bold=True, size=_TITLE_SIZE)
        for group in groups:
            self._add_group(group)
        for scene in scenes:
            self.height += _ROOM_ABOVE_A_CHART
            offset = Point(-scene.left, self.height - scene.top)
            self._shapes.append(Group(None, [_moved(shape, offset) for shape in ungrouped(scene.shapes)]))
            self.height += scene.height
        self.height += LINE_HEIGHT

    @cached_property
    def shapes(self) -> list[Shape]:
        return self._shapes

    def _add_group(self, group: ChangeGroup) -> None:
        self.height += LINE_HEIGHT
        self._add_text(group.title, is_bold=True)
        self._add_text(group.reason)
        for row in group.rows:
            self._add_text(row.subject, indent=_INDENT)
            for heading, words in ((Message("heading-before"), row.old), (Message("heading-now"), row.new)):
                self._add_text(words and f"{translate(heading, self.lang)}: {words}", indent=2 * _INDENT)
            for cells in row.grid:
                self._add_text(" | ".join(cells), indent=2 * _INDENT)

    def _add_text(
        self, text: str, *, is_bold: bool = False, size: float = FONT_SIZE, indent: float = 0
    ) -> None:
        for line in wrap(text, (self.width - indent) * FONT_SIZE / size, bold=is_bold) if text else ():
            self.height += LINE_HEIGHT * size / FONT_SIZE
            start = Point(indent, self.height)
            self._shapes.append(
                TextLine(start, bold=line, size=size) if is_bold else TextLine(start, regular=line)
            )


def _moved(shape: Shape, offset: Point) -> Shape:
    def shifted(point: Point) -> Point:
        return Point(point.x + offset.x, point.y + offset.y)

    if isinstance(shape, Polygon | Polyline):
        return shape._replace(points=list(map(shifted, shape.points)))
    return shape._replace(start=shifted(shape.start)) if isinstance(shape, TextLine) else shape
