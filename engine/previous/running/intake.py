"""Takes in a state and settings, checks them, and gives the position where a run begins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import InputError
from ...findings import Finding
from ...reading.files import head_of
from ...reading.tree import span_of
from ...source import Span
from ..expressions.runtime import BEFORE, FAULTS, FUEL, fault_of
from ..expressions.types import by_spelling
from ..model import Check
from ..phrases import say
from ..values import read_value
from .constants import RunConstants, fixed_constants
from .machine import Position
from .ops import slots_of
from .program import Program
from .quick import UNSURE, quick_reader
from .show import Presenter
from .states import REPORTED, Reader, StateReader

Places = Mapping[str | tuple[int, str], Span | None]


class Intake:
    """A `lenient` one reads a state that is still incomplete."""

    def __init__(self, program: Program, *, lenient: bool = False) -> None:
        self.program, self.rules = program, program.rules
        self.checks = () if program.interview else self.rules.checks
        #: The slots that must have a value at the start.
        parts = [part for check in self.checks for part in (check.each, check.require)]
        self.demanded = 0 if lenient else program.live[program.start] | slots_of(*parts)
        self.defaults = fixed_constants(self.rules)
        self._quick = quick_reader(program, self.demanded)
        chart = self.rules.chart
        self._unset = [d for name in chart.args if (d := chart.vars[name].declaration).needs_value]

    def settings(self, given: Any, lang: str = "en") -> dict[str, Any]:
        """The values of the given settings, under their canonical names."""
        reader, values, settings = Reader(lang), {}, self.rules.settings
        spelt = by_spelling({name: setting.declaration for name, setting in settings.items()})
        for name, raw in (reader.entries(given, spelt, say("the_settings", lang)) or {}).items():
            with reader.about(name):
                if raw is not REPORTED:
                    values[name] = read_value(settings[name].declaration, raw)
        reader.report.raise_errors()
        return values

    def read(
        self, state: Any, settings: Mapping[int, Any], lang: str = "en"
    ) -> tuple[Position, RunConstants, Places]:
        """Reads a state without the rules' own checks."""
        k, places = RunConstants(settings), {}
        try:
            read = self._quick(state)
        except UNSURE:
            read = None
        if read is None:
            reader = StateReader(self.program, self.demanded, lang)
            reader.read(state)
            if reader.report.error_count or not reader.is_whole:
                raise InputError(*reader.report.findings)
            read, places = (reader.memory, reader.ids), reader.places
            places[""] = head_of(state) if span_of(state) else None
        k.program, k.given_ids, k.spellings = self.program, read[1], reader.spellings if places else _NONE
        k[BEFORE] = memory = tuple(read[0])
        return Position(self.program.start, memory), k, places

    def begin(
        self, state: Any, settings: Mapping[int, Any], lang: str = "en"
    ) -> tuple[Position, RunConstants]:
        if self._unset and not self.program.interview:
            message = (
                f"this flow needs the argument '{self._unset[0].name}'; "
                "call it from another, or add a default"
            )
            raise InputError(Finding.at("wrong-arguments", self._unset[0].span, message))
        position, k, places = self.read(state, settings, lang)
        if self.checks and (problems := self.problems(k, lang, places)):
            raise InputError(*problems)
        return position, k

    def failures(self, k: RunConstants) -> Iterator[tuple[Check, tuple[Any, ...]]]:
        """Each check that fails, with its record. Faults of single records come first, and hide the rest."""
        m, faulty = list(k[BEFORE]), set[tuple[Any, ...]]()
        for whole in (False, True):
            for check in [check for check in self.checks if (check.each is None) == whole]:
                try:
                    m[FUEL], require = 0, check.require.fn
                    cases = [(item,) for item in check.each.fn(m, k)] if check.each else [()]
                    failed = [case for case in cases if case not in faulty and not require(m, k, *case)]
                except FAULTS as error:
                    fault = fault_of(error)
                    raise InputError(
                        Finding.at(fault.id, check.require.span, f"in '{check.id}': {fault}")
                    ) from None
                faulty.update(filter(None, failed))
                yield from ((check, case) for case in failed)
            if faulty:
                return

    def problems(self, k: RunConstants, lang: str, places: Places) -> list[Finding]:
        found = []
        for check, case in self.failures(k):
            message = say("check_failed", lang, name=check.id, source=check.require.source)
            if check.message:
                message = Presenter(self.rules, k, lang).template(check.message, k[BEFORE], *case)
            keys: list[Any] = [name for name in self.rules.state if name in check.require.uses.names]
            if check.each and check.each.type.holds_records:
                keys = [
                    (case[0], field) for field in (*check.each.uses.fields, *check.require.uses.fields, "")
                ]
            span = next(filter(None, map(places.get, [*keys, ""])), None)
            found.append(Finding.at("illegal-state", span, message))
        return found


_NONE: Mapping[str, str] = {}
