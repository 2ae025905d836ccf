"""All states within bounds, numbered so that workers can share them out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, count, product
from math import comb, prod
from typing import Any, NoReturn

from ...errors import InputError, LimitError
from ...findings import CheckId, Finding
from ...reading.tree import Map, Scalar, Seq
from ...source import Span
from ..expressions.types import Declaration
from ..model import Rules
from ..running.program import Program
from ..values import Misfit, as_data, read_value
from ..words import hint

#: A record's fields, and for each ref field the records that point to it.
_Record = tuple[dict[str, Any], tuple[tuple[str, tuple["_Record", ...]], ...]]
_LEFT_OUT: Any = ...


def _refuse(id: CheckId, span: Span | None, message: str) -> NoReturn:
    raise InputError(Finding.at(id, span, message))


@dataclass
class Group:
    """Every multiset of records of some sorts. A sort lists the values of each field."""

    least: int
    most: int
    sorts: list[dict[str, Sequence[Any]]]
    carried: dict[str, Group]

    @cached_property
    def size(self) -> int:
        kinds = sum(prod(map(_length, sort.values())) for sort in self.sorts)
        kinds *= prod(group.size for group in self.carried.values())
        return sum(comb(kinds + n - 1, n) if kinds else n == 0 for n in range(self.least, self.most + 1))

    @cached_property
    def all(self) -> list[tuple[_Record, ...]]:
        loads = list(
            product(*([(name, records) for records in group.all] for name, group in self.carried.items()))
        )
        kinds = [
            ({name: value for name, value in zip(sort, values, strict=True) if value is not _LEFT_OUT}, load)
            for sort in self.sorts
            for values in product(*sort.values())
            for load in loads
        ]
        return [
            found
            for n in range(self.least, self.most + 1)
            for found in combinations_with_replacement(kinds, n)
        ]

    def __str__(self) -> str:
        sorts = " or ".join(
            f"({', '.join(_listed(n, values) for n, values in sort.items())})" for sort in self.sorts
        )
        carried = "".join(f", each with {group} as `{name}`" for name, group in self.carried.items())
        return f"{self.least} to {self.most} of {sorts}{carried}"


def _length(values: Sequence[Any]) -> int:
    """`len` gives up on a range of 2**63 numbers."""
    return max(values.stop - values.start, 0) if isinstance(values, range) else len(values)


def _listed(name: str, values: Sequence[Any]) -> str:
    if isinstance(values, range):
        return f"{name}: {values.start} to {values.stop - 1}"
    words = [
        "its default"
        if value is _LEFT_OUT
        else "none"
        if value is None
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
        for value in values[:12]
    ]
    return f"{name}: {'/'.join(words)}{'/…' if values[12:] else ''}"


class Space:
    """Unnamed state takes all the values that its declaration allows, if a step or check reads it."""

    def __init__(self, program: Program, name: str | None = None, also: frozenset[str] = frozenset()) -> None:
        self.rules: Rules = program.rules
        if name is not None and name not in self.rules.bounds:
            _refuse(
                "unknown-name", None, f"there are no bounds called '{name}'{hint(name, self.rules.bounds)}"
            )
        self.name = name or next(iter(self.rules.bounds), None)
        self.axes: list[tuple[str, Sequence[Any] | Group]] = []
        parts = self.rules.bounds.get(self.name or "", ())
        for key in [key for part in parts for key in part if key not in self.rules.state]:
            _refuse("unknown-name", key.span, f"the state has no '{key}'{hint(key, self.rules.state)}")
        for key, (slot, declaration) in self.rules.state.items():
            given = [part[key] for part in parts if key in part]
            if declaration.fields is not None and given:
                self.axes += [
                    (key, self._group(declaration, entry)) for groups in given for entry in _entries(groups)
                ]
            elif given:
                self.axes.append((key, self._given(declaration, given[-1])))
            elif key in also or key in relevant_state(program):
                self.axes.append((key, self._own(declaration, bool(program.live[program.start] >> slot & 1))))
        self.size = prod(axis.size if isinstance(axis, Group) else _length(axis) for _, axis in self.axes)

    def check_size(self, most: int) -> None:
        if self.size > most:
            shown = f"{self.size:,}" if self.size < 10**15 else "over a thousand million million"
            others = "".join(f", choose --bounds {name}" for name in self.rules.bounds if name != self.name)
            fix = f"list fewer values under `bounds`{others}, or raise --max-states"
            raise LimitError(
                Finding("limit", f"these bounds hold {shown} states, over the limit of {most:,}; {fix}")
            )

    def lines(self) -> list[str]:
        return [
            f"{name}: {axis}" if isinstance(axis, Group) else _listed(name, axis) for name, axis in self.axes
        ]

    def __getitem__(self, number: int) -> dict[str, Any]:
        state: dict[str, Any] = {}
        ids = count(1)
        for name, axis in self.axes:
            values = axis.all if isinstance(axis, Group) else axis
            number, place = divmod(number, len(values))
            if isinstance(axis, Group):
                state.setdefault(name, []).extend(_records(values[place], {}, ids))
            elif values[place] is not _LEFT_OUT:
                state[name] = values[place]
        return state

    def _given(self, declaration: Declaration, raw: Any) -> Sequence[Any]:
        try:
            if isinstance(raw, Map):
                if declaration.type.kind != "int" or not {"min", "max"} <= raw.keys():
                    _refuse(
                        "bad-value",
                        raw.span,
                        "give a list of values; for a number, `min` and `max` will do too",
                    )
                return range(read_value(declaration, raw["min"]), read_value(declaration, raw["max"]) + 1)
            return [as_data(read_value(declaration, value)) for value in raw]
        except Misfit as misfit:
            _refuse(misfit.id, misfit.span, misfit.message(declaration.name, "en"))

    def _group(self, table: Declaration, entry: Map) -> Group:
        fields, sorts, carried = table.fields or {}, [], {}
        refs = [name for name, field in fields.items() if field.type.table == table.name]
        plain = [name for name, field in fields.items() if field.type.kind != "record"]
        for name, inner in entry.map("each_with").items():
            _require(name, refs)
            carried[str(name)] = self._group(table, inner)
        for sort in entry.seq("any_of"):
            given = {str(name): self._given(fields[_require(name, plain)], raw) for name, raw in sort.items()}
            sorts.append(
                given
                | {n: self._values(fields[n]) for n in plain if n not in given and fields[n].needs_value}
            )
        return Group(entry.number("at_least") or 0, min(entry.number("up_to") or 0, 1000), sorts, carried)

    def _own(self, declaration: Declaration, is_input: bool) -> Sequence[Any] | Group:
        try:
            if declaration.fields is None:
                return self._values(declaration)
            most = _most(declaration)
            sort = {name: self._values(field, True) for name, field in declaration.fields.items()}
            return Group(declaration.min or 0, most, [sort], {})
        except InputError:
            # What cannot be listed keeps its default, if bounds are declared or it is set before it is read.
            if (self.name is None and is_input) or declaration.needs_value:
                raise
            return [_LEFT_OUT]

    def _values(self, declaration: Declaration, is_field: bool = False) -> Sequence[Any]:
        type, values = declaration.type, list[Any]()
        if type.kind == "int":
            if declaration.min is None:
                _unbounded(declaration, "add `min` to it")
            numbers = range(declaration.min, _most(declaration) + 1)
            if not type.optional:
                return numbers
            values = list(numbers[:1_000_000])
        elif type.kind == "bool" or type.enum:
            values = list(type.enum.members) if type.enum else [False, True]
        elif type.kind == "player":
            is_fixed = declaration.default and not is_field and not self.rules.scope.world.named_players
            values = [declaration.default] if is_fixed else self._players
        elif declaration.item:
            items, lengths = (
                self._values(declaration.item, True),
                range(declaration.min or 0, _most(declaration) + 1),
            )
            if _length(items) ** min(lengths[-1], 64) > 1_000_000:
                _unbounded(declaration, "lower its `max`")
            values = [
                list(found) for n in lengths for found in product(items, repeat=n) if _LEFT_OUT not in found
            ]
        elif declaration.needs_value or type.kind == "record":
            _unbounded(declaration, "give it a `default`" if type.kind != "record" else "use `each_with`")
        else:
            return [_LEFT_OUT]
        return [_LEFT_OUT if declaration.default is None else None, *values] if type.optional else values

    @cached_property
    def _players(self) -> list[str]:
        """The players that the rules name, filled up to two."""
        world = self.rules.scope.world
        declared = [d for d in world.declarations if d.type.kind == "player"]
        names = [
            *(d.default for d in declared if d.default),
            *sorted(word.lower() for word, _ in world.named_players),
        ]
        spare = [*(name.lower() for d in declared for name in d.suggest), "a", "b"]
        return list(dict.fromkeys(names + spare))[: max(len(set(names)), 2)]


def relevant_state(program: Program) -> frozenset[str]:
    rules, slots = program.rules, 0
    for op in program.code:
        slots |= op.reads | op.writes | op.shows
    for formula in (
        *rules.ensure.values(),
        *(f for check in rules.checks for f in (check.each, check.require) if f),
    ):
        slots |= formula.uses.slots
    return frozenset(name for name, variable in rules.state.items() if slots >> variable.at & 1)


def _entries(groups: Any) -> list[Map]:
    if not isinstance(groups, Seq) or not all(isinstance(group, Map) for group in groups):
        _refuse(
            "bad-value",
            groups.span,
            "a list of records takes a list of groups, each with `up_to` and `any_of`",
        )
    return groups


def _require(name: Scalar, known: list[str]) -> str:
    if name not in known:
        _refuse("unknown-field", name.span, f"'{name}' is not a field that fits here{hint(name, known)}")
    return name


def _most(declaration: Declaration) -> int:
    if declaration.max is None:
        _unbounded(declaration, "add `max` to it")
    return declaration.max


def _unbounded(declaration: Declaration, fix: str) -> NoReturn:
    message = (
        f"`{declaration.name}` has too many values to try; {fix}, or list its starting values, "
        f"as in `bounds: {{main: {{{declaration.name}: [0]}}}}`"
    )
    _refuse("unbounded", declaration.span, message)


def _records(
    records: tuple[_Record, ...], link: Mapping[str, str], ids: Iterator[int]
) -> Iterator[dict[str, Any]]:
    for fields, loads in records:
        if not any(carried for _, carried in loads):
            yield {**fields, **link}
            continue
        id = f"x{next(ids)}"
        yield {"id": id, **fields, **link}
        for name, carried in loads:
            yield from _records(carried, {name: id}, ids)
