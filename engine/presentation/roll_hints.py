"""Tells what a roll needs: which totals lead where, at the first decision that they make a difference to."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, zip_longest
from typing import TypeAlias

from ..errors import TrampelError
from ..messages import Message, translate
from ..model.charts import ActionNode, AnswersNode, Case, EndNode, Exit, Node, QuestionNode
from ..model.memory import Memory
from ..number_sets import Interval
from ..running import ops
from ..running.answers import has_only_names
from ..running.context import RunContext
from ..running.machine import Position, step
from ..running.needs import RollNeeded
from .node_labels import destination, exit_label, target_of
from .presenter import Presenter, yes_or_no

#: A hint is worked out for dice with at most this many totals, and this many ops ahead.
_MOST_TOTALS = 120
_OPS_AHEAD = 40
_OPS_OF_A_SHORT_LOOK = 3

#: An op, and the index of the exit that it takes.
_Turn: TypeAlias = tuple[ops.Op, int]


class _FarEnough(Exception):
    pass


class _Scout:
    """Tries out results of the roll that a position waits for."""

    def __init__(self, position: Position, context: RunContext) -> None:
        self._position = position
        self._context = context
        self._turns: list[_Turn] = []
        self._length = 0

    def way_ahead(self, result: int, length: int) -> list[_Turn]:
        """It is shorter if the run pauses, ends or fails before."""
        self._turns = []
        self._length = length
        # `suppress` would be made anew for each total, which takes a good part of so short a way.
        try:
            step(self._context.program, self._context, self._position, result, self._watch)
        except (_FarEnough, TrampelError):
            return self._turns
        return self._turns

    def _watch(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        self._turns.append((op, exit_index))
        if len(self._turns) == self._length:
            raise _FarEnough


def roll_hints(
    position: Position, need: RollNeeded, presenter: Presenter, *, by_face: bool = False
) -> list[str]:
    """There are none if there is nothing simple to say. With `by_face` they name one die's faces."""
    throw = need.throw
    numbers = throw.faces if by_face else throw.totals
    if (
        need.each_die
        or has_only_names(need)
        or numbers.size > _MOST_TOTALS
        or (by_face and throw.dice.explodes)
    ):
        return []
    totals = list(numbers)
    results = [throw.points(total) if by_face else total + throw.dice.bonus for total in totals]
    ways = _ways_until_they_part(position, results, presenter)
    for turns in zip_longest(*ways):
        # A total on which the run fails has no turns from there on.
        turns_by_total = {total: turn for total, turn in zip(totals, turns, strict=True) if turn}
        if len(set(turns_by_total.values())) > 1:
            return _describe(turns_by_total, totals, presenter)
    return []


def on_one_line(hints: list[str]) -> str:
    return " · ".join(hints)


def _ways_until_they_part(position: Position, results: list[int], presenter: Presenter) -> list[list[_Turn]]:
    """The least and the highest result go first. Where they part, the others need go no further."""
    scout = _Scout(position, presenter.context)
    length = _where_they_part(scout, results[0], results[-1])
    return [scout.way_ahead(result, length) for result in results]


def _where_they_part(scout: _Scout, least: int, highest: int) -> int:
    """After how many ops. Most do at once, so a short look comes first."""
    for reach in (_OPS_OF_A_SHORT_LOOK, _OPS_AHEAD):
        ways = zip(scout.way_ahead(least, reach), scout.way_ahead(highest, reach), strict=False)
        for length, (one, other) in enumerate(ways, 1):
            if one != other:
                return length
    return _OPS_AHEAD


def _describe(turns_by_total: dict[int, _Turn], possible: list[int], presenter: Presenter) -> list[str]:
    op, _ = next(iter(turns_by_total.values()))
    totals_by_exit: dict[int, list[int]] = {}
    for total, (_, exit_index) in turns_by_total.items():
        totals_by_exit.setdefault(exit_index, []).append(total)
    if isinstance(op, ops.SelectCase | ops.SelectAnswer):
        totals_by_result: dict[str, list[int]] = {}
        for exit_index, totals in totals_by_exit.items():
            result = _result_of(op.node, op.node_exits[exit_index], presenter)
            totals_by_result.setdefault(result, []).extend(totals)
        return _lines(totals_by_result, possible)
    if not isinstance(op, ops.Test):
        return []
    holding = _as_ranges(totals_by_exit[ops.Test.HOLDS], possible)
    node = op.place.node
    guarded = presenter.context.program.ops[op.targets[ops.Test.HOLDS]]
    if op.node_exits and isinstance(node, QuestionNode):
        results = [_consequence(node, exit, presenter) for exit in op.node_exits]
        if all(results) and len(set(results)) > 1:
            return _lines({results[way]: totals for way, totals in totals_by_exit.items()}, possible)
        message = Message("yes-on-totals", question=presenter.box(node.text), totals=holding)
    elif isinstance(guarded, ops.RemoveAll):
        message = Message("removed-on-totals", totals=holding)
    else:
        message = Message("takes-effect-on-totals", totals=holding)
    return [translate(message, presenter.lang)]


def _lines(totals_by_result: dict[str, list[int]], possible: list[int]) -> list[str]:
    return [f"{_as_ranges(totals, possible)} → {result}" for result, totals in totals_by_result.items()]


def _as_ranges(totals: list[int], possible: Iterable[int]) -> str:
    """`2–4, 7`. A range runs on over numbers that the dice cannot show."""
    runs = []
    for is_in, stretch in groupby(possible, key=set(totals).__contains__):
        if is_in:
            numbers = list(stretch)
            runs.append(Interval(numbers[0], numbers[-1]))
    return ", ".join(map(str, runs))


def _result_of(node: Node, exit: Exit, presenter: Presenter) -> str:
    """An exit's own words, unless they only ask about the roll or repeat its numbers."""
    own_words = exit_label(node, exit, presenter)
    if isinstance(node, AnswersNode) and not node.keys.numbers:
        return own_words
    if isinstance(exit, Case) and not own_words.endswith("?"):
        return own_words
    if consequence := _consequence(node, exit, presenter):
        return consequence
    if isinstance(exit, Case):
        return f"{own_words} {translate(yes_or_no(True), presenter.lang)}"
    if target_of(node, exit, presenter).text:
        return destination(node, exit, presenter)
    return own_words


def _consequence(node: Node, exit: Exit, presenter: Presenter) -> str:
    """The words on the arrow, or the action or end that it leads to. Empty if another question follows."""
    if exit.label:
        return presenter.box(exit.label)
    target = target_of(node, exit, presenter)
    if isinstance(target, ActionNode | EndNode):
        return presenter.box(target.text, blank="…")
    return ""
