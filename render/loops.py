"""Sends each arrow that leads back up one of the grid's margins: the one where it crosses fewer lines."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from .diagram import Arrow, Box
from .grid import Grid, Strand

#: A loop is compared with only so many earlier ones, which keeps the time in step with a chart's size.
_MOST_COMPARED = 200


class Side(IntEnum):
    """Its value is the sign of a step outward."""

    LEFT = -1
    RIGHT = 1


@dataclass(frozen=True, eq=False)
class Loop:
    arrow: Arrow
    side: Side
    #: It can leave its box sideways; otherwise it drops into the channel below.
    is_direct: bool
    #: An earlier loop leaves the same box for the same margin.
    is_second: bool
    crossings: int


def loops_of(grid: Grid) -> list[Loop]:
    """The shortest come first."""
    loops: list[Loop] = []
    for arrow in sorted(grid.graph.back_arrows, key=grid.rows_climbed):
        earlier = loops[-_MOST_COMPARED:]
        choices = [_loop_on(side, arrow, grid, earlier) for side in Side]
        loops.append(min(choices, key=lambda loop: loop.crossings))
    return loops


def _loop_on(side: Side, arrow: Arrow, grid: Grid, earlier: list[Loop]) -> Loop:
    neighbours = [loop.arrow for loop in earlier if loop.side == side]
    is_second = any(other.source is arrow.source for other in neighbours)
    is_outermost = not _strands_beyond(arrow.source, side, grid)
    # A label has no outline for a line to start from.
    is_direct = is_outermost and not is_second and arrow.source.kind != "label"

    crossed_loops = [other for other in neighbours if _loops_cross(arrow, other, grid)]
    crossings = _lines_below(arrow.source, side, grid) + _lines_above(arrow.target, side, grid)
    return Loop(arrow, side, is_direct, is_second, crossings + len(crossed_loops))


def _strands_beyond(box: Box, side: Side, grid: Grid) -> list[Strand]:
    """Those of its row that lie between a box and a margin."""
    strands = grid.rows[grid.row_of[box]].strands
    place = strands.index(grid.strand_of[box])
    if side == Side.LEFT:
        return strands[:place]
    return strands[place + 1 :]


def _lines_below(box: Box, side: Side, grid: Grid) -> int:
    """How many lines a loop crosses on its way from below a box out to the margin."""
    row = grid.rows[grid.row_of[box]]
    ending = {strand for strand, other in row.boxes.items() if not grid.graph.leaving[other]}
    return len(set(_strands_beyond(box, side, grid)) - ending)


def _lines_above(box: Box, side: Side, grid: Grid) -> int:
    """How many lines a loop crosses on its way from the margin in to above a box."""
    starting = grid.rows[grid.row_of[box]].sideways.keys()
    return len(set(_strands_beyond(box, side, grid)) - starting)


def _loops_cross(one: Arrow, other: Arrow, grid: Grid) -> bool:
    """Two loops in one margin cross if their rows overlap and neither lies within the other."""
    if one.target is other.target:
        return False
    top = grid.row_of[one.target]
    bottom = grid.row_of[one.source]
    other_top = grid.row_of[other.target]
    other_bottom = grid.row_of[other.source]
    return other_top < top <= other_bottom < bottom or top < other_top <= bottom < other_bottom
