"""The successor generator: everything that can happen next from a position, through the step function."""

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
from .combinations import Combination, as_far_as_asked
from .draws import Draw
from .region_summaries import RegionSummary, StepResult, summarise
from .regions import Region, RegionExit

#: For each program, the region after each roll that has been met.
_regions: WeakKeyDictionary[Program, dict[tuple[int, bool], Region]] = WeakKeyDictionary()
_NO_TIME_LIMIT = Budget()


@dataclass(slots=True)
class Successor:
    """One thing that can happen next: the answers that bring it about, and where they lead."""

    #: Its chance is its share of the weights of all successors of that position.
    weight: int
    answers: tuple[Value, ...]
    result: StepResult
    #: For a pick, these are the options that the successor stands for.
    options: Sequence[Value] = ()


def even_weights(distinct: Sequence[Sequence[Value]]) -> dict[Value, int]:
    """Gives each set of options the same weight, which its members share evenly."""
    set_weight = lcm(*map(len, distinct))
    return {option: set_weight // len(options) for options in distinct for option in options}


class SuccessorGenerator:
    """Generates the successors of a position: each answer, its weight and the position that it leads to."""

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
        self._regions = _regions.setdefault(self.program, {})
        self._summaries: dict[Hashable, RegionSummary] = {}

    def after(
        self, position: Position, answer: Value = None, within: Container[int] | None = None
    ) -> StepResult:
        """Takes one step, and returns an error of the rules as its result."""
        try:
            return step(self.program, self.context, position, answer, self._watch, within)
        except TrampelError as error:
            return error.with_traceback(None)

    def successors(self, position: Position) -> list[Successor]:
        need = position.need
        match need:
            case RollNeeded():
                return self._rolls(position, need)
            case PickNeeded():
                return self._draws(position, need) or self._picks(position, need)
            case DecisionNeeded():
                return [
                    Successor(1, (option,), self.after(position, option), (option,))
                    for option in need.options
                ]
            case None:
                return []
            case _:
                assert_never(need)

    def _picks(self, position: Position, need: PickNeeded) -> list[Successor]:
        """Returns a successor for each set of options that have the same future."""
        weights = dict.fromkeys(need.options, 1) if need.is_lot else even_weights(need.distinct)
        successors = []
        for group in need.groups:
            for options in self._split_by_observer(position, group):
                successors.append(self._pick(position, weights[options[0]] * len(options), options))
        return successors

    def _pick(self, position: Position, weight: int, options: Sequence[Value]) -> Successor:
        self._budget.check_time()
        return Successor(weight, (options[0],), self.after(position, options[0]), options)

    def _draws(self, position: Position, need: PickNeeded) -> list[Successor]:
        """Returns the successors of a lot of records, or nothing if no reduction holds for this pick."""
        op = self.program.ops[position.op_index]
        assert isinstance(op, ops.BasePick)
        if not need.is_lot or not op.of_records:
            return []
        lot = Draw(self.context, position, need, op, self._lookahead_context)
        if lot.overfills_its_destination():
            # Every way ends in the same error, so one will do.
            return [self._pick(position, 1, need.options[:1])]
        if isinstance(op, ops.TakeOne) and (combinations := lot.combinations(self._budget)):
            return [self._draw(position, need, op, combination) for combination in combinations]
        return [self._pick(position, len(group), group) for group in lot.groups_by_live_fields() or ()]

    def _lookahead_context(self, reader: ops.Op) -> RunContext:
        """Returns the context in which to work out beforehand what an op would read."""
        return self.context

    def _draw(
        self, position: Position, need: PickNeeded, op: ops.TakeOne, combination: Combination
    ) -> Successor:
        self._budget.check_time()
        ways, records = combination
        memory = list(position.memory)
        op.take(memory, records)
        drawn = Position(position.op_index, tuple(memory), None, position.nodes_passed)
        return Successor(ways, as_far_as_asked(records, need.groups), self.after(drawn))

    def _split_by_observer(self, position: Position, group: tuple[Value, ...]) -> Sequence[Sequence[Value]]:
        """Splits options that are alike to all steps, but that differ in what is measured at the end."""
        op = self.program.ops[position.op_index]
        assert isinstance(op, ops.BasePick)
        if len(group) == 1 or not op.of_records:
            return [group]
        return op.alike(position.memory, self.context, group, self.context.observability.after_pick(op.index))

    def roll_classes(self, position: Position, need: RollNeeded) -> list[Hashable]:
        """Returns for each result of the roll a value that is equal where results are equivalent."""
        return self._summary(position, need).classes

    def _rolls(self, position: Position, need: RollNeeded) -> list[Successor]:
        region = self._region_after(position.op_index)
        if region.is_idle:
            return self._each_result(position, need)
        successors = []
        for branch in self._summary(position, need).branches:
            self._budget.check_time()
            end = branch.end
            result = self.after(region.left(position, end)) if isinstance(end, RegionExit) else end
            successors.append(Successor(branch.ways, branch.answers, result))
        return successors

    def _each_result(self, position: Position, need: RollNeeded) -> list[Successor]:
        results = self._budget.reporting_on(results_of(need.throw, need.each_die).results)
        return [Successor(ways, (answer,), self.after(position, answer)) for answer, ways in results]

    def _region_after(self, roll_index: int) -> Region:
        key = (roll_index, self._stops_at_actions)
        if key not in self._regions:
            self._regions[key] = Region(self.program, *key)
        return self._regions[key]

    def _summary(self, position: Position, need: RollNeeded) -> RegionSummary:
        region = self._region_after(position.op_index)
        key = (position.op_index, need.throw, region.inputs(position.memory))
        summary = self._summaries.get(key)
        if summary is None:
            summary = self._summaries[key] = self._summarise(key, region, position)
        return summary

    def _summarise(self, key: Hashable, region: Region, position: Position) -> RegionSummary:
        return summarise(region, position, self.after, self._budget)
