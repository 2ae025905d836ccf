"""Explains an MDP that gets too large: proves that a number grows for ever, or names the likeliest one."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...errors import LimitError
from ...findings import Finding
from ...messages import Message
from ...model.declarations import Variable
from ...model.types import Value
from ...running import ops
from ...running.machine import Position, step
from ...running.program import Program
from .rewards import is_only_added_to
from .successors import SuccessorGenerator

#: Without a proof, a number is blamed if it has more values than this, and one for every so many positions.
_VALUES_OF_A_CULPRIT = 200
_SHARE_OF_A_CULPRIT = 100


class PathStep(NamedTuple):
    """A position on a path through the rules, and the answers that lead on to the next."""

    position: Position
    answers: Sequence[Value]


def endless_growth(generator: SuccessorGenerator, way: Sequence[PathStep]) -> LimitError | None:
    """Returns a refusal if this path proves that the positions never end (a pumping argument).

    It does if it comes back to a position with only some numbers changed, and has done nothing with those but
    add to them. The same answers then go round again, any number of times.
    """
    places: dict[Hashable, int] = {}
    for place, (position, _) in enumerate(way):
        key = _apart_from_sums(generator.program, position)
        if key in places:
            if refusal := _growth_in_round(generator, way[places[key] : place + 1]):
                return refusal
            # Rounds do not overlap, so that no part of the path is replayed twice.
            places.clear()
        places[key] = place
    return None


def likely_culprit(program: Program, positions: Sequence[Position]) -> LimitError | None:
    """Returns a refusal that names a number, if one has far more values than is usual."""
    for variable, formula in program.summed_variables.items():
        values = [position.memory[variable.slot] for position in positions]
        numbers = [value for value in values if type(value) is int]
        different = len(set(numbers))
        if different > max(len(positions) // _SHARE_OF_A_CULPRIT, _VALUES_OF_A_CULPRIT):
            rises = max(numbers) - numbers[0] >= numbers[0] - min(numbers)
            message = Message(
                "number-has-many-values",
                name=variable.declaration.name,
                number=different,
                capped=_capped(variable, formula.source, rises),
            )
            return LimitError(Finding.at("limit", formula.span, message))
    return None


def _apart_from_sums(program: Program, position: Position) -> Hashable:
    memory = list(position.memory)
    for variable in program.summed_variables:
        if type(memory[variable.slot]) is int:
            memory[variable.slot] = 0
    return position.op_index, tuple(memory)


def _growth_in_round(generator: SuccessorGenerator, lap: Sequence[PathStep]) -> LimitError | None:
    before = lap[0].position.memory
    after = lap[-1].position.memory
    changes = {
        variable: after[variable.slot] - before[variable.slot]
        for variable in generator.program.summed_variables
        if after[variable.slot] != before[variable.slot]
    }
    passed = _ops_passed(generator, lap)
    for variable, change in changes.items():
        meets_its_min = change < 0 and variable.declaration.min is not None
        if meets_its_min or not is_only_added_to(variable, passed, generator.program):
            return None
    for op in passed:
        if isinstance(op, ops.Assign) and op.target in changes:
            formula = op.value.formula
            capped = _capped(op.target, formula.source, rises=changes[op.target] > 0)
            message = Message("number-has-no-bound", name=op.target.declaration.name, capped=capped)
            return LimitError(Finding.at("limit", formula.span, message))
    return None


def _ops_passed(generator: SuccessorGenerator, lap: Sequence[PathStep]) -> list[ops.Op]:
    passed: dict[ops.Op, None] = {}
    for position, answers in lap[:-1]:
        for answer in answers:
            position = step(
                generator.program, generator.context, position, answer, lambda op, *_: passed.setdefault(op)
            )
    return list(passed)


def _capped(variable: Variable, source: str, rises: bool) -> str:
    """Returns the assignment with a bound, as it would be written."""
    function = "min" if rises else "max"
    return f"{variable.declaration.name}: {function}({source}, N)"
