"""What one run never changes: its settings, the enums' attributes, its start and its players."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..dataflow.symmetry import Likeness
from ..messages import Message
from ..model.declarations import ROWS, Declaration, RecordList, has_players
from ..model.rules import Rules
from ..model.types import ListType, Value
from .faults import Fault
from .memory import EXPLODING, LIKENESS, ONLOOKER, PLAYERS, READER, START, ConstantKey, Snapshot, term_key
from .program import Program


class _AttributeValues(dict[str, Value]):
    """One attribute of an enum, by member."""

    def __missing__(self, word: str) -> Value:
        raise Fault("no-value", Message("not-an-enum-value", word=word))


def default_constants(rules: Rules) -> dict[ConstantKey, Value]:
    """Those that all runs of these rules share, unless they change a setting."""
    constants: dict[ConstantKey, Value] = {ONLOOKER: None, READER: None, EXPLODING: None}
    rulings = [term.ruling for term in rules.terms.values()] + [
        table.ruling for table in rules.tables.values()
    ]
    constants.update(dict.fromkeys(filter(None, rulings)))
    constants.update(dict.fromkeys(map(term_key, rules.terms)))
    for setting in rules.settings.values():
        constants[setting.declaration] = setting.declaration.default
    for enum in rules.enums_with_attributes:
        for name, attribute in enum.attributes.items():
            values = {member.name: member.attributes[name] for member in enum.members.values()}
            constants[attribute] = _AttributeValues(values)
    return constants


class RunConstants(dict[ConstantKey, Value]):
    """Some are worked out when they are first read; many runs never do."""

    # Whoever makes one sets these. An `__init__` would cost a twentieth of a short ruling's time.
    __slots__ = ("program", "spellings")
    program: Program
    #: Players' names as they were first typed.
    spellings: Mapping[str, str]

    def __missing__(self, key: ConstantKey) -> Value:
        if key == PLAYERS:
            self[key] = tuple(sorted(set(_players(self.program, self[START]))))
        elif key == LIKENESS:
            self[key] = Likeness(self.program.record_lists)
        else:
            raise KeyError(key)
        return self[key]


def _players(program: Program, start: Snapshot) -> Iterator[str]:
    for variable in program.rules.state.values():
        if not isinstance(variable.declaration, RecordList):
            yield from _players_in(variable.declaration, start[variable.slot])
    for slot, record_list in program.record_lists.by_slot.items():
        for column, field in enumerate(record_list.fields.values()):
            if has_players(field):
                for record in start[slot] or ():
                    yield from _players_in(field, start[ROWS][record][column])


def _players_in(declaration: Declaration, value: Value) -> list[str]:
    if value is None or not has_players(declaration):
        return []
    if isinstance(declaration.type, ListType):
        return [player for player in value if player is not None]
    return [value]


class NotingConstants(dict[Any, Value]):
    """Stands in for the constants and keeps what was read, down to single members' attributes."""

    def __init__(self, source: Mapping[Any, Value]) -> None:
        self._source = source

    def __missing__(self, key: Any) -> Value:
        value = self._source[key]
        if isinstance(value, _AttributeValues):
            value = NotingConstants(value)
        self[key] = value
        return value

    def holds_for(self, constants: Mapping[Any, Value]) -> bool:
        """Whether all that was read has the same value there."""
        return all(self._source[key] == constants[key] for key in self)

    def read_again_from(self, other: NotingConstants) -> None:
        for key, value in self.items():
            found = other[key]
            if isinstance(value, NotingConstants):
                value.read_again_from(found)
