"""The step function with every shortcut switched off. No other part of the plain way sees the engine."""

from collections import defaultdict
from dataclasses import dataclass, replace

from trampel import TrampelError
from trampel.engine.compiling.codegen import compile_formula
from trampel.engine.compiling.compiler import compile_program
from trampel.engine.dataflow.symmetry import Observables
from trampel.engine.dice import Throw
from trampel.engine.model.declarations import ROSTER
from trampel.engine.model.types import holds_records
from trampel.engine.playing.initial_state import InitialStateBuilder
from trampel.engine.running.answers import offered_answers, read_answer
from trampel.engine.running.machine import step
from trampel.engine.running.measuring import ensure_violations, measure
from trampel.engine.running.needs import PickNeeded, RollNeeded, is_fact, kind_of
from trampel.engine.running.ops import Evaluator
from trampel.engine.running.state_data import record_as_data, state_as_data, value_as_data


@dataclass(frozen=True)
class Failure:
    id: str
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Wait:
    kind: str
    player: str | None
    #: What a roll is of, and whether its answer has to give each die.
    throw: Throw | None
    single_dice: bool
    #: For a die with named faces, the name of each of its numbers.
    names: tuple[tuple[int, str], ...]
    #: As a run offers them.
    options: tuple[str, ...]
    #: The options that the engine holds to be alike. A lot has a plain value as often as it stands.
    groups: tuple[tuple[str, ...], ...]
    of_records: bool
    is_fact: bool
    #: The options that count as one where each distinct option of a pick is equally likely.
    distinct: tuple[tuple[str, ...], ...] = ()
    #: For a lot, each item of its list that can be drawn, as often as it stands there.
    tickets: tuple[str, ...] = ()
    #: For a roll with several scores, their names.
    scores: tuple[str, ...] = ()


class SeesEverything:
    """An onlooker for whom no two records are alike, so that every pick among records is asked."""

    def after_pick(self, _index):
        return Observables(ids=True)


class PlainFlow:
    """A flow that asks every pick among two or more options, and never clears a var."""

    def __init__(self, flow, settings=None):
        self.procedure = flow._procedure
        self.settings = self.procedure.constants(settings)
        self.rules = self.procedure.rules
        self.program = compile_program(self.rules)
        self.program.dead_slots = defaultdict(tuple)
        self.builder = InitialStateBuilder(self.program)
        self.formulas = {}

    def formula(self, text):
        if text not in self.formulas:
            self.formulas[text] = Evaluator(self.procedure.check_measure(text, "measure"), compile_formula)
        return self.formulas[text]

    def evaluator(self, formula):
        if formula not in self.formulas:
            self.formulas[formula] = Evaluator(formula, compile_formula)
        return self.formulas[formula]

    def arrows(self):
        """Each as its file, its box and its own id."""
        return {_arrow(op, arrow) for op in self.program.ops for arrow in op.node_exits}


class Stepper:
    """One flow on one state. Raises `InputError` if the flow refuses the state."""

    def __init__(self, flow, state):
        self.flow = flow
        self.origin, context = flow.builder.begin(state, flow.settings)
        self.context = replace(context, observer=SeesEverything())
        self.arrows_taken = set()

    def start(self):
        return self._step(self.origin, None)

    def step(self, position, answer):
        """The next position or a `Failure`. The answer is as a player types it."""
        offered = offered_answers(position.need, position.memory)
        return self._step(position, read_answer(position.need, offered, answer).value)

    def identity(self, position):
        """Equal only for positions that are the same in every value."""
        return position.op_index, position.memory

    def wait(self, position):
        """None at an end."""
        need = position.need
        if need is None:
            return None
        if isinstance(need, RollNeeded):
            numbers = need.step.own_die.numbers if need.step.own_die else {}
            names = tuple((number, name) for name, number in numbers.items())
            scores = tuple(score.target.declaration.name for score in need.step.several_scores)
            return Wait(
                "roll", need.player, need.throw, need.each_die, names, (), (), False, False, scores=scores
            )
        ids = dict(zip(need.options, self._options(position), strict=True))
        groups = distinct = tuple((id,) for id in ids.values())
        tickets = ()
        of_records = False
        if isinstance(need, PickNeeded):
            groups = tuple(tuple(ids[option] for option in group) for group in need.groups)
            distinct = tuple(tuple(ids[option] for option in group) for group in need.distinct)
            of_records = holds_records(need.step.items.type)
            items = self.flow.evaluator(need.step.items).evaluate(list(position.memory), self.context)
            tickets = tuple(ids[item] for item in items if item in ids)
        return Wait(
            kind_of(need),
            need.player,
            None,
            False,
            (),
            tuple(ids.values()),
            groups,
            of_records,
            is_fact(need),
            distinct,
            tickets,
        )

    def outcome(self, end):
        return end.outcome

    def state(self, position):
        """As the JSON of a run has it."""
        return state_as_data(self.flow.rules, position.memory)

    def fields(self, position, option):
        """The fields of a record on offer, as JSON. It may be a removed one."""
        record = position.need.options[self._options(position).index(option)]
        return record_as_data(record, position.memory)

    def measure(self, text, end):
        """The value as JSON, or a `Failure`."""
        evaluator = self.flow.formula(text)
        try:
            return value_as_data(
                evaluator.formula.type, measure(evaluator, end, self.context), end.memory[ROSTER]
            )
        except TrampelError as error:
            return _failure(error.findings[0])

    def ensure_violations(self, end):
        """A `Failure` for each `ensure` condition that is false or cannot be evaluated."""
        return [
            _failure(finding) for finding in ensure_violations(self.flow.procedure.ensure, end, self.context)
        ]

    def _options(self, position):
        return [answer.word for answer in offered_answers(position.need, position.memory)]

    def _step(self, position, answer):
        try:
            return step(self.flow.program, self.context, position, answer, self._note_arrow)
        except TrampelError as error:
            return _failure(error.findings[0])

    def _note_arrow(self, op, exit_index, _memory):
        if op.node_exits:
            self.arrows_taken.add(_arrow(op, op.node_exits[exit_index]))


def _arrow(op, arrow):
    return arrow.span.source.name, op.place.node.id, arrow.id


def _failure(finding):
    return Failure(finding.id, finding.file, finding.line)
