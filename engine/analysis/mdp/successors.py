"""Everything that can happen next from a position. It all goes through the step function."""

from __future__ import annotations

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass
from math import lcm
from typing import assert_never
from weakref import WeakKeyDictionary

from ...dice.distributions import results_of
from ...errors import TrampelError
from ...model.types import Value
from ...running import ops
from ...running.context import RunContext
from ...running.machine import Position, Watch, step
from ...running.needs import DecisionNeeded, PickNeeded, RollNeeded
from ...running.program import Program
from ..budget import Budget
from .combinations import Handful, as_far_as_asked
from .draws import Lot
from .region_summaries import Crossing, Result, cross
from .regions import Leaving, Stretch

#: For each program, the stretch after each roll that has been met.
_stretches: WeakKeyDictionary[Program, dict[tuple[int, bool], Stretch]] = WeakKeyDictionary()
_NO_TIME_LIMIT = Budget()


@dataclass(slots=True)
class Move:
    #: Its chance is its share of the weights of all moves from that position.
    weight: int
    answers: tuple[Value, ...]
    result: Result
    #: For a pick, the options that this move stands for.
    options: Sequence[Value] = ()


def even_weights(distinct: Sequence[Sequence[Value]]) -> dict[Value, int]:
    """Gives each set of options the same weight, which its members share evenly."""
    set_weight = lcm(*map(len, distinct))
    return {option: set_weight // len(options) for options in distinct for option in options}


class Mover:
    """For one run's context."""

    def __init__(
        self,
        context: RunContext,
        watch: Watch | None = None,
        budget: Budget = _NO_TIME_LIMIT,
        *,
        stops_at_actions: bool = False,
    ) -> None:
        """With `stops_at_actions`, results of a roll that lead through different actions are kept apart."""
        self._stops_at_actions = stops_at_actions
        self._budget = budget
        self.program = context.program
        self.context = context
        self._watch = watch
        self._stretches = _stretches.setdefault(self.program, {})
        self._crossings: dict[Hashable, Crossing] = {}

    def after(self, position: Position, answer: Value = None, within: Container[int] | None = None) -> Result:
        try:
            return step(self.program, self.context, position, answer, self._watch, within)
        except TrampelError as error:
            return error.with_traceback(None)

    def moves(self, position: Position) -> list[Move]:
        need = position.need
        match need:
            case RollNeeded():
                return self._rolls(position, need)
            case PickNeeded():
                return self._draws(position, need) or self._picks(position, need)
            case DecisionNeeded():
                return [
                    Move(1, (option,), self.after(position, option), (option,)) for option in need.options
                ]
            case None:
                return []
            case _:
                assert_never(need)

    def _picks(self, position: Position, need: PickNeeded) -> list[Move]:
        """Returns a move for each set of options that have the same future."""
        weights = dict.fromkeys(need.options, 1) if need.is_lot else even_weights(need.distinct)
        moves = []
        for group in need.groups:
            for options in self._as_the_onlooker_sees(position, group):
                moves.append(self._pick(position, weights[options[0]] * len(options), options))
        return moves

    def _pick(self, position: Position, weight: int, options: Sequence[Value]) -> Move:
        self._budget.check_time()
        return Move(weight, (options[0],), self.after(position, options[0]), options)

    def _draws(self, position: Position, need: PickNeeded) -> list[Move]:
        """Empty unless it is a lot of records for which a shortcut holds."""
        op = self.program.ops[position.op_index]
        assert isinstance(op, ops.BasePick)
        if not need.is_lot or not op.of_records:
            return []
        lot = Lot(self.context, position, need, op, self._lookahead_context)
        if lot.overfills_its_destination():
            # Every way ends in the same error, so one will do.
            return [self._pick(position, 1, need.options[:1])]
        if isinstance(op, ops.TakeOne) and (handfuls := lot.handfuls(self._budget)):
            return [self._draw(position, need, op, handful) for handful in handfuls]
        return [self._pick(position, len(group), group) for group in lot.groups_in_sight() or ()]

    def _lookahead_context(self, reader: ops.Op) -> RunContext:
        """Returns the context with which to work out beforehand what an op would read."""
        return self.context

    def _draw(self, position: Position, need: PickNeeded, op: ops.TakeOne, handful: Handful) -> Move:
        self._budget.check_time()
        ways, records = handful
        memory = list(position.memory)
        op.take(memory, records)
        drawn = Position(position.op_index, tuple(memory), None, position.nodes_passed)
        return Move(ways, as_far_as_asked(records, need.groups), self.after(drawn))

    def _as_the_onlooker_sees(
        self, position: Position, group: tuple[Value, ...]
    ) -> Sequence[Sequence[Value]]:
        """Options that are alike to all steps may still differ in what is measured at the end."""
        op = self.program.ops[position.op_index]
        assert isinstance(op, ops.BasePick)
        if len(group) == 1 or not op.of_records:
            return [group]
        return op.alike(position.memory, self.context, group, self.context.observability.after_pick(op.index))

    def roll_classes(self, position: Position, need: RollNeeded) -> list[Hashable]:
        """For each result of the roll, a value that is equal where results are equivalent."""
        return self._crossing(position, need).classes

    def _rolls(self, position: Position, need: RollNeeded) -> list[Move]:
        stretch = self._stretch_after(position.op_index)
        if stretch.is_idle:
            return self._each_result(position, need)
        moves = []
        for branch in self._crossing(position, need).branches:
            self._budget.check_time()
            end = branch.end
            result = self.after(stretch.left(position, end)) if isinstance(end, Leaving) else end
            moves.append(Move(branch.ways, branch.answers, result))
        return moves

    def _each_result(self, position: Position, need: RollNeeded) -> list[Move]:
        results = self._budget.reporting_on(results_of(need.throw, need.each_die).results)
        return [Move(ways, (answer,), self.after(position, answer)) for answer, ways in results]

    def _stretch_after(self, roll_index: int) -> Stretch:
        key = (roll_index, self._stops_at_actions)
        if key not in self._stretches:
            self._stretches[key] = Stretch(self.program, *key)
        return self._stretches[key]

    def _crossing(self, position: Position, need: RollNeeded) -> Crossing:
        stretch = self._stretch_after(position.op_index)
        key = (position.op_index, need.throw, stretch.inputs(position.memory))
        crossing = self._crossings.get(key)
        if crossing is None:
            crossing = self._crossings[key] = self._summarise(key, stretch, position)
        return crossing

    def _summarise(self, key: Hashable, stretch: Stretch, position: Position) -> Crossing:
        return cross(stretch, position, self.after, self._budget)
