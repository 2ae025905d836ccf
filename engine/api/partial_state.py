"""A state that somebody is still putting together."""

from __future__ import annotations

from ..compiling.codegen import compile_formula
from ..errors import InputError
from ..findings import Finding
from ..model.declarations import ROWS, Declaration, Table
from ..model.types import Value, holds_records
from ..running.faults import FAULTS
from ..running.memory import PLAYERS, Record, working_copy
from ..running.state_data import RecordData, StateData, state_as_data
from ..running.tables import with_cells
from ..wording.presenter import Presenter
from .data_files import Data
from .procedure import Procedure
from .starter import Starter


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
        #: For each table, the first record of each of its entries in `state`.
        self.first_records: dict[str, list[Record]] = {}
        #: Canonical and short: no defaults, no ids that nothing needs, and `count` for alike neighbours.
        self.state = self._tidy_state()

    def _tidy_state(self) -> StateData:
        state = state_as_data(self.rules, self._memory, short=True)
        targets = self._referenced_records()
        for name in state.keys() & self.rules.tables.keys():
            state[name] = self._tidy_entries(name, state[name], targets)
        return state

    def _referenced_records(self) -> set[Record]:
        homes = self.presenter.roster.homes
        rows = self._memory[ROWS]
        return {row[column] for row, table in zip(rows, homes, strict=True) for column in table.references}

    def _tidy_entries(self, table: str, records: list[RecordData], targets: set[Record]) -> list[RecordData]:
        runs: list[tuple[RecordData, list[Record]]] = []
        for record, entry in zip(self._memory[self.rules.state[table].slot], records, strict=True):
            if record not in targets and not self.presenter.roster.own_id(record):
                del entry["id"]
            if not runs or runs[-1][0] != entry:
                runs.append((entry, []))
            runs[-1][1].append(record)
        self.first_records[table] = [run[0] for _, run in runs]
        return [entry | {"count": len(run)} if len(run) > 1 else entry for entry, run in runs]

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

    def tolerates(self, table: Table, record: Record, field: str, value: Value) -> bool:
        """Whether the checks on single records would pass with this one field changed."""
        memory = working_copy(self._memory)
        memory[ROWS] = with_cells(memory[ROWS], table.columns[field], {record: value})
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
