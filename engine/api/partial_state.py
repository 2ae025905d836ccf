"""A state that somebody is still putting together."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..compiling.codegen import compile_formula
from ..errors import InputError
from ..findings import Finding
from ..model.declarations import ROWS, Declaration, RecordList
from ..model.types import Value, holds_records
from ..running.faults import FAULTS
from ..running.memory import PLAYERS, Record, working_copy
from ..running.record_lists import with_cells
from ..running.state_data import RecordData, StateData, record_as_data, state_as_data
from ..wording.presenter import Presenter
from .data_files import Data
from .procedure import Procedure
from .starter import Starter


@dataclass(frozen=True)
class Entry:
    """Alike neighbours in a list of records, which a state file writes as one item with a `count`."""

    first_record: Record
    #: Only for a record that was given one, or that a reference points to.
    id: str | None
    #: Those that differ from their defaults.
    fields: RecordData
    count: int

    def as_data(self) -> RecordData:
        data: RecordData = {}
        if self.id is not None:
            data["id"] = self.id
        data.update(self.fields)
        if self.count > 1:
            data["count"] = self.count
        return data


class PartialState:
    """Values may be missing and the rules' checks may fail; any other fault raises `InputError`."""

    def __init__(self, procedure: Procedure, state: object, settings: Data, lang: str) -> None:
        self.procedure = procedure
        self.rules = procedure.rules
        self.lang = lang
        self._settings = procedure.constants(settings)
        start, self._constants = procedure.lenient_starter.read(state, self._settings)
        self._memory = start.memory
        self.presenter = Presenter(self._constants, lang)
        self._entries: dict[str, list[Entry]] = {}
        #: Canonical and short: no defaults, no ids that nothing needs, and `count` for alike neighbours.
        self.state = self._tidy_state()

    def _tidy_state(self) -> StateData:
        state = state_as_data(self.rules, self._memory, short=True)
        targets = self._referenced_records()
        for name in state.keys() & self.rules.record_lists.keys():
            self._entries[name] = self._group_records(name, targets)
            state[name] = [entry.as_data() for entry in self._entries[name]]
        return state

    def _referenced_records(self) -> set[Record]:
        homes = self.presenter.roster.homes
        rows = self._memory[ROWS]
        return {
            row[column]
            for row, record_list in zip(rows, homes, strict=True)
            for column in record_list.references
        }

    def _group_records(self, record_list: str, targets: set[Record]) -> list[Entry]:
        entries: list[Entry] = []
        for record in self._memory[self.rules.state[record_list].slot]:
            entry = self._entry_of(record, targets)
            if entries and (entries[-1].id, entries[-1].fields) == (entry.id, entry.fields):
                entries[-1] = replace(entries[-1], count=entries[-1].count + 1)
            else:
                entries.append(entry)
        return entries

    def _entry_of(self, record: Record, targets: set[Record]) -> Entry:
        fields = record_as_data(record, self._memory, short=True)
        del fields["id"]
        id = self.presenter.roster.own_id(record)
        if record in targets:
            id = self.id(record)
        return Entry(record, id, fields, count=1)

    def entries(self, record_list: str) -> list[Entry]:
        """The items of that list in `state`."""
        return self._entries.get(record_list, [])

    @property
    def declarations(self) -> list[Declaration]:
        """The state that this flow has a use for, and any other that is given."""
        wanted = self._constants.program.relevant_state | self.state.keys()
        return [declaration for name, declaration in self.rules.state_declarations.items() if name in wanted]

    @property
    def players(self) -> tuple[str, ...]:
        players: tuple[str, ...] = self._constants[PLAYERS]
        return players

    @property
    def size(self) -> int:
        return len(self._memory[ROWS])

    def id(self, record: Record) -> str:
        return self.presenter.roster.ids[record]

    def problems(self) -> list[Finding]:
        """All that keeps a run from starting."""
        problems = self._findings_of(self.procedure.starter)
        # The lenient reader gets past missing values to the checks, which may then stumble over those.
        for finding in self._findings_of(self.procedure.lenient_starter):
            if finding not in problems and not (problems and finding.id == "no-value"):
                problems.append(finding)
        return problems

    def _findings_of(self, starter: Starter) -> list[Finding]:
        try:
            starter.begin(self.state, self._settings, self.lang)
        except InputError as error:
            return [finding.in_language(self.lang) for finding in error.findings]
        return []

    def summary(self) -> list[str]:
        """The rules' summary, without the lines that need a value which is still missing."""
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
        """Whether the checks on single records would pass with this one field changed."""
        memory = working_copy(self._memory)
        memory[ROWS] = with_cells(memory[ROWS], record_list.columns[field], {record: value})
        try:
            for check in self.rules.checks:
                if check.each is None or not holds_records(check.each.type):
                    continue
                is_concerned = record in compile_formula(check.each)(memory, self._constants)
                if is_concerned and not compile_formula(check.require)(memory, self._constants, record):
                    return False
        except FAULTS:
            pass
        return True
