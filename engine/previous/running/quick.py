"""Compiles a state's declaration to a reader for the common case: a mapping that is already canonical.

It checks as much as `StateReader` and gives the same memory. Whatever it is unsure of, right or wrong, it
leaves to `StateReader`, which alone puts a fault into words.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ... import limits
from ...spelling import fold
from ..expressions.codegen import Code
from ..expressions.runtime import ROWS
from ..expressions.types import Declaration
from ..values import Misfit, read_name, read_value
from .program import Program

#: Takes a mapping, and gives the memory and the ids, or None. It may also raise one of `UNSURE`.
QuickReader = Callable[[Any], tuple[list[Any], list[str | None]] | None]
UNSURE = (KeyError, TypeError, Misfit)


@lru_cache(maxsize=4096, typed=True)
def _is_id(name: Any) -> bool:
    return type(name) is str and read_name(name) == name


@lru_cache(maxsize=4096, typed=True)
def _is_player(name: Any) -> bool:
    """Two names that fold to themselves are one player only if they are equal."""
    return _is_id(name) and fold(name) == name


def _plain_player(name: str) -> str:
    if not _is_player(name):
        raise KeyError(name)
    return name


def quick_reader(program: Program, demanded: int) -> QuickReader:
    writer = _Writer()
    name = writer.name
    lines = [f"if {name(type)}(s) is not {name(dict)}: return", f"m = [*{name(program.blank)}]"]
    lines += ["rows = []; ids = []; named = {}; refs = []; given = 0"]
    for slot, declaration in program.rules.state.values():
        key = name(declaration.name)
        if declaration.fields is None:
            reading = [*writer.value(declaration, "v"), f"m[{slot}] = v"]
        else:
            reading = writer.records(declaration, slot, {n: v.at for n, v in program.rules.tables.items()})
        lacking = declaration.needs_value and demanded >> slot & 1
        lines += [f"if {key} in s:", *_indent([f"v = s[{key}]; given += 1", *reading])]
        lines += [f"else: {'return' if lacking else writer.default(declaration, f'm[{slot}]')}"]
    lines += [
        f"if given != {name(len)}(s) or {name(len)}(rows) > {limits.RECORDS}: return",
        "for record, column, slot, id in refs:",
        " if named[id] not in m[slot]: return",
        " rows[record] = (*rows[record][:column], named[id], *rows[record][column + 1:])",
        f"m[{ROWS}] = (*rows,)",
        "return m, ids",
    ]
    return writer.function("s", lines)


def _indent(lines: list[str]) -> list[str]:
    return [f" {line}" for line in lines]


class _Writer(Code):
    def value(self, declaration: Declaration, v: str) -> list[str]:
        """Lines that leave a valid value in `v`, or return."""
        name, kind = self.name, declaration.type.kind
        if kind == "int":
            least = limits.SMALLEST_INT if declaration.min is None else declaration.min
            most = limits.LARGEST_INT if declaration.max is None else declaration.max
            return [f"if {name(type)}({v}) is not {name(int)} or not {least:d} <= {v} <= {most:d}: return"]
        if kind == "bool":
            return [f"if {v} is not True and {v} is not False: return"]
        if kind == "player":
            return [f"if not {name(_is_player)}({v}): return"]
        if declaration.type.enum:
            return [f"{v} = {name({member: member for member in declaration.type.enum.members})}[{v}]"]
        return [f"{v} = {self.call(read_value, name(declaration), v, name(_plain_player))}"]

    def default(self, declaration: Declaration, v: str) -> str:
        default, type = declaration.default, declaration.type
        players = [default] if type.kind == "player" else default if type.element.kind == "player" else ()
        if default and (declaration.fields is not None or not all(map(_is_player, players))):
            return "return"
        return f"{v} = {self.name(default)}"

    def records(self, table: Declaration, slot: int, slots: dict[str, int]) -> list[str]:
        name, fields = self.name, list((table.fields or {}).values())
        size = name(len)
        body = [
            f"if {name(type)}(r) is not {name(dict)}: return",
            f"keys = {sum(f.needs_value for f in fields)}",
        ]
        for n, field in enumerate(fields):
            v, key = f"f{n}", name(field.name)
            check = self.value(field, v)
            if field.type.kind == "record":
                check = [f"refs.append(({size}(rows), {n}, {slots[field.type.table]}, {v}))"]
            if field.needs_value:
                body += [f"{v} = r[{key}]", *check]
            else:
                body += [f"if {key} in r:", *_indent([f"{v} = r[{key}]; keys += 1", *check])]
                body += [f"else: {self.default(field, v)}"]
        body += [
            "if 'id' in r:",
            " id = r['id']; keys += 1",
            f" if not {name(_is_id)}(id) or id in named: return",
            f" named[id] = {size}(rows)",
            "else: id = None",
            f"if keys != {size}(r): return",
            f"rows.append(({''.join(f'f{n}, ' for n in range(len(fields)))})); ids.append(id)",
        ]
        most = limits.RECORDS if table.max is None else table.max
        return [
            f"if {name(type)}(v) is not {name(list)} or not {table.min or 0:d} <= {size}(v) <= "
            f"{most:d}: return",
            f"m[{slot}] = (*{name(range)}({size}(rows), {size}(rows) + {size}(v)),)",
            "for r in v:",
            *_indent(body),
        ]
