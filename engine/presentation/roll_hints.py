"""Tells which totals of a roll lead where, by looking ahead to the first decision that they matter to."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, zip_longest
from typing import TypeAlias

from ..dice import Result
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

#: A branch is an op with the index of the exit that it takes.
_Branch: TypeAlias = tuple[ops.Op, int]


class _FarEnough(Exception):
    """The signal that stops the step function once a lookahead has seen enough ops."""


class _Lookahead:
    """A trial run from a position that waits for a roll."""

    def __init__(self, position: Position, context: RunContext) -> None:
        self._position = position
        self._context = context
        self._branches: list[_Branch] = []
        self._length = 0

    def path_ahead(self, result: Result, length: int) -> list[_Branch]:
        """Returns the next `length` branches for this result, or fewer if the run pauses, ends or fails."""
        self._branches = []
        self._length = length
        # `suppress` would be made anew for each total, which takes a good part of so short a run.
        try:
            step(self._context.program, self._context, self._position, result, self._watch)
        except (_FarEnough, TrampelError):
            return self._branches
        return self._branches

    def _watch(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        self._branches.append((op, exit_index))
        if len(self._branches) == self._length:
            raise _FarEnough


def roll_hints(
    position: Position,
    need: RollNeeded,
    presenter: Presenter,
    *,
    by_face: bool = False,
    with_bonus: bool = False,
) -> list[str]:
    """Returns the hints, or none if there is nothing simple to say.

    They name what the dice show in all. With `by_face` they name faces, and `with_bonus` the dice's result.
    """
    throw = need.throw
    if throw.several_scores and not by_face:
        return []
    numbers = throw.faces if by_face else throw.totals
    has_plain_total = not (need.each_die or has_only_names(need) or (by_face and throw.dice.explodes))
    if not has_plain_total or numbers.size > _MOST_TOTALS:
        return []
    totals = list(numbers)
    results = [throw.result([total]) if by_face else total + throw.dice.bonus for total in totals]
    if with_bonus:
        totals = [total + throw.dice.bonus for total in totals]
    lookahead = _Lookahead(position, presenter.context)
    # The least and the highest result go first. Where their paths diverge, the others need go no further.
    length = _ops_until_divergence(lookahead, results[0], results[-1])
    for branches in zip_longest(*[lookahead.path_ahead(result, length) for result in results]):
        # A total on which the run fails has no branches from there on.
        branches_by_total = {total: branch for total, branch in zip(totals, branches, strict=True) if branch}
        if len(set(branches_by_total.values())) > 1:
            return _describe(branches_by_total, totals, presenter)
    return []


def on_one_line(hints: list[str]) -> str:
    return " · ".join(hints)


def _ops_until_divergence(lookahead: _Lookahead, least: Result, highest: Result) -> int:
    """Returns after how many ops two results diverge. Most do at once, so a short look comes first."""
    for reach in (_OPS_OF_A_SHORT_LOOK, _OPS_AHEAD):
        paths = zip(lookahead.path_ahead(least, reach), lookahead.path_ahead(highest, reach), strict=False)
        for length, (one, other) in enumerate(paths, 1):
            if one != other:
                return length
    return _OPS_AHEAD


def _describe(branches_by_total: dict[int, _Branch], possible: list[int], presenter: Presenter) -> list[str]:
    op, _ = next(iter(branches_by_total.values()))
    totals_by_exit: dict[int, list[int]] = {}
    for total, (_, exit_index) in branches_by_total.items():
        totals_by_exit.setdefault(exit_index, []).append(total)
    if isinstance(op, ops.SelectCase | ops.SelectAnswer):
        totals_by_result: dict[str, list[int]] = {}
        for exit_index, totals in totals_by_exit.items():
            result = _result_of(op.node, op.node_exits[exit_index], presenter)
            totals_by_result.setdefault(result, []).extend(totals)
        return _lines(totals_by_result, possible)
    if not isinstance(op, ops.Test):
        return []
    holding = as_ranges(totals_by_exit[ops.Test.HOLDS], possible)
    node = op.place.node
    guarded = presenter.context.program.ops[op.targets[ops.Test.HOLDS]]
    if op.node_exits and isinstance(node, QuestionNode):
        results = [_consequence(node, exit, presenter) for exit in op.node_exits]
        if all(results) and len(set(results)) > 1:
            return _lines({results[index]: totals for index, totals in totals_by_exit.items()}, possible)
        message = Message("yes-on-totals", question=presenter.box(node.text), totals=holding)
    elif isinstance(guarded, ops.RemoveAll):
        message = Message("removed-on-totals", totals=holding)
    else:
        message = Message("takes-effect-on-totals", totals=holding)
    return [translate(message, presenter.lang)]


def _lines(totals_by_result: dict[str, list[int]], possible: list[int]) -> list[str]:
    return [f"{as_ranges(totals, possible)} → {result}" for result, totals in totals_by_result.items()]


def as_ranges(totals: list[int], possible: Iterable[int]) -> str:
    """Writes totals as in `2–4, 7`. A range runs on over numbers that the dice cannot show."""
    runs = []
    for is_in, group in groupby(possible, key=set(totals).__contains__):
        if is_in:
            numbers = list(group)
            runs.append(Interval(numbers[0], numbers[-1]))
    return ", ".join(map(str, runs))


def _result_of(node: Node, exit: Exit, presenter: Presenter) -> str:
    """Returns an exit's own words, or what it leads to if they only ask about the roll or repeat it."""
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
    """Returns the words on an arrow, or the action or end that it leads to, or nothing before a question."""
    if exit.label:
        return presenter.box(exit.label)
    target = target_of(node, exit, presenter)
    if isinstance(target, ActionNode | EndNode):
        return presenter.box(target.text, blank="…")
    return ""
