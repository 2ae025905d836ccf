"""Compiles a state's declaration to a quick reader for the common case: plain, correct data from a program.

It knows nothing about types of its own. Each distinct value goes once through the careful reader's
`read_value`, and the result is remembered. Whatever it is unsure of, right or wrong, it leaves to the
careful reader, which alone puts a fault into words.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from .. import limits
from ..checking.values import BadValue, read_name, read_value
from ..model.declarations import ROSTER, ROWS, Declaration, RecordList
from ..model.types import BoolType, IntType, ListType, PlayerType, RecordType, Value, innermost
from ..running.memory import Memory, Record, Row, Snapshot
from ..running.program import Program
from ..running.record_lists import with_cell
from ..running.roster import Roster
from ..spelling import fold
from .python_code import PythonCode, indented

#: Takes a mapping and gives the memory. If it is unsure it gives None, or raises one of `UNSURE`.
QuickReader = Callable[[object], Snapshot | None]
UNSURE = (KeyError, TypeError, BadValue)

_MOST_REMEMBERED = 4096


def compile_state_reader(program: Program, needed: Collection[str]) -> QuickReader:
    """`needed` names the values that must be there, unless they have a default."""
    writer = _Writer(program)
    lines = [
        f"if {writer.type_of('state')} is not {writer.name(dict)}: return",
        f"memory = [*{writer.name(program.blank_memory)}]",
        "rows = []; homes = []; ids = []; records_by_id = {}; references = []; given = 0",
    ]
    for name, variable in program.rules.state.items():
        lines += writer.state_value(variable.declaration, f"memory[{variable.slot}]", name in needed)
    lines.append(f"if given != {writer.length('state')}: return")
    if program.rules.record_lists:
        lines += writer.roster()
    lines.append("return (*memory,)")
    return writer.function(["state"], lines)


class _Remembered(dict[object, Value]):
    """What a reader has made of each value so far."""

    def __init__(self, read: Callable[[object], Value], kind: type) -> None:
        self._read = read
        self._kind = kind

    def __missing__(self, raw: object) -> Value:
        if type(raw) is not self._kind:
            raise KeyError(raw)
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        value = self[raw] = self._read(raw)
        return value


def _plain_player(name: str) -> str:
    """Two names that fold to themselves are one player only if they are equal, so these need no matching."""
    if fold(name) != name:
        raise KeyError(name)
    return name


def _needs_laying_out(declaration: Declaration) -> bool:
    """Whether its default holds records, or players whom other names could stand for."""
    default = declaration.default
    if default is None:
        return False
    if isinstance(declaration, RecordList):
        return bool(default.entries or default.faults)
    if not isinstance(innermost(declaration.type), PlayerType):
        return False
    players = default if declaration.item else [default]
    return any(player and fold(player) != player for player in players)


def _resolve(
    memory: Memory, rows: list[Row], references: list[tuple[Record, int, int, str]], by_id: dict[str, Record]
) -> None:
    for record, column, record_list_slot, id in references:
        if by_id[id] not in memory[record_list_slot]:
            raise KeyError(id)
        rows[record] = with_cell(rows[record], column, by_id[id])


class _Writer(PythonCode):
    def __init__(self, program: Program) -> None:
        super().__init__()
        self._state = program.rules.state

    def type_of(self, source: str) -> str:
        return self.call(type, source)

    def length(self, source: str) -> str:
        return self.call(len, source)

    def state_value(self, declaration: Declaration, target: str, is_needed: bool) -> list[str]:
        key = self.name(declaration.name)
        if isinstance(declaration, RecordList):
            reading = self._record_list(declaration, f"state[{key}]", target)
        else:
            reading = self._value(declaration, f"state[{key}]", target)
        otherwise = "return" if is_needed and declaration.needs_value else self._default(declaration, target)
        return [f"if {key} in state:", *indented(["given += 1", *reading]), f"else: {otherwise}"]

    def _value(self, declaration: Declaration, raw: str, target: str) -> list[str]:
        read = partial(read_value, declaration, as_player=_plain_player)
        if isinstance(declaration.type, ListType):
            return [f"{target} = {self.call(read, raw)}"]
        if not isinstance(declaration.type, IntType | BoolType):
            return [f"{target} = {self.name(_Remembered(read, str))}[{raw}]"]
        # To a dict, 1, 1.0 and True are one key.
        kind = int if isinstance(declaration.type, IntType) else bool
        return [
            f"raw = {raw}",
            f"if {self.type_of('raw')} is not {self.name(kind)}: return",
            f"{target} = {self.name(_Remembered(read, kind))}[raw]",
        ]

    def _default(self, declaration: Declaration, target: str) -> str:
        if _needs_laying_out(declaration):
            return "return"
        if isinstance(declaration, RecordList) and declaration.default is not None:
            return f"{target} = ()"
        return f"{target} = {self.name(declaration.default)}"

    def _record_list(self, record_list: RecordList, raw: str, target: str) -> list[str]:
        least = record_list.min or 0
        most = limits.RECORDS if record_list.max is None else record_list.max
        return [
            f"entries = {raw}",
            f"if {self.type_of('entries')} is not {self.name(list)}: return",
            f"first = {self.length('rows')}; count = {self.length('entries')}",
            f"if not {least:d} <= count <= {most:d} or first + count > {limits.RECORDS}: return",
            f"{target} = (*{self.call(range, 'first', 'first + count')},)",
            f"homes += [{self.name(record_list)}] * count",
            "for entry in entries:",
            *indented(self._entry(record_list)),
        ]

    def _entry(self, record_list: RecordList) -> list[str]:
        required_count = sum(field.needs_value for field in record_list.fields.values())
        lines = [f"if {self.type_of('entry')} is not {self.name(dict)}: return", f"keys = {required_count}"]
        for column, field in enumerate(record_list.fields.values()):
            lines += self._field(field, column)
        read_id = self.name(_Remembered(partial(read_name, name="id"), str))
        cells = "".join(f"cell{column}, " for column in range(len(record_list.fields)))
        return [
            *lines,
            "if 'id' in entry:",
            f" id = {read_id}[entry['id']]; keys += 1",
            " if id in records_by_id: return",
            f" records_by_id[id] = {self.length('rows')}",
            "else: id = None",
            f"if keys != {self.length('entry')}: return",
            f"rows.append(({cells})); ids.append(id)",
        ]

    def _field(self, field: Declaration, column: int) -> list[str]:
        key = self.name(field.name)
        raw = f"entry[{key}]"
        cell = f"cell{column}"
        if isinstance(field.type, RecordType):
            record_list_slot = self._state[field.type.record_list].slot
            reading = [
                f"{cell} = None",
                f"references.append(({self.length('rows')}, {column}, {record_list_slot}, {raw}))",
            ]
        else:
            reading = self._value(field, raw, cell)
        if field.needs_value:
            return reading
        return [
            f"if {key} in entry:",
            *indented(["keys += 1", *reading]),
            f"else: {self._default(field, cell)}",
        ]

    def roster(self) -> list[str]:
        return [
            f"if references: {self.call(_resolve, 'memory', 'rows', 'references', 'records_by_id')}",
            f"memory[{ROWS}] = rows = (*rows,)",
            f"memory[{ROSTER}] = {self.call(Roster, 'homes', 'ids', 'rows')}",
        ]
