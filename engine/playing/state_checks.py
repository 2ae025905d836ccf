"""Holds a state against the rules' own `checks`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..compiling.codegen import compile_formula
from ..errors import InputError
from ..faults import FAULTS, as_fault
from ..findings import Finding
from ..messages import Message, Translatable
from ..model.charts import Check
from ..model.memory import Snapshot, working_copy
from ..model.types import Value
from ..presentation.presenter import Presenter
from ..running.context import RunContext
from ..running.ops import Evaluator

#: A check is given the item of its `for_each`, if it has one.
Arguments = tuple[Value, ...]


class FailedCheck(NamedTuple):
    """A check that does not hold, with the item that it fails for."""

    check: Check
    arguments: Arguments

    def message(self, state: Snapshot, presenter: Presenter) -> Translatable:
        if self.check.message:
            return presenter.template(self.check.message, state, *self.arguments)
        return Message("check-fails", name=self.check.id, source=self.check.require.source)


class _CompiledCheck:
    """A check with its compiled formulas."""

    def __init__(self, check: Check) -> None:
        self.check = check
        self.each = Evaluator.optional(check.each, compile_formula)
        self._require = Evaluator(check.require, compile_formula)

    def failing(self, state: Snapshot, context: RunContext, skip: set[Arguments]) -> list[Arguments]:
        memory = working_copy(state)
        require = self._require.evaluate
        try:
            cases: list[Arguments] = [()]
            if self.each:
                cases = [(item,) for item in self.each.evaluate(memory, context)]
            return [case for case in cases if case not in skip and not require(memory, context, *case)]
        except FAULTS as error:
            fault = as_fault(error)
            message = Message("fault-in-check", name=self.check.id, cause=fault.cause)
            raise InputError(Finding.at(fault.id, self.check.require.span, message)) from None


class StateChecker:
    """A list of compiled checks that states can be held against."""

    def __init__(self, checks: Sequence[Check]) -> None:
        self._checks = [_CompiledCheck(check) for check in checks]

    def failures(self, state: Snapshot, context: RunContext) -> Iterator[FailedCheck]:
        """Yields the first failure of each single item, or if there are none, those of the whole state.

        Raises `InputError` if a check cannot be evaluated.
        """
        faulty: set[Arguments] = set()
        for compiled in self._checks:
            if compiled.each:
                for arguments in compiled.failing(state, context, skip=faulty):
                    faulty.add(arguments)
                    yield FailedCheck(compiled.check, arguments)
        if faulty:
            return
        for compiled in self._checks:
            if not compiled.each and compiled.failing(state, context, skip=faulty):
                yield FailedCheck(compiled.check, ())
