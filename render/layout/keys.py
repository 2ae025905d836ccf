"""This step packs listed answers that lead straight to ends into a key, which is laid out as one box."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ..diagram import Arrow, Box, Diagram
from ..geometry import Frame
from ..styles import style_of
from .box_sizes import MeasuredBox, measure_box
from .grid import Side

_ROW_GAP = 2
_ROOM_FOR_THE_ARROW = 18


def with_keys(diagram: Diagram) -> Diagram:
    """Replaces each run of two or more answers and their ends by a key, which hangs on their rail."""
    key_of: dict[Box, Box] = {}
    for run in _runs_to_ends(diagram):
        if len(run) > 1:
            first = run[0].source
            key = Box("key", first.node_id, first.part, rows=tuple(map(_as_row, run)))
            key_of |= {box: key for arrow in run for box in (arrow.source, arrow.target)}
    if not key_of:
        return diagram

    arrows = []
    for arrow in diagram.arrows:
        source = key_of.get(arrow.source, arrow.source)
        target = key_of.get(arrow.target, arrow.target)
        if source is not target or source.kind != "key":
            arrows.append(replace(arrow, source=source, target=target))
    boxes = dict.fromkeys(key_of.get(box, box) for box in diagram.boxes)
    return replace(diagram, boxes=list(boxes), arrows=arrows)


def _runs_to_ends(diagram: Diagram) -> Iterator[list[Arrow]]:
    """Yields the arrows of answers that follow each other on a rail, and that each lead to an end."""
    below = {arrow.source: arrow.target for arrow in diagram.arrows if arrow.is_rail}
    to_an_end = {
        arrow.source: arrow for arrow in diagram.arrows if arrow.target.kind == "end" and not arrow.label
    }
    listed = set(below.values())
    for box in (box for box in below if box not in listed):
        answers = []
        while box in below:
            box = below[box]
            answers.append(box)
        for leads_to_an_end, run in groupby(answers, to_an_end.__contains__):
            if leads_to_an_end:
                yield [to_an_end[answer] for answer in run]


def _as_row(arrow: Arrow) -> Arrow:
    return replace(
        arrow, source=replace(arrow.source, is_cell=True), target=replace(arrow.target, is_cell=True)
    )


class MeasuredKey:
    """A `MeasuredKey` holds the size of a key and of its cells, whose columns are each equally wide."""

    def __init__(self, key: Box, full_width: float) -> None:
        self._key = key
        self._style = style_of(key)
        answers = [measure_box(row.source, full_width) for row in key.rows]
        ends = [measure_box(row.target, full_width) for row in key.rows]
        widest_answer = max(answers, key=lambda cell: cell.width)
        widest_end = max(ends, key=lambda cell: cell.width)
        self.cells: dict[Box, MeasuredBox] = {}
        for row, answer, end in zip(key.rows, answers, ends, strict=True):
            flush_left = [[line._replace(indent=line.indent or 0) for line in block] for block in end.blocks]
            self.cells[row.source] = answer._replace(width=widest_answer.width)
            self.cells[row.target] = widest_end._replace(height=end.height, blocks=flush_left)

        width = widest_answer.width + _ROOM_FOR_THE_ARROW + widest_end.width
        height = sum(self._height_of(row) + _ROW_GAP for row in key.rows) - _ROW_GAP
        self.size = MeasuredBox(
            width + 2 * self._style.side_padding, height + self._style.vertical_padding, blocks=[]
        )

    def frames_within(self, frame: Frame) -> Iterator[tuple[Box, Frame]]:
        top = frame.top + self._style.top_padding
        for row in self._key.rows:
            height = self._height_of(row)
            for cell, side in ((row.source, Side.LEFT), (row.target, Side.RIGHT)):
                width = self.cells[cell].width
                from_the_middle = (frame.width - width) / 2 - self._style.side_padding
                yield cell, Frame(frame.centre_x + side * from_the_middle, top, width, height)
            top += height + _ROW_GAP

    def _height_of(self, row: Arrow) -> float:
        return max(self.cells[row.source].height, self.cells[row.target].height)
