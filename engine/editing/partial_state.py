"""Reads a state that somebody is still putting together, and tells a form what it has and lacks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from ..compiling.codegen import compile_formula
from ..errors import InputError
from ..faults import FAULTS
from ..findings import Finding
from ..model.declarations import ROWS, Declaration, RecordList
from ..model.memory import Record, working_copy
from ..model.types import Value, holds_records
from ..playing.data_files import Data
from ..playing.initial_state import InitialStateBuilder
from ..playing.player_spellings import with_spellings
from ..playing.procedure import Procedure
from ..playing.state_checks import StateChecker
from ..presentation.presenter import Presenter
from ..running.record_lists import with_cells
from ..running.state_data import StateData, record_as_data, state_as_data
from .entries import FormEntry, ListLayouts, joined, laid_out

#: Keys begin at a multiple of this, which leaves room for those of new entries.
_KEYS_OF_A_STATE = 1000
_RANGES_OF_KEYS = 10_000


class Suspects(NamedTuple):
    """The inputs of a form that may have to change to mend a problem."""

    #: These are values of the state, lists of records, and fields of records.
    declarations: list[Declaration]
    #: The fields of this record are meant. None stands for all records.
    record: Record | None


class PartialState:
    """A state in which values may be missing and the rules' checks may fail.

    Any other fault raises `InputError`.
    """

    def __init__(
        self,
        procedure: Procedure,
        state: object,
        settings: Data,
        lang: str,
        layouts: ListLayouts | None = None,
    ) -> None:
        """Reads the state. `layouts` that do not fit it are ignored."""
        self.procedure = procedure
        self.rules = procedure.rules
        self.lang = lang
        self.settings = settings
        self._constants = procedure.constants(settings)
        start, self._context = procedure.partial_builder.read(state, self._constants)
        self._memory = start.memory
        self.presenter = Presenter(self._context, lang)
        #: A reference points to each of these records.
        self.targets = self._referenced_records() | self._remembered_records(layouts or {})
        singles = {name: self._singles(name) for name in self.rules.record_lists}
        #: The state is canonical and short: no defaults, no needless ids, and `count` for alike neighbours.
        self.state = self._tidy_state(singles)
        # Another state gets other keys, so that an edit which was meant for this one finds nothing there.
        self.first_key = crc32(repr(self.state).encode(errors="replace")) % _RANGES_OF_KEYS * _KEYS_OF_A_STATE
        self._entries: dict[str, list[FormEntry]] = {}
        for name, records in singles.items():
            entries = laid_out(records, layouts[name]) if layouts and name in layouts else None
            self._entries[name] = joined(records, self.first_key) if entries is None else entries

    def _tidy_state(self, singles: Mapping[str, Sequence[FormEntry]]) -> StateData:
        state = state_as_data(self.rules, self._memory, short=True)
        state = with_spellings(state, self.rules.state_declarations, self.presenter)
        for name in state.keys() & singles.keys():
            state[name] = [item for entry in joined(singles[name], 0) for item in entry.as_items()]
        return state

    def _referenced_records(self) -> set[Record]:
        homes = self.presenter.roster.homes
        rows = self._memory[ROWS]
        return {
            row[column]
            for row, record_list in zip(rows, homes, strict=True)
            for column in record_list.references
        }

    def _remembered_records(self, layouts: ListLayouts) -> set[Record]:
        """Returns the records that an empty entry points to. They keep their ids, in case it is refilled."""
        ids: list[object] = []
        for name, record_list in self.rules.record_lists.items():
            for layout in layouts.get(name, ()):
                ids += [(layout.last or {}).get(field.name) for field in record_list.references.values()]
        given_ids = self.presenter.roster.given_ids
        return {record for record, id in enumerate(given_ids) if id is not None and id in ids}

    def _singles(self, name: str) -> list[FormEntry]:
        """Returns an entry for each record of that list."""
        singles = []
        for record in self._memory[self.rules.state[name].slot] or ():
            fields = record_as_data(record, self._memory, short=True)
            del fields["id"]
            fields = with_spellings(fields, self.rules.record_lists[name].fields, self.presenter)
            id = self.id(record) if record in self.targets else self.presenter.roster.own_id(record)
            singles.append(FormEntry(0, record, id, fields, count=1))
        return singles

    def entries(self, record_list: str) -> list[FormEntry]:
        return self._entries.get(record_list, [])

    @property
    def layouts(self) -> ListLayouts:
        """Returns the layouts that, together with the state, bring back the same entries."""
        return {
            name: [entry.layout() for entry in entries] for name, entries in self._entries.items() if entries
        }

    @property
    def declarations(self) -> list[Declaration]:
        """Returns the declarations of the state that this flow uses, and of any other that is given."""
        wanted = self._context.program.relevant_state | self.state.keys()
        formulas = [formula for entry in self.rules.afterwards.values() for formula in entry.formulas]
        wanted |= {variable.declaration.name for formula in formulas for variable in formula.effects.reads}
        return [declaration for name, declaration in self.rules.state_declarations.items() if name in wanted]

    @property
    def players(self) -> list[str]:
        """Returns the players' names as they were typed."""
        return [self.presenter.player(player) for player in self._context.players]

    @property
    def size(self) -> int:
        return len(self._memory[ROWS])

    def id(self, record: Record) -> str:
        return self.presenter.roster.ids[record]

    def problems(self) -> list[Finding]:
        """Returns all that keeps a run from starting."""
        problems = self._findings_of(self.procedure.builder)
        # The lenient reader gets past missing values to the checks, which may then stumble over those.
        for finding in self._findings_of(self.procedure.partial_builder):
            if finding not in problems and not (problems and finding.id == "no-value"):
                problems.append(finding)
        return problems

    def _findings_of(self, builder: InitialStateBuilder) -> list[Finding]:
        try:
            builder.begin(self.state, self._constants, self.lang)
        except InputError as error:
            return [finding.in_language(self.lang) for finding in error.findings]
        return []

    def suspects(self) -> Suspects:
        """Returns what may have to change to mend the first of the `problems`."""
        for name, declaration in self.rules.state_declarations.items():
            if name in self.procedure.builder.needed and self._lacks(name):
                return Suspects([declaration], None)
        failure = None
        # A check that cannot be evaluated is the rules' own fault.
        with suppress(InputError):
            failure = next(StateChecker(self.rules.checks).failures(self._memory, self._context), None)
        if failure is None:
            return Suspects([], None)
        check, arguments = failure
        effects = [formula.effects for formula in (check.each, check.require) if formula]
        fields = [field for effect in effects for field in effect.fields]
        values = [variable.declaration for effect in effects for variable in effect.reads]
        is_about_a_record = check.each is not None and holds_records(check.each.type)
        return Suspects([*fields, *values], arguments[0] if is_about_a_record else None)

    def _lacks(self, name: str) -> bool:
        """Tells whether a value of the state is missing, or is a list that is still too short."""
        variable = self.rules.state[name]
        value = self._memory[variable.slot]
        if value is None:
            return variable.declaration.needs_value
        return isinstance(value, tuple) and len(value) < (variable.declaration.min or 0)

    def summary(self) -> list[str]:
        """Returns the rules' summary, without the lines that need a value which is still missing."""
        missing = set()
        for variable in self.rules.state.values():
            if variable.declaration.needs_value and self._memory[variable.slot] is None:
                missing.add(variable)
        lines = []
        for line in self.rules.summary:
            if all(missing.isdisjoint(formula.effects.reads) for formula in line.formulas):
                lines.append(self.presenter.template(line, self._memory))
        return lines

    def tolerates(self, record_list: RecordList, record: Record, field: str, value: Value) -> bool:
        """Tells whether the checks on single records would pass with this value, now or on a fresh record."""
        fresh = {name: other.default for name, other in record_list.fields.items() if not other.needs_value}
        return any(self._passes(record_list, record, changes | {field: value}) for changes in ({}, fresh))

    def _passes(self, record_list: RecordList, record: Record, changes: Mapping[str, Value]) -> bool:
        memory = working_copy(self._memory)
        for field, value in changes.items():
            memory[ROWS] = with_cells(memory[ROWS], record_list.columns[field], {record: value})
        try:
            for check in self.rules.checks:
                if check.each is None or not holds_records(check.each.type):
                    continue
                is_concerned = record in compile_formula(check.each)(memory, self._context)
                if is_concerned and not compile_formula(check.require)(memory, self._context, record):
                    return False
        except FAULTS:
            pass
        return True
