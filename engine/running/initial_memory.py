"""Lays a checked state out as the memory that a run starts with."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .. import limits
from ..errors import FindingLog, InputError
from ..messages import Message
from ..model.declarations import ROSTER, ROWS, Declaration, RecordList
from ..model.memory import Record, Snapshot
from ..model.states import GivenState, RecordEntries, RecordEntry, RecordReference
from ..model.types import ListType, PlayerType, RecordType, Value, required
from ..spelling import fold, player_name, suggestion
from .program import Program
from .roster import Roster


@dataclass(frozen=True)
class InitialMemory:
    """The memory that a run starts with, and where its parts were written."""

    memory: Snapshot
    #: Each player's name as it was first typed.
    spellings: Mapping[str, str]
    #: The entry that each record comes from.
    entries: list[RecordEntry] = field(default_factory=list)


def initial_memory_of(program: Program, state: GivenState) -> InitialMemory:
    """Lays a state out. Raises `InputError` with its own faults, and those of its ids and references."""
    builder = _Builder(program)
    builder.log.extend(state.faults)
    for name, variable in program.rules.state.items():
        value = state.values.get(name, variable.declaration.default)
        builder.memory[variable.slot] = builder.value(variable.declaration, value)
    builder.resolve_references()
    if builder.log.error_count or not state.is_whole:
        raise InputError(*builder.log.findings)
    return builder.layout()


class _Builder:
    """Numbers the records of a state, resolves their references, and unifies the spellings of players."""

    def __init__(self, program: Program) -> None:
        self.log = FindingLog()
        self.memory = list(program.blank_memory)
        self._state = program.rules.state
        self._homes: list[RecordList] = []
        self._entries: list[RecordEntry] = []
        self._rows: list[list[Value]] = []
        self._entries_by_id: dict[str, RecordEntry] = {}
        self._players_by_key: dict[str, str] = {}
        self._spellings: dict[str, str] = {}

    def value(self, declaration: Declaration, given: Value) -> Value:
        if given is None:
            return None
        if isinstance(declaration, RecordList):
            return self._records(declaration, given)
        if isinstance(declaration.type, PlayerType):
            return self._player(given)
        if isinstance(declaration.type, ListType) and declaration.item:
            return tuple(self.value(declaration.item, item) for item in given)
        return given

    def _player(self, typed: str) -> str:
        """Returns the name of a typed player. Names that differ only in their spelling are one player."""
        name = self._players_by_key.setdefault(fold(typed), player_name(typed))
        self._spellings.setdefault(name, typed)
        return name

    def _records(self, record_list: RecordList, given: RecordEntries) -> tuple[Record, ...]:
        self.log.extend(given.faults)
        first = len(self._rows)
        for entry in given.entries:
            self._check_id(entry)
            row = [
                self.value(field, entry.values.get(name, field.default))
                for name, field in record_list.fields.items()
            ]
            if len(self._rows) + entry.count > limits.RECORDS:
                message = Message("list-above-max", name=record_list.spoken_name, count=limits.RECORDS)
                self.log.add("limit", entry.span, message)
                break
            for _ in range(entry.count):
                self._homes.append(record_list)
                self._entries.append(entry)
                self._rows.append(list(row))
        return tuple(range(first, len(self._rows)))

    def _check_id(self, entry: RecordEntry) -> None:
        if entry.id is None or entry.count == 0:
            return
        other = self._entries_by_id.setdefault(entry.id, entry)
        if other is entry:
            return
        message = Message("id-taken", id=entry.id)
        if place := other.places.get("id"):
            message = Message("id-taken-on-line", id=entry.id, line=place.line)
        self.log.add("duplicate-id", entry.places.get("id"), message)

    def _roster(self) -> Roster:
        return Roster(self._homes, [entry.id for entry in self._entries], tuple(map(tuple, self._rows)))

    def resolve_references(self) -> None:
        roster = self._roster()
        finders: dict[str, Callable[[RecordReference], Record | None]] = {}
        for record, row in enumerate(self._rows):
            for column, declaration in self._homes[record].references.items():
                reference = row[column]
                if reference is None:
                    continue
                assert isinstance(declaration.type, RecordType)
                record_list = declaration.type.record_list
                if record_list not in finders:
                    finders[record_list] = self._finder(record_list, roster)
                row[column] = finders[record_list](reference)
                if row[column] is None and not reference.may_mean_none:
                    self._no_such_id(self._entries[record], declaration, reference)

    def _finder(self, record_list: str, roster: Roster) -> Callable[[RecordReference], Record | None]:
        """Returns a function that resolves a reference, also to a record that has moved to a sister list."""
        type = required(self._state[record_list].declaration.type)
        family = [
            variable for variable in self._state.values() if required(variable.declaration.type) == type
        ]
        records = [record for variable in family for record in self.memory[variable.slot] or ()]
        exact = {roster.ids[record]: record for record in records}
        loose = {fold(id): record for id, record in exact.items()}

        def find(reference: RecordReference) -> Record | None:
            if reference.id in exact or reference.may_mean_none:
                return exact.get(reference.id)
            return loose.get(fold(reference.id))

        return find

    def _no_such_id(self, entry: RecordEntry, declaration: Declaration, reference: RecordReference) -> None:
        advice = suggestion(reference.id, self._entries_by_id)
        message = Message("no-such-id", name=declaration.spoken_name, id=reference.id, suggestion=advice)
        self.log.add("unknown-value", entry.places.get(declaration.name), message)

    def layout(self) -> InitialMemory:
        roster = self._roster()
        self.memory[ROSTER] = roster
        self.memory[ROWS] = roster.first_rows
        return InitialMemory(tuple(self.memory), self._spellings, self._entries)
