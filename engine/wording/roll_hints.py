"""Tells what a roll needs: which totals lead where, at the first decision that they make a difference to."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ..errors import TrampelError
from ..messages import Message, translate
from ..model.charts import QuestionNode
from ..running import ops
from ..running.machine import Position, step
from ..running.memory import Memory
from ..running.needs import RollNeeded
from .boxes import exit_label
from .presenter import Presenter

#: A hint is worked out for dice that show at most this much, and this many ops ahead.
_HIGHEST_TOTAL = 120
_OPS_AHEAD = 40


class _Turn(NamedTuple):
    op: ops.Op
    exit_index: int


class _FarEnough(Exception):
    pass


def roll_hints(position: Position, need: RollNeeded, presenter: Presenter) -> list[str]:
    """There are none if there is nothing simple to say."""
    totals = need.dice.totals
    if need.each_die or totals[-1] > _HIGHEST_TOTAL:
        return []
    ways = [_way_ahead(position, total, presenter) for total in totals]
    for turns in zip(*ways, strict=False):
        if len(set(turns)) == 1:
            continue
        totals_by_exit: dict[int, list[int]] = {}
        for total, turn in zip(totals, turns, strict=True):
            totals_by_exit.setdefault(turn.exit_index, []).append(total)
        return _describe(turns[0].op, totals_by_exit, presenter)
    return []


def on_one_line(hints: list[str]) -> str:
    return " · ".join(hints)


def _way_ahead(position: Position, total: int, presenter: Presenter) -> list[_Turn]:
    turns = []

    def watch(op: ops.Op, exit_index: int, memory: Memory) -> None:
        turns.append(_Turn(op, exit_index))
        if len(turns) == _OPS_AHEAD:
            raise _FarEnough

    with suppress(_FarEnough, TrampelError):
        step(presenter.constants.program, presenter.constants, position, total, watch)
    return turns


def _describe(op: ops.Op, totals_by_exit: dict[int, list[int]], presenter: Presenter) -> list[str]:
    if isinstance(op, ops.SelectCase):
        parts = []
        for exit_index, totals in totals_by_exit.items():
            parts.append(f"{_as_ranges(totals)} → {exit_label(op.node_exits[exit_index], presenter)}")
        return parts
    if not isinstance(op, ops.Test):
        return []
    holding = _as_ranges(totals_by_exit[ops.Test.HOLDS])
    node = op.place.node
    guarded = presenter.constants.program.ops[op.targets[ops.Test.HOLDS]]
    if op.node_exits and isinstance(node, QuestionNode):
        message = Message("yes-on-totals", question=presenter.box(node.text), totals=holding)
    elif isinstance(guarded, ops.RemoveAll):
        message = Message("removed-on-totals", totals=holding)
    else:
        message = Message("takes-effect-on-totals", totals=holding)
    return [translate(message, presenter.lang)]


def _as_ranges(totals: list[int]) -> str:
    """`2–4, 7` for 2, 3, 4 and 7."""
    runs: list[list[int]] = []
    for total in totals:
        if runs and runs[-1][-1] == total - 1:
            runs[-1].append(total)
        else:
            runs.append([total])
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
