"""Takes in a state, checks it, and gives the position where a run begins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..checking.states import read_state
from ..compiling.codegen import compile_formula
from ..compiling.state_reader import UNSURE, compile_state_reader
from ..errors import InputError
from ..findings import Finding
from ..messages import Message, Wordable
from ..model.rules import Check
from ..model.types import Value, holds_records
from ..running.constants import RunConstants
from ..running.faults import FAULTS, as_fault
from ..running.machine import Position
from ..running.memory import START, ConstantKey, Snapshot, working_copy
from ..running.ops import Evaluator
from ..running.program import Program
from ..running.starting import lay_out
from ..source import Span
from ..wording.presenter import Presenter

#: The constants that a run is given: `Procedure.constants` makes them.
Settings = Mapping[ConstantKey, Value]

_NO_SPELLINGS: Mapping[str, str] = {}


@dataclass(frozen=True)
class _CompiledCheck:
    check: Check
    each: Evaluator | None
    require: Evaluator


class FailedCheck(NamedTuple):
    check: Check
    #: The item of its `for_each`, if it has one.
    arguments: tuple[Value, ...]


class Starter:
    """A `lenient` one takes a state that still lacks values."""

    def __init__(self, program: Program, *, lenient: bool = False) -> None:
        self.program = program
        self._rules = program.rules
        checks = () if program.interview else self._rules.checks
        self._checks = [_compile_check(check) for check in checks]
        self.needed = frozenset() if lenient else self._needed_state()
        self._read_quickly = compile_state_reader(program, self.needed)
        self._refusal = None if program.interview else self._lacking_argument()

    def _needed_state(self) -> frozenset[str]:
        formulas = [formula for compiled in self._checks for formula in compiled.check.formulas]
        checked = {variable for formula in formulas for variable in formula.effects.reads}
        needed = []
        for name, variable in self._rules.state.items():
            if variable in checked or self.program.reads_from_the_start(variable.slot):
                needed.append(name)
        return frozenset(needed)

    def _lacking_argument(self) -> Finding | None:
        chart = self._rules.chart
        for name in chart.args:
            declaration = chart.vars[name].declaration
            if declaration.needs_value:
                return Finding.at(
                    "wrong-arguments", declaration.span, Message("flow-needs-argument", name=name)
                )
        return None

    def read(self, state: object, settings: Settings) -> tuple[Position, RunConstants]:
        """Without the rules' own checks. Raises `InputError`."""
        constants = RunConstants(settings)
        constants.program = self.program
        constants.spellings = _NO_SPELLINGS
        try:
            memory = self._read_quickly(state)
        except UNSURE:
            memory = None
        if memory is None:
            layout = lay_out(self.program, read_state(state, self._rules.state_declarations, self.needed))
            memory = layout.memory
            constants.spellings = layout.spellings
        constants[START] = memory
        return Position(self.program.start, memory), constants

    def begin(self, state: object, settings: Settings, lang: str = "en") -> tuple[Position, RunConstants]:
        """Raises `InputError`. `lang` is for the messages of the rules' own checks."""
        if self._refusal:
            raise InputError(self._refusal)
        position, constants = self.read(state, settings)
        if self._checks and (failures := list(self.failed_checks(constants))):
            raise InputError(*self._findings(failures, state, Presenter(constants, lang)))
        return position, constants

    def begin_if_legal(self, settings: Settings, state: object) -> tuple[Position, RunConstants] | None:
        """For a search, which needs no words for what is wrong with a state."""
        try:
            position, constants = self.read(state, settings)
        except InputError:
            return None
        if next(self.failed_checks(constants), None):
            return None
        return position, constants

    def failed_checks(self, constants: RunConstants) -> Iterator[FailedCheck]:
        """Faults of single items come first, one for each item, and hide those of the whole."""
        faulty: set[tuple[Value, ...]] = set()
        for compiled in self._checks:
            if compiled.each:
                for arguments in _failing(compiled, constants[START], constants, skip=faulty):
                    faulty.add(arguments)
                    yield FailedCheck(compiled.check, arguments)
        if faulty:
            return
        for compiled in self._checks:
            if not compiled.each and _failing(compiled, constants[START], constants, skip=faulty):
                yield FailedCheck(compiled.check, ())

    def _findings(self, failures: list[FailedCheck], state: object, presenter: Presenter) -> list[Finding]:
        # The quick reader keeps no places, so the state is read again.
        given = read_state(state, self._rules.state_declarations, self.needed)
        entries = lay_out(self.program, given).entries
        findings = []
        for check, arguments in failures:
            places: list[Span | None]
            if check.each and holds_records(check.each.type) and arguments[0] is not None:
                entry = entries[arguments[0]]
                fields = [*check.each.effects.fields, *check.require.effects.fields]
                places = [*(entry.places.get(field.name) for field in fields), entry.span]
            else:
                read = check.require.effects.reads
                places = [
                    given.places.get(name) for name, variable in self._rules.state.items() if variable in read
                ]
            span = next(filter(None, places), given.span)
            findings.append(Finding.at("illegal-state", span, _message(check, arguments, presenter)))
        return findings


def _compile_check(check: Check) -> _CompiledCheck:
    return _CompiledCheck(
        check, Evaluator.optional(check.each, compile_formula), Evaluator(check.require, compile_formula)
    )


def _failing(
    compiled: _CompiledCheck, start: Snapshot, constants: RunConstants, skip: set[tuple[Value, ...]]
) -> list[tuple[Value, ...]]:
    """The arguments with which a check fails."""
    memory = working_copy(start)
    require = compiled.require.evaluate
    try:
        cases: list[tuple[Value, ...]] = [()]
        if compiled.each:
            cases = [(item,) for item in compiled.each.evaluate(memory, constants)]
        return [case for case in cases if case not in skip and not require(memory, constants, *case)]
    except FAULTS as error:
        fault = as_fault(error)
        message = Message("fault-in-check", name=compiled.check.id, cause=fault.cause)
        raise InputError(Finding.at(fault.id, compiled.check.require.span, message)) from None


def _message(check: Check, arguments: tuple[Value, ...], presenter: Presenter) -> Wordable:
    if check.message:
        return presenter.template(check.message, presenter.constants[START], *arguments)
    return Message("check-fails", name=check.id, source=check.require.source)
