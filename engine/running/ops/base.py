"""The base class of all ops, and the lazily compiled formulas that they evaluate."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from ...dataflow.access import Access
from ...model.charts import Case, Chart, Exit, Node
from ...model.formulas import Formula, Template
from ...model.memory import Memory
from ...model.steps import Step
from ...model.types import Value
from ...source import Span
from ..context import Evaluate, RunContext
from ..needs import Need

#: The compiler of formulas. Ops are handed it, so that running does not depend on compiling.
Compile = Callable[[Formula], Evaluate]


class Evaluator:
    """A formula that is compiled when it is first evaluated, as a run reaches only a few."""

    def __init__(self, formula: Formula, compile: Compile) -> None:
        self.formula = formula
        self._compile = compile
        self.evaluate: Evaluate = self._compile_and_evaluate

    @classmethod
    def optional(cls, formula: Formula | None, compile: Compile) -> Evaluator | None:
        if formula is None:
            return None
        return cls(formula, compile)

    def _compile_and_evaluate(self, *arguments: Value) -> Value:
        self.evaluate = self._compile(self.formula)
        return self.evaluate(*arguments)


def player_from(evaluator: Evaluator | None, memory: Memory, context: RunContext) -> str | None:
    """Returns the player that a formula names, or None where the rules name nobody."""
    if evaluator is None:
        return None
    player: str = evaluator.evaluate(memory, context)
    return player


class OpSource(NamedTuple):
    """The part of the rules that an op comes from."""

    chart: Chart
    node: Node
    step: Step | None
    span: Span


class BaseOp:
    """An op: one instruction of a program, and the smallest thing that a run does.

    `run` works on the memory and returns the index of the exit to take. An op that needs an answer returns a
    `Need` instead; `resume` later takes the answer and returns the exit.

    It is no `ABC`, which would slow every `match` on an op. The type checker still knows what is abstract.
    """

    # The compiler sets these.
    place: OpSource
    #: Its own index in the program, and that of the op after each exit.
    index: int
    targets: list[int]
    #: If the op leaves its node: the node's exit that each of its own stands for.
    node_exits: Sequence[Exit] = ()
    opens_node = False
    #: These texts of its node show the values that the memory has at this op.
    texts: Sequence[Template] = ()

    @abstractmethod
    def run(self, memory: Memory, context: RunContext) -> int | Need | None: ...

    def resume(self, memory: Memory, answer: Value) -> int:
        raise NotImplementedError("this op never pauses")

    @abstractmethod
    def access(self) -> Access:
        """Names every formula and variable that `run` and `resume` use, and the wording beside them."""

    def known_rulings(self, exit_index: int) -> frozenset[str | None]:
        """Returns the same as `rulings`, from a cache."""
        if exit_index not in self._rulings_by_exit:
            self._rulings_by_exit[exit_index] = frozenset(self.rulings(exit_index))
        return self._rulings_by_exit[exit_index]

    @cached_property
    def _rulings_by_exit(self) -> dict[int, frozenset[str | None]]:
        return {}

    def rulings(self, exit_index: int) -> list[str | None]:
        """Returns the ids of the rulings that running this op and taking that exit rests on."""
        rulings: list[str | None] = list(self.place.node.rulings)
        if self.place.step:
            rulings.append(self.place.step.head.ruling)
        if self.node_exits:
            exit = self.node_exits[exit_index]
            rulings.append(exit.ruling)
            if isinstance(exit, Case):
                rulings.append(exit.box_ruling)
        return rulings
