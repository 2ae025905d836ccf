"""The ops that decide where a run goes."""

from __future__ import annotations

from collections.abc import Sequence

from ...dataflow.access import Access
from ...faults import Fault
from ...messages import Message
from ...model.charts import AnswersNode, Case, CasesNode, Ending, Fork, NamedAnswer, QuestionNode
from ...model.declarations import OUTCOME, Variable
from ...model.formulas import Formula, Template
from ...model.memory import Memory
from ...model.steps import Call
from ...model.types import TEXT, Value
from ..context import RunContext
from ..needs import DecisionNeeded
from ..roster import NOBODY
from ..state_data import value_as_word
from ..storing import checked
from .base import BaseOp, Compile, Evaluator, player_from

_OUTCOME = Variable.internal(OUTCOME, "outcome", TEXT)


class Pass(BaseOp):
    """An op that does nothing, which is all that entering or leaving an action takes."""

    def run(self, memory: Memory, context: RunContext) -> int:
        return 0

    def access(self) -> Access:
        return Access()


class Test(BaseOp):
    """A conditional jump."""

    HOLDS = 0
    FAILS = 1

    def __init__(self, condition: Formula, compile: Compile, explain: Template | None = None) -> None:
        self.condition = Evaluator(condition, compile)
        self.explain = explain

    def run(self, memory: Memory, context: RunContext) -> int:
        if self.condition.evaluate(memory, context):
            return self.HOLDS
        return self.FAILS

    def access(self) -> Access:
        return Access().evaluating(self.condition.formula).showing(self.explain)


class SelectCase(BaseOp):
    """A jump to the exit of the case that holds."""

    def __init__(self, node: CasesNode, compile: Compile) -> None:
        self.node = node
        self._cases = [
            (exit_index, Evaluator.optional(case.only_if, compile), Evaluator(case.condition, compile))
            for exit_index, case in enumerate(node.cases)
            if case.condition
        ]
        self._otherwise = None if isinstance(node.exits[-1], Case) else len(node.cases)

    def run(self, memory: Memory, context: RunContext) -> int:
        found = None
        for exit_index, only_if, condition in self._cases:
            is_possible = only_if is None or only_if.evaluate(memory, context)
            if is_possible and condition.evaluate(memory, context):
                if self.node.first_match:
                    return exit_index
                if found is not None:
                    raise self._two_cases(found, exit_index)
                found = exit_index
        if found is not None:
            return found
        if self._otherwise is None:
            raise Fault("no-case", Message("no-case-holds"))
        return self._otherwise

    def _two_cases(self, first: int, second: int) -> Fault:
        exits = self.node.exits
        return Fault("two-cases", Message("two-cases-hold", first=exits[first].id, second=exits[second].id))

    def access(self) -> Access:
        access = Access()
        for case in self.node.cases:
            access.evaluating(case.only_if, case.condition).showing(case.explain)
        return access


class SelectAnswer(BaseOp):
    """A jump to the exit whose key takes the value."""

    def __init__(self, node: AnswersNode, value: Formula, compile: Compile) -> None:
        self.node = node
        self._value = Evaluator(value, compile)

    def run(self, memory: Memory, context: RunContext) -> int:
        value = self._value.evaluate(memory, context)
        exit_index = self.node.keys.place_of(value)
        if exit_index is not None:
            return exit_index
        if isinstance(self.node.exits[-1], NamedAnswer):
            raise Fault("no-case", Message("no-answer-takes", value=value_as_word(TEXT, value, NOBODY)))
        return len(self.node.answers)

    def access(self) -> Access:
        return Access().evaluating(self._value.formula).showing(self.node.explain)


class Decide(BaseOp):
    """A jump that a person decides, by answering a question or choosing a case."""

    def __init__(self, node: Fork, compile: Compile, *, interview: bool) -> None:
        self.node = node
        self._interview = interview
        self._player: Evaluator | None = None
        self._only_ifs: dict[int, Evaluator] = {}
        if interview:
            return
        self._player = Evaluator.optional(node.asking.by or node.asking.ask, compile)
        self._only_ifs = {
            node.exits.index(exit): Evaluator(only_if, compile) for exit, only_if in node.only_ifs.items()
        }

    def run(self, memory: Memory, context: RunContext) -> DecisionNeeded:
        options = []
        for exit_index in range(len(self.node.exits)):
            only_if = self._only_ifs.get(exit_index)
            if only_if is None or only_if.evaluate(memory, context):
                options.append(exit_index)
        if not options and isinstance(self.node, QuestionNode):
            raise Fault("no-case", Message("neither-yes-nor-no"))
        if not options:
            raise Fault("no-case", Message("no-case-is-possible"))
        player = player_from(self._player, memory, context)
        return DecisionNeeded(self.node, player, tuple(options), has_prompt=not self._interview)

    def resume(self, memory: Memory, answer: Value) -> int:
        return int(answer)

    def access(self) -> Access:
        if self._interview:
            return Access()
        asking = self.node.asking
        only_ifs = [only_if.formula for only_if in self._only_ifs.values()]
        return Access().evaluating(asking.by or asking.ask, *only_ifs).showing(asking.prompt)


class EnterChart(BaseOp):
    """The call of a sub-flow. Flows never call themselves, so each needs one slot for where to return."""

    def __init__(self, call: Call, compile: Compile, caller: Variable, caller_number: int) -> None:
        self.call = call
        self._caller = caller
        self._arguments = [(target, Evaluator(value, compile)) for target, value in call.arguments]
        self._initial = {variable.slot: variable.declaration.default for variable in call.chart.all_vars}
        self._initial[caller.slot] = caller_number

    def run(self, memory: Memory, context: RunContext) -> int:
        values = dict(self._initial)
        for target, value in self._arguments:
            values[target.slot] = checked(target.declaration, value.evaluate(memory, context))
        for slot, initial in values.items():
            memory[slot] = initial
        return 0

    def access(self) -> Access:
        access = Access().writing(self._caller, *self.call.chart.all_vars)
        for target, value in self.call.arguments:
            access.storing(target, value)
        return access


class Return(BaseOp):
    """The return from a sub-flow. It has an exit for each call."""

    def __init__(self, caller: Variable) -> None:
        self.caller = caller

    def run(self, memory: Memory, context: RunContext) -> int:
        return int(memory[self.caller.slot])

    def access(self) -> Access:
        return Access().reading(self.caller)

    def rulings(self, exit_index: int) -> list[str | None]:
        return []


class Finish(BaseOp):
    """The op of an end node, which sets the outcome. It has an exit for each ending."""

    def __init__(self, endings: Sequence[Ending], compile: Compile, *, interview: bool) -> None:
        self.endings = endings[-1:] if interview else endings
        self._conditions = [Evaluator.optional(ending.condition, compile) for ending in self.endings]

    def run(self, memory: Memory, context: RunContext) -> int:
        exit_index = 0
        while (condition := self._conditions[exit_index]) and not condition.evaluate(memory, context):
            exit_index += 1
        memory[OUTCOME] = self.endings[exit_index].outcome
        return exit_index

    def access(self) -> Access:
        return Access().writing(_OUTCOME).evaluating(*(ending.condition for ending in self.endings))

    def rulings(self, exit_index: int) -> list[str | None]:
        return [*self.place.node.rulings, self.endings[exit_index].ruling]


class Halt(BaseOp):
    """The last op of a run."""

    def __init__(self, measures: Sequence[Formula]) -> None:
        #: The vars that these measures read must stay live to the end.
        self._measures = measures

    def run(self, memory: Memory, context: RunContext) -> None:
        return None

    def access(self) -> Access:
        access = Access().reading(_OUTCOME)
        for measure in self._measures:
            variables = measure.effects.reads
            access.shows.update(variable.slot for variable in variables if variable.role != "state")
        return access
