"""Reads and checks a state, and builds the position where a run begins."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from ..checking.inputs.states import read_state
from ..compiling.state_reader import UNSURE, compile_state_reader
from ..compiling.value_cache import with_declared_keys
from ..errors import InputError
from ..findings import Finding
from ..messages import Message
from ..model.memory import Snapshot
from ..model.states import GivenState
from ..model.types import holds_records
from ..presentation.presenter import Presenter
from ..running.constants import Constants
from ..running.context import RunContext
from ..running.initial_memory import initial_memory_of
from ..running.machine import Position
from ..running.program import Program
from ..source import Span
from .state_checks import FailedCheck, StateChecker


class InitialStateBuilder:
    """A builder of the first position and the run context, for one program.

    A `lenient` one takes a state that still lacks values. A partial one also takes lists that are too short.
    """

    def __init__(self, program: Program, *, lenient: bool = False, is_partial: bool = False) -> None:
        self._is_partial = is_partial
        self.program = program
        self._rules = program.rules
        self._checks = () if program.interview else self._rules.checks
        self._checker = StateChecker(self._checks)
        self.needed = frozenset() if lenient else self._needed_state()
        self._read_quickly = compile_state_reader(program, self.needed)
        self._refusal = None if program.interview else self._lacking_argument()

    def _needed_state(self) -> frozenset[str]:
        formulas = [formula for check in self._checks for formula in check.formulas]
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
                message = Message("flow-needs-argument", name=name)
                return Finding.at("wrong-arguments", declaration.span, message)
        return None

    def read(self, state: object, constants: Constants) -> tuple[Position, RunContext]:
        """Reads a state without applying the rules' own checks. Raises `InputError`."""
        try:
            found = self._read_quickly(state)
        except UNSURE:
            found = None
        memory, spellings = found or self._read_as_typed(state)
        return Position(self.program.start, memory), RunContext(self.program, constants, memory, spellings)

    def _read_as_typed(self, state: object) -> tuple[Snapshot, Mapping[str, str]]:
        with suppress(*UNSURE):
            if found := self._read_quickly(with_declared_keys(state, self._rules)):
                return found
        layout = initial_memory_of(self.program, self._read_carefully(state))
        return layout.memory, layout.spellings

    def _read_carefully(self, state: object) -> GivenState:
        return read_state(state, self._rules.state_declarations, self.needed, is_partial=self._is_partial)

    def begin(self, state: object, constants: Constants, lang: str = "en") -> tuple[Position, RunContext]:
        """Reads a state and applies the rules' own checks, worded in `lang`. Raises `InputError`."""
        if self._refusal:
            raise InputError(self._refusal)
        position, context = self.read(state, constants)
        if self._checks and (failures := list(self._checker.failures(context.start, context))):
            raise InputError(*self._findings(failures, state, Presenter(context, lang)))
        return position, context

    def begin_if_legal(self, constants: Constants, state: object) -> tuple[Position, RunContext] | None:
        """Does as `begin` does, but returns None for an illegal state, since a search needs no message."""
        try:
            position, context = self.read(state, constants)
        except InputError:
            return None
        if next(self._checker.failures(context.start, context), None):
            return None
        return position, context

    def _findings(self, failures: list[FailedCheck], state: object, presenter: Presenter) -> list[Finding]:
        # The quick reader keeps no places, so the state is read again.
        given = self._read_carefully(state)
        entries = initial_memory_of(self.program, given).entries
        findings = []
        for failure in failures:
            check, arguments = failure
            places: list[Span | None]
            if check.each and holds_records(check.each.type) and arguments[0] is not None:
                entry = entries[arguments[0]]
                fields = [*check.each.effects.fields, *check.require.effects.fields]
                places = [*(entry.places.get(field.name) for field in fields), entry.span]
            else:
                read = check.require.effects.reads
                names = [name for name, variable in self._rules.state.items() if variable in read]
                places = [given.places.get(name) for name in names]
            message = failure.message(presenter.context.start, presenter)
            findings.append(Finding.at("illegal-state", next(filter(None, places), given.span), message))
        return findings
