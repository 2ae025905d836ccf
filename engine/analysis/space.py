"""All states within bounds, numbered so that workers can share them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import count, product
from math import factorial, prod
from typing import NamedTuple

from .. import limits
from ..errors import InputError, LimitError
from ..findings import Finding
from ..messages import Joined, Message, Wordable
from ..model.bounds import Bounds, RecordBounds
from ..model.declarations import Table, Variable
from ..model.types import RecordType, Value
from ..running.program import Program
from ..running.state_data import RecordData, StateData
from ..spelling import suggestion
from .axes import LEFT_OUT, Group, as_entries, describe_values, length
from .own_limits import OwnLimits

#: Larger sizes are not spelt out in a message.
_HUGE = 10**15


class Axis(NamedTuple):
    name: str
    values: Sequence[Value] | Group

    @property
    def size(self) -> int:
        if isinstance(self.values, Group):
            return self.values.size
        return length(self.values)


class StateSpace:
    """State that is used, and that the bounds do not name, takes all values that its declaration allows."""

    def __init__(
        self, program: Program, name: str | None = None, also_relevant: Collection[str] = ()
    ) -> None:
        """`name` chooses among the declared bounds; by default the first. Raises `InputError`."""
        self._program = program
        self._rules = program.rules
        self._own_limits = OwnLimits(program.rules)
        self.name = name or next(iter(self._rules.bounds), None)
        bounds = self._declared_bounds()
        self.axes: list[Axis] = []
        for key, variable in self._rules.state.items():
            declaration = variable.declaration
            if isinstance(declaration, Table) and key in bounds.records:
                self.axes += [Axis(key, self._group(declaration, group)) for group in bounds.records[key]]
            elif key in bounds.values:
                self.axes.append(Axis(key, bounds.values[key]))
            elif key in program.relevant_state or key in also_relevant:
                self.axes.append(Axis(key, self._unnamed(variable)))
        self.size = prod(axis.size for axis in self.axes)

    def _declared_bounds(self) -> Bounds:
        if self.name is None:
            return Bounds()
        if self.name not in self._rules.bounds:
            advice = suggestion(self.name, self._rules.bounds)
            raise InputError(
                Finding("unknown-name", Message("no-such-bounds", name=self.name, suggestion=advice))
            )
        bounds = self._rules.bounds[self.name]
        if bounds.faults:
            raise InputError(*bounds.faults)
        return bounds

    def _group(self, table: Table, bounds: RecordBounds) -> Group:
        carried = {name: self._group(table, inner) for name, inner in bounds.carried.items()}
        sorts = []
        for given in bounds.sorts:
            sort = dict(given)
            for name, field in table.fields.items():
                if name not in sort and field.needs_value and not isinstance(field.type, RecordType):
                    sort[name] = self._own_limits.values(field)
            sorts.append(sort)
        return Group(bounds.least, bounds.most, sorts, carried)

    def _unnamed(self, variable: Variable) -> Sequence[Value] | Group:
        declaration = variable.declaration
        try:
            if isinstance(declaration, Table):
                return self._own_limits.group(declaration)
            return self._own_limits.values(declaration)
        except InputError:
            # What cannot be listed keeps its default, if bounds are declared or it is set before it is read.
            is_input = self._program.reads_from_the_start(variable.slot)
            if declaration.needs_value or (is_input and self.name is None):
                raise
            return [LEFT_OUT]

    def check_size(self, most: int) -> None:
        if self.size <= most:
            return
        size = Message("huge-number") if self.size >= _HUGE else Message("large-number", number=self.size)
        others = [name for name in self._rules.bounds if name != self.name]
        advice = Message("advice-other-bounds", names=", ".join(others)) if others else ""
        raise LimitError(Finding("limit", Message("too-many-states", size=size, limit=most, advice=advice)))

    def describe(self) -> list[Wordable]:
        lines: list[Wordable] = []
        for name, values in self.axes:
            if isinstance(values, Group):
                lines.append(Joined((name, values.describe()), ": "))
            else:
                lines.append(describe_values(name, values))
        return lines

    def __getitem__(self, number: int) -> StateData:
        state: StateData = {}
        id_numbers = count(1)
        for axis in self.axes:
            number, place = divmod(number, axis.size)
            if isinstance(axis.values, Group):
                entries = as_entries(axis.values.combinations[place], {}, id_numbers)
                state.setdefault(axis.name, []).extend(entries)
            elif axis.values[place] is not LEFT_OUT:
                state[axis.name] = axis.values[place]
        return state

    def _tables_of(self, state: StateData) -> list[str]:
        return [name for name in self._rules.tables if name in state]

    @cached_property
    def has_few_orders(self) -> bool:
        """Whether it is affordable to try each state with its records in every order."""
        total = 0
        for number in range(self.size):
            state = self[number]
            total += prod(_order_count(state[name]) for name in self._tables_of(state))
            if total > max(limits.ORDERS, self.size):
                return False
        return True

    def orders_of(self, state: StateData) -> Iterator[StateData]:
        """The state with its records in each order that reads differently; first as it is."""
        names = self._tables_of(state)
        for orders in product(*(list(_distinct_orders(state[name])) for name in names)):
            yield state | dict(zip(names, orders, strict=True))


def _order_count(entries: list[RecordData]) -> int:
    repeats = Counter(map(repr, entries)).values()
    return factorial(len(entries)) // prod(map(factorial, repeats))


def _distinct_orders(entries: list[RecordData]) -> Iterator[list[RecordData]]:
    if all(entry == entries[0] for entry in entries):
        yield entries
        return
    pending: list[tuple[list[RecordData], list[RecordData]]] = [([], entries)]
    while pending:
        placed, rest = pending.pop()
        if not rest:
            yield placed
        for index in reversed(range(len(rest))):
            if rest.index(rest[index]) == index:
                pending.append(([*placed, rest[index]], rest[:index] + rest[index + 1 :]))


def size_of(state: Value) -> tuple[int, int]:
    """Orders states from small to large: by their list entries, then by their numbers and flags."""
    entries = 0
    numbers = 0
    pending = [state]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            pending += value.values()
        elif isinstance(value, list):
            entries += len(value)
            pending += value
        elif isinstance(value, int):
            numbers += abs(value)
    return entries, numbers


def no_legal_state() -> InputError:
    return InputError(Finding("no-legal-state", Message("no-legal-state")))
