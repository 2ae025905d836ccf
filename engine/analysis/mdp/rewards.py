"""Finds the reward variables: whole numbers that steps only add to, and that nothing but a measure reads.

What happens next never depends on such a number. So every position keeps it at its starting value, and each
transition carries what was added on the way as its reward.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ...model import expressions as nodes
from ...model.declarations import Variable
from ...model.effects import effects_of
from ...model.expressions import Expression
from ...model.types import IntType
from ...running import ops
from ...running.machine import Position
from ...running.program import Program

#: What a transition adds to each reward variable.
TransitionRewards = tuple[int, ...]


class RewardVariable(NamedTuple):
    """A variable that is kept out of positions, with the value that all positions give it."""

    variable: Variable
    start: int


def reward_variables_from(
    program: Program, start: Position, goal_reads: Collection[Variable]
) -> list[RewardVariable]:
    """Returns the reward variables from `start` on. A step that resets one does no harm if it lies behind."""
    candidates = {variable for variable in program.summed_variables if variable not in goal_reads}
    if not candidates:
        return []
    ahead = program.ops_from(start.op_index)
    reward_variables = []
    for variable in sorted(candidates, key=lambda candidate: candidate.slot):
        value = start.memory[variable.slot]
        if value is not None and is_only_added_to(variable, ahead, program):
            reward_variables.append(RewardVariable(variable, value))
    return reward_variables


def is_only_added_to(variable: Variable, among: Iterable[ops.Op], program: Program) -> bool:
    """Whether some of these ops add to the variable, and none does anything else with it."""
    users = [op for op in among if variable.slot in _slots_used(program, op)]
    return bool(users) and all(_only_adds(op, variable) for op in users)


def _slots_used(program: Program, op: ops.Op) -> set[int]:
    access = program.accesses[op.index]
    return access.reads | access.writes


def _only_adds(op: ops.Op, variable: Variable) -> bool:
    # A `max` is a condition too: passing it stops the run.
    if not isinstance(variable.declaration.type, IntType) or variable.declaration.max is not None:
        return False
    if not isinstance(op, ops.Assign) or op.target is not variable:
        return False
    return _is_sum_with(op.value.formula.expression, variable)


def _is_sum_with(expression: Expression, variable: Variable) -> bool:
    """Whether the expression is the variable plus something that does not depend on the variable."""
    match expression:
        case nodes.Present():
            return _is_sum_with(expression.value, variable)
        case nodes.ReadVariable():
            return expression.variable is variable
        case nodes.Conditional() if not _reads(expression.condition, [variable]):
            return _is_sum_with(expression.then, variable) and _is_sum_with(expression.otherwise, variable)
        case nodes.Arithmetic() if expression.signs[0] in ("+", "-"):
            terms = zip(("+", *expression.signs), expression.operands, strict=True)
            reading = [(sign, operand) for sign, operand in terms if _reads(operand, [variable])]
            return len(reading) == 1 and reading[0][0] == "+" and _is_sum_with(reading[0][1], variable)
    return False


def is_linear(expression: Expression, variables: Collection[Variable]) -> bool:
    """Whether the expression is linear in these variables, so that its mean follows from their means."""
    if not _reads(expression, variables):
        return True
    match expression:
        case nodes.ReadVariable() | nodes.Before():
            return True
        case nodes.Present(value=inner) | nodes.Negative(number=inner):
            return is_linear(inner, variables)
        case nodes.TermCall() if not any(_reads(argument, variables) for argument in expression.arguments):
            return is_linear(expression.term.body.expression, variables)
        case nodes.Conditional() if not _reads(expression.condition, variables):
            return is_linear(expression.then, variables) and is_linear(expression.otherwise, variables)
        case nodes.Arithmetic():
            reading = [operand for operand in expression.operands if _reads(operand, variables)]
            is_sum = expression.signs[0] in ("+", "-")
            is_multiple = set(expression.signs) == {"*"} and len(reading) == 1
            return (is_sum or is_multiple) and all(is_linear(operand, variables) for operand in reading)
    return False


def _reads(expression: Expression, variables: Collection[Variable]) -> bool:
    return not effects_of(expression).reads.isdisjoint(variables)


def without_rewards(
    position: Position, reward_variables: Sequence[RewardVariable]
) -> tuple[Position, TransitionRewards]:
    """Sets the reward variables back to their starting values, and returns what had been added to them."""
    memory = list(position.memory)
    rewards = []
    for variable, start in reward_variables:
        value = memory[variable.slot]
        # One that nothing will read again has been cleared.
        rewards.append(0 if value is None else value - start)
        memory[variable.slot] = None if value is None else start
    return position._replace(memory=tuple(memory)), tuple(rewards)


def with_rewards(
    position: Position, reward_variables: Sequence[RewardVariable], rewards: TransitionRewards
) -> Position:
    memory = list(position.memory)
    for (variable, start), added in zip(reward_variables, rewards, strict=True):
        memory[variable.slot] = start + added
    return position._replace(memory=tuple(memory))
