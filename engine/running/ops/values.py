"""The ops that give variables their values."""

from __future__ import annotations

from ...dataflow.access import Access
from ...model.declarations import Variable
from ...model.formulas import Formula
from ...model.memory import Memory
from ..context import RunContext
from ..functions import charge
from ..storing import checked
from .base import BaseOp, Compile, Evaluator

#: The work that one round of a `for_each` counts for, so that nested ones cannot hang a run.
_ROUND_COST = 100


class Assign(BaseOp):
    """An op that stores the value of a formula in a variable."""

    def __init__(self, target: Variable, value: Formula, compile: Compile) -> None:
        self.target = target
        self.value = Evaluator(value, compile)

    def run(self, memory: Memory, context: RunContext) -> int:
        memory[self.target.slot] = checked(self.target.declaration, self.value.evaluate(memory, context))
        return 0

    def access(self) -> Access:
        return Access().storing(self.target, self.value.formula)


class TakeNext(BaseOp):
    """The head of a `for_each`, which takes the next item from the loop's queue."""

    TOOK_ONE = 0
    NONE_LEFT = 1

    def __init__(self, queue: Variable, into: Variable) -> None:
        self._queue = queue
        self._into = into
        #: The slots that say whose turn it is, and whose is still to come.
        self.turn_slots = (queue.slot, into.slot)

    def run(self, memory: Memory, context: RunContext) -> int:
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
