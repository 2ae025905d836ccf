"""The step function with every shortcut switched off. No other part of the plain way sees the engine."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from trampel import TrampelError
from trampel.engine.previous.analysis.finals import broken_promises, evaluate, parse_measure
from trampel.engine.previous.running.compiler import compile_program
from trampel.engine.previous.running.list_ops import Choose
from trampel.engine.previous.running.machine import step
from trampel.engine.previous.running.ops import Need
from trampel.engine.previous.running.requests import Request
from trampel.engine.previous.running.show import Presenter


@dataclass(frozen=True)
class Failure:
    id: str
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Wait:
    kind: str
    player: str | None
    #: A roll's number of dice and their sides, and whether its answer is the faces or their total.
    dice: int
    sides: int
    single_dice: bool
    #: As a run offers them.
    options: tuple[str, ...]
    #: The options that the engine holds to be alike. A lot has a plain value as often as it stands.
    groups: tuple[tuple[str, ...], ...]
    of_records: bool
    is_fact: bool


class PlainFlow:
    """A flow that asks every pick among two or more options, and never clears a var."""

    def __init__(self, flow, settings=None):
        self.procedure = flow._procedure
        self.settings = self.procedure.constants(settings)
        self.rules = self.procedure.rules
        self.program = compile_program(self.rules)
        self.program.dead = defaultdict(tuple)
        for op in self.program.code:
            if isinstance(op, Choose):
                op.offer = partial(_offer_everything, op)
        self.formulas = {}

    def formula(self, text):
        if text not in self.formulas:
            self.formulas[text] = parse_measure(self.rules, text, "measure")
        return self.formulas[text]

    def arrows(self):
        """Each as its file, its box and its own id."""
        return {_arrow(op, arrow) for op in self.program.code for arrow in op.arrows}


class Stepper:
    """One flow on one state. Raises `InputError` if the flow refuses the state."""

    def __init__(self, flow, state):
        self.flow = flow
        self.origin, self.constants = flow.procedure.intake.begin(state, flow.settings)
        self.show = Presenter(flow.rules, self.constants, "en")
        self.arrows_taken = set()

    def start(self):
        return self._step(self.origin, None)

    def step(self, position, answer):
        """The next position or a `Failure`. The answer is a total, a tuple of faces or an option."""
        if isinstance(answer, str):
            answer = position.need.options[self._options(position).index(answer)]
        return self._step(position, answer)

    def identity(self, position):
        """Equal only for positions that are the same in every value."""
        return position.at, position.memory

    def wait(self, position):
        """None at an end."""
        need = position.need
        if need is None:
            return None
        if need.dice:
            return Wait(
                "roll", need.player, need.dice.number, need.dice.sides, need.single, (), (), False, False
            )
        ids = dict(zip(need.options, self._options(position), strict=True))
        groups = tuple(tuple(ids[option] for option in group) for group in need.alike)
        op = self.flow.program.code[position.at]
        of_records = isinstance(op, Choose) and op.of_records
        return Wait(need.kind, need.player, 0, 0, False, tuple(ids.values()), groups, of_records, need.fact)

    def outcome(self, end):
        return end.outcome

    def state(self, position):
        """As the JSON of a run has it."""
        return self.show.state(position.memory)

    def fields(self, position, option):
        """The fields of a record on offer, as JSON. It may be a removed one."""
        record = position.need.options[self._options(position).index(option)]
        return self.show._data(self.show._tables[record], [record], position.memory, False)[0]

    def measure(self, text, end):
        """The value as JSON, or a `Failure`."""
        formula = self.flow.formula(text)
        try:
            return self.show.data(formula.type, evaluate(formula, end, self.constants))
        except TrampelError as error:
            return _failure(error.findings[0])

    def broken_promises(self, end):
        """A `Failure` for each `ensure` condition that is false or cannot be evaluated."""
        return [_failure(finding) for finding in broken_promises(self.flow.rules, end, self.constants)]

    def _options(self, position):
        return Request(position, self.show).options

    def _step(self, position, answer):
        try:
            return step(self.flow.program, self.constants, position, answer, self._note_arrow)
        except TrampelError as error:
            return _failure(error.findings[0])

    def _note_arrow(self, op, exit_index, _memory):
        if op.arrows:
            self.arrows_taken.add(_arrow(op, op.arrows[exit_index]))


def _arrow(op, arrow):
    return arrow.span.source.name, op.node.id, arrow.id


def _failure(finding):
    return Failure(finding.id, finding.file, finding.line)


def _offer_everything(op, memory, constants, items):
    if op.of_records:
        options = tuple(sorted(set(items)))
        groups = op.tables.alike(memory, options, op.holders)
    else:
        options = tuple(dict.fromkeys(items))
        groups = tuple((option,) * items.count(option) for option in options)
    if len(options) == 1:
        return op.resume(memory, constants, options[0])
    if op.by:
        return Need("choice", op.by.fn(memory, constants), options, groups)
    return Need("draw", None, options, groups)
