"""Generates a fast reader of states for the common case: correct data from a program.

It knows nothing about types of its own. Each distinct value goes once through the general reader's
`read_value`, and the result is cached. Whatever it is unsure of, right or wrong, it leaves to the general
reader, which alone puts a fault into words.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import partial
from types import NoneType
from typing import Any

from .. import limits
from ..checking.inputs.states import read_count
from ..checking.inputs.values import BadValue, read_name, read_value
from ..model.declarations import ROSTER, ROWS, Declaration, RecordList, has_players
from ..model.memory import Memory, Record, Row, Snapshot
from ..model.types import BoolType, IntType, ListType, PlayerType, RecordType, Value
from ..running.program import Program
from ..running.record_lists import with_cell
from ..running.roster import Roster
from ..spelling import player_name
from .python_code import PythonCode, indented
from .value_cache import ValueCache, spellings_of

#: A function that takes a mapping, and gives the memory and the players' spellings.
#: If it is unsure it gives None, or raises one of `UNSURE`.
GeneratedReader = Callable[[object], tuple[Snapshot, Mapping[str, str]] | None]
UNSURE = (KeyError, TypeError, BadValue)

#: A reference to resolve: its record and column, the slot of the list that it points into, and an id.
_Reference = tuple[Record, int, int, str]
_COUNT = "entry['count']"


def compile_state_reader(program: Program, needed: Collection[str]) -> GeneratedReader:
    """Generates the reader. `needed` names the values that must be there, unless they have a default."""
    writer = _Writer(program)
    lines = [
        f"if {writer.type_of('state')} is not {writer.name(dict)}: return",
        f"memory = [*{writer.name(program.blank_memory)}]",
        "rows = []; homes = []; ids = {}; references = []; players = {}; given = 0",
    ]
    for name, variable in program.rules.state.items():
        lines += writer.state_value(variable.declaration, f"memory[{variable.slot}]", name in needed)
    lines.append(f"if given != {writer.length('state')}: return")
    if program.rules.record_lists:
        lines += writer.roster()
    lines += writer.recalling("spellings", "(*players,)", spellings_of, tuple)
    return writer.function(["state"], [*lines, "return (*memory,), spellings"])


def _note_players(players: dict[object, None], typed: tuple[str | None, ...] | None) -> Value:
    if typed is None:
        return None
    players.update(dict.fromkeys(filter(None, typed)))
    return tuple([name and player_name(name) for name in typed])


def _given_ids(records_by_id: dict[str, Record], count: int) -> list[str | None]:
    ids: list[str | None] = [None] * count
    for id, record in records_by_id.items():
        ids[record] = id
    return ids


def _repeat_references(references: list[_Reference], first: Record, count: int) -> None:
    """Repeats the references of an entry with a `count` for its other records."""
    of_the_entry = [reference for reference in references if reference[0] == first]
    if of_the_entry and not count:
        raise KeyError(first)
    for record in range(first + 1, first + count):
        references += [(record, column, slot, id) for _, column, slot, id in of_the_entry]


def _resolve(memory: Memory, rows: list[Row], references: list[_Reference], by_id: dict[str, Record]) -> None:
    for record, column, record_list_slot, id in references:
        if by_id[id] not in memory[record_list_slot]:
            raise KeyError(id)
        rows[record] = with_cell(rows[record], column, by_id[id])


class _Writer(PythonCode):
    """Writes the source of the reader, one declaration at a time."""

    def __init__(self, program: Program) -> None:
        super().__init__()
        self._state = program.rules.state

    def type_of(self, source: str) -> str:
        return self.call(type, source)

    def length(self, source: str) -> str:
        return self.call(len, source)

    def recalling(self, target: str, raw: str, read: Callable[[Any], Value], *kinds: type) -> list[str]:
        """Returns source that stores what `read` makes of a value, through a cache."""
        cache = ValueCache(read, *kinds)
        return [
            f"try: {target} = {self.name(cache.known)}[{raw}]",
            f"except {self.name(KeyError)}: {target} = {self.call(cache.learn, raw)}",
        ]

    def state_value(self, declaration: Declaration, target: str, is_needed: bool) -> list[str]:
        key = self.name(declaration.name)
        if isinstance(declaration, RecordList):
            reading = self._record_list(declaration, f"state[{key}]", target)
        else:
            reading = [*self._value(declaration, f"state[{key}]", "value"), f"{target} = value"]
        otherwise = "return" if is_needed and declaration.needs_value else self._default(declaration, target)
        return [f"if {key} in state:", *indented(["given += 1", *reading]), f"else: {otherwise}"]

    def _value(self, declaration: Declaration, raw: str, target: str) -> list[str]:
        read = partial(read_value, declaration)
        match declaration.type:
            case ListType():
                items = self.call(partial(read, as_player=str), raw)
                return [f"{target} = {self._with_players_noted(declaration, items)}"]
            case PlayerType():
                return [
                    f"raw = {raw}",
                    *self.recalling(target, "raw", read, str, NoneType),
                    "players[raw] = None",
                ]
            case IntType():
                # To a dict, 1, 1.0 and True are one key.
                return [
                    f"raw = {raw}",
                    f"if {self.type_of('raw')} is {self.name(int)}:",
                    *indented(self.recalling(target, "raw", read, int)),
                    "else:",
                    *indented(self.recalling(target, "raw", read, str, NoneType)),
                ]
            case BoolType():
                return [
                    f"{target} = {raw}",
                    f"if {target} is not False and {target} is not True:",
                    *indented(self.recalling(target, target, read, str, NoneType)),
                ]
        return self.recalling(target, raw, read, str, NoneType)

    def _with_players_noted(self, declaration: Declaration, items: str) -> str:
        return self.call(_note_players, "players", items) if has_players(declaration) else items

    def _default(self, declaration: Declaration, target: str) -> str:
        default = declaration.default
        if default is None:
            return f"{target} = None"
        if isinstance(declaration, RecordList):
            return "return" if default.entries or default.faults else f"{target} = ()"
        if isinstance(declaration.type, PlayerType):
            return f"{target} = {self.name(player_name(default))}; players[{self.name(default)}] = None"
        return f"{target} = {self._with_players_noted(declaration, self.name(default))}"

    def _record_list(self, record_list: RecordList, raw: str, target: str) -> list[str]:
        least = record_list.min or 0
        most = limits.RECORDS if record_list.max is None else record_list.max
        return [
            f"entries = {raw}",
            f"if {self.type_of('entries')} is not {self.name(list)}: return",
            f"first = {self.length('rows')}",
            "for entry in entries:",
            *indented(self._entry(record_list)),
            f"count = {self.length('rows')} - first",
            f"if not {least:d} <= count <= {most:d} or first + count > {limits.RECORDS}: return",
            f"{target} = (*{self.call(range, 'first', 'first + count')},)",
            f"homes += [{self.name(record_list)}] * count",
        ]

    def _entry(self, record_list: RecordList) -> list[str]:
        """Returns source that reads one entry. It is quickest for one with the required fields and nothing
        else.
        """
        required = []
        optional = []
        shortest_row = []
        for column, field in enumerate(record_list.fields.values()):
            if field.needs_value:
                required += self._field(field, column)
            else:
                reading = indented(["keys += 1", *self._field(field, column)])
                default = self._default(field, f"cell{column}")
                optional += [f"if {self.name(field.name)} in entry:", *reading, f"else: {default}"]
                shortest_row.append(default)
        keys = sum(field.needs_value for field in record_list.fields.values())
        row = "".join(f"cell{column}, " for column in range(len(record_list.fields)))
        return [
            f"if {self.type_of('entry')} is not {self.name(dict)}: return",
            *required,
            f"if {self.length('entry')} == {keys}:",
            *indented([*shortest_row, f"rows.append(({row}))", "continue"]),
            f"keys = {keys}",
            *optional,
            *self._count_and_id(),
            f"if keys != {self.length('entry')}: return",
            f"rows += [({row})] * count",
        ]

    def _count_and_id(self) -> list[str]:
        return [
            "count = 1",
            "if 'count' in entry:",
            f" if {self.type_of(_COUNT)} is not {self.name(int)}: return",
            *indented(self.recalling("count", _COUNT, read_count, int)),
            f" if {self.length('rows')} + count > {limits.RECORDS}: return",
            f" if references: {self.call(_repeat_references, 'references', self.length('rows'), 'count')}",
            " keys += 1",
            "if 'id' in entry:",
            *indented(self.recalling("id", "entry['id']", partial(read_name, name="id"), str)),
            " if id in ids or count != 1: return",
            f" ids[id] = {self.length('rows')}; keys += 1",
        ]

    def _field(self, field: Declaration, column: int) -> list[str]:
        raw = f"entry[{self.name(field.name)}]"
        if not isinstance(field.type, RecordType):
            return self._value(field, raw, f"cell{column}")
        record_list_slot = self._state[field.type.record_list].slot
        return [
            f"cell{column} = None",
            f"references.append(({self.length('rows')}, {column}, {record_list_slot}, {raw}))",
        ]

    def roster(self) -> list[str]:
        count = self.length("rows")
        given_ids = f"{self.call(_given_ids, 'ids', count)} if ids else [None] * {count}"
        return [
            f"if references: {self.call(_resolve, 'memory', 'rows', 'references', 'ids')}",
            f"memory[{ROWS}] = rows = (*rows,)",
            f"memory[{ROSTER}] = {self.call(Roster, 'homes', given_ids, 'rows')}",
        ]
