"""The ops that give variables their values."""

from __future__ import annotations

from ... import limits
from ...dice import Dice
from ...messages import Message
from ...model.declarations import Variable
from ...model.formulas import Formula
from ...model.steps import Roll
from ...model.types import Value
from ..access import Access
from ..faults import Fault
from ..functions import charge
from ..memory import Constants, Memory
from ..needs import RollNeeded
from ..storing import checked
from .base import BaseOp, Compile, Evaluator, player_from

#: The work that one round of a `for_each` counts for, so that nested ones cannot hang a run.
_ROUND_COST = 100


class Assign(BaseOp):
    def __init__(self, target: Variable, value: Formula, compile: Compile) -> None:
        self.target = target
        self.value = Evaluator(value, compile)

    def run(self, memory: Memory, constants: Constants) -> int:
        memory[self.target.slot] = checked(self.target.declaration, self.value.evaluate(memory, constants))
        return 0

    def access(self) -> Access:
        return Access().storing(self.target, self.value.formula)


class RollDice(BaseOp):
    def __init__(self, roll: Roll, compile: Compile) -> None:
        self.roll = roll
        self._dice = Evaluator(roll.dice, compile)
        self._count = Evaluator.optional(roll.count, compile)
        self._player = Evaluator.optional(roll.by, compile)

    def run(self, memory: Memory, constants: Constants) -> int | RollNeeded:
        dice = self._dice.evaluate(memory, constants)
        if self._count:
            dice = _several(dice, self._count.evaluate(memory, constants))
            if dice.number == 0:
                return self.resume(memory, ())
        player = player_from(self._player, memory, constants)
        return RollNeeded(self.roll, player, dice)

    def resume(self, memory: Memory, answer: Value) -> int:
        if total := self.roll.total:
            number = answer if isinstance(answer, int) else sum(answer)
            memory[total.slot] = checked(total.declaration, number)
        if faces := self.roll.faces:
            # A temporary has no limits to check.
            memory[faces.slot] = answer if faces.role == "temporary" else checked(faces.declaration, answer)
        return 0

    def access(self) -> Access:
        roll = self.roll
        access = Access().evaluating(roll.dice, roll.count, roll.by)
        return access.showing(roll.about, roll.prompt).writing(roll.total, roll.faces)


def _several(dice: Dice, count: int) -> Dice:
    number = dice.number * count
    if number < 0:
        raise Fault("out-of-range", Message("number-of-dice", limit=limits.DICE, number=number))
    if number > limits.DICE:
        raise Fault("limit", Message("number-of-dice", limit=limits.DICE, number=number))
    return Dice(number, dice.sides)


class TakeNext(BaseOp):
    """The head of a `for_each`."""

    TOOK_ONE = 0
    NONE_LEFT = 1

    def __init__(self, queue: Variable, into: Variable) -> None:
        self._queue = queue
        self._into = into

    def run(self, memory: Memory, constants: Constants) -> int:
        charge(memory, (None,), _ROUND_COST)
        queue = memory[self._queue.slot]
        if not queue:
            memory[self._into.slot] = None
            return self.NONE_LEFT
        memory[self._into.slot] = checked(self._into.declaration, queue[0])
        memory[self._queue.slot] = queue[1:]
        return self.TOOK_ONE

    def access(self) -> Access:
        return Access().reading(self._queue).writing(self._into)
