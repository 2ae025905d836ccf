"""Finds the counters that `explore` and `diff` can ignore, such as the count of a loop's rounds.

A reward variable is a number that steps only add to. Not every one is idle: `ensure` or `afterwards` may use
it, it may pass a limit and so stop the run, or a text that `diff` compares may show it.
"""

from __future__ import annotations

from ...model import expressions as nodes
from ...model.declarations import Variable
from ...model.expressions import Expression
from ...running import ops
from ...running.machine import Position
from ..target import SearchTarget
from .region_summaries import StepResult
from .rewards import RewardVariable, is_only_added_to


class IdleRewardVariables:
    """The numbers of one flow that steps only add to, that decide nothing, and that cannot pass a limit."""

    def __init__(self, target: SearchTarget, *, unless_shown: bool = False) -> None:
        self._program = program = target.program
        excluded = {program.rules.state[name].slot for name in target.afterwards.state}
        for condition in program.rules.ensure.values():
            excluded.update(variable.slot for variable in condition.effects.reads)
        if unless_shown:
            excluded.update(slot for access in program.accesses for slot in access.shows)
        self._candidates = [
            variable for variable in program.summed_variables if variable.slot not in excluded
        ]
        self._by_op: dict[int, list[Variable]] = {}

    def at(self, start: StepResult) -> list[RewardVariable]:
        """Returns the variables that are idle from this position on, each with its value there."""
        if not self._candidates or not isinstance(start, Position):
            return []
        if start.op_index not in self._by_op:
            ahead = self._program.ops_from(start.op_index)
            self._by_op[start.op_index] = [
                variable
                for variable in self._candidates
                if is_only_added_to(variable, ahead, self._program) and _stays_above_its_min(variable, ahead)
            ]
        reward_variables = [
            RewardVariable(variable, start.memory[variable.slot]) for variable in self._by_op[start.op_index]
        ]
        return [reward for reward in reward_variables if reward.start is not None]


def _stays_above_its_min(variable: Variable, ahead: list[ops.Op]) -> bool:
    sums = [op.value.formula for op in ahead if isinstance(op, ops.Assign) and op.target is variable]
    return variable.declaration.min is None or all(_only_raises(found.expression, variable) for found in sums)


def _only_raises(expression: Expression, variable: Variable) -> bool:
    match expression:
        case nodes.Constant():
            return bool(expression.value >= 0)
        case nodes.ReadVariable():
            return expression.variable is variable or expression.variable.declaration.least_and_most[0] >= 0
        case nodes.Conditional():
            return _only_raises(expression.then, variable) and _only_raises(expression.otherwise, variable)
        case nodes.Arithmetic() if set(expression.signs) != {"+"}:
            return False
        case nodes.Arithmetic() | nodes.Present():
            return all(_only_raises(part, variable) for part in expression.parts)
    return False
