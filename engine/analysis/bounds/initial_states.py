"""Enumerates all initial states within bounds, numbered so that workers can share them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from math import factorial, prod
from typing import NamedTuple

from ... import limits
from ...errors import InputError, LimitError
from ...findings import Finding
from ...messages import Joined, Message, Translatable
from ...model.bounds import Bounds, RecordBounds
from ...model.declarations import Declaration, RecordList, Variable
from ...model.types import RecordType, Value
from ...running.program import Program
from ...running.state_data import RecordData, StateData
from ...spelling import suggestion
from .declared_limits import DeclaredLimits
from .domains import LEFT_OUT, RecordDomain, as_entries, describe_values, length
from .named_words import NamedWords
from .unbounded import UnboundedError, unbounded_field_finding, unbounded_finding

#: Larger sizes are not spelt out in a message.
_HUGE = 10**15


class Dimension(NamedTuple):
    """One piece of state with its domain. The initial states are the product of all dimensions."""

    name: str
    values: Sequence[Value] | RecordDomain

    @property
    def size(self) -> int:
        if isinstance(self.values, RecordDomain):
            return self.values.size + self.values.may_be_none
        return length(self.values)


class ExtraVariation(NamedTuple):
    """What a search wants varied beyond the values that the steps have a use for."""

    #: The state that is varied even if no step uses it.
    varied: Collection[str] = ()
    #: The texts and dice that also get a value which no other has, so that a mix-up of two shows.
    told_apart: Collection[str] = ()


_NO_EXTRAS = ExtraVariation()


class _DimensionBuilder:
    """Builds the dimensions of one set of rules under its bounds. Its methods raise `InputError`."""

    def __init__(
        self, program: Program, bounds: Bounds | None, users: Sequence[Program], extras: ExtraVariation
    ) -> None:
        """`users` are all the rules that will be run on the states."""
        self._program = program
        self._users = users
        self._declared_limits = DeclaredLimits(
            program.rules, NamedWords([user.rules for user in users]), extras.told_apart
        )
        self._varied = extras.varied
        self._has_declared_bounds = bounds is not None
        self._bounds = bounds or Bounds()
        if self._bounds.faults:
            raise InputError(*self._bounds.faults)

    def dimensions(self, names: Sequence[str], bounds_name: str | None) -> dict[str, list[Dimension]]:
        """Returns the dimensions of each of these pieces of state."""
        found = {}
        errors = {}
        for name in names:
            try:
                found[name] = self._dimensions_of(name)
            except UnboundedError as error:
                errors[self._program.rules.state[name].declaration] = error
        if errors:
            raise InputError(unbounded_finding(errors, bounds_name if self._has_declared_bounds else None))
        return found

    def _dimensions_of(self, name: str) -> list[Dimension]:
        """Returns the dimensions of a piece of state, which are none if nothing uses it."""
        variable = self._program.rules.state[name]
        declaration = variable.declaration
        if isinstance(declaration, RecordList) and name in self._bounds.records:
            return [Dimension(name, self._group(declaration, group)) for group in self._bounds.records[name]]
        if name in self._bounds.values:
            return [Dimension(name, self._bounds.values[name])]
        if any(name in user.relevant_state for user in self._users):
            return [Dimension(name, self._unnamed(variable, is_needed=declaration.needs_value))]
        if name in self._varied or any(name in user.state_behind_players for user in self._users):
            return [Dimension(name, self._unnamed(variable, is_needed=False))]
        return []

    def _group(self, record_list: RecordList, bounds: RecordBounds) -> RecordDomain:
        carried = {name: self._group(record_list, inner) for name, inner in bounds.carried.items()}
        sorts = []
        for given in bounds.sorts:
            sort = dict(given)
            for name, field in record_list.fields.items():
                if name not in sort and field.needs_value and not isinstance(field.type, RecordType):
                    sort[name] = self._values_of_field(field)
            sorts.append(sort)
        return RecordDomain(bounds.least, bounds.most, sorts, carried)

    def _values_of_field(self, field: Declaration) -> Sequence[Value]:
        try:
            return self._declared_limits.values(field)
        except UnboundedError as error:
            raise InputError(unbounded_field_finding(field, error)) from None

    def _unnamed(self, variable: Variable, *, is_needed: bool) -> Sequence[Value] | RecordDomain:
        declaration = variable.declaration
        try:
            if isinstance(declaration, RecordList):
                return self._declared_limits.group(declaration)
            return self._declared_limits.values(declaration)
        except UnboundedError:
            # What cannot be listed keeps its default, if bounds are declared or it is set before it is read.
            is_input = self._program.reads_from_the_start(variable.slot)
            if is_needed or (is_input and not self._has_declared_bounds):
                raise
            return [LEFT_OUT]


class InitialStates:
    """The initial states of a search, by number.

    State that is used, and that the bounds do not name, takes all values that its declaration allows.
    """

    def __init__(
        self,
        program: Program,
        name: str | None = None,
        other: Program | None = None,
        extras: ExtraVariation = _NO_EXTRAS,
    ) -> None:
        """`name` chooses among the declared bounds, and by default takes the first. Raises `InputError`.

        The states also serve the `other` program, which may use other state and declare more.
        """
        self._rules = program.rules
        self.name = name or next(iter(self._rules.bounds), None)
        if self.name is not None and self.name not in self._rules.bounds:
            advice = suggestion(self.name, self._rules.bounds)
            raise InputError(
                Finding("unknown-name", Message("no-such-bounds", name=self.name, suggestion=advice))
            )
        users = [program, other] if other else [program]
        dimensions: dict[str, list[Dimension]] = {}
        for user in users:
            if names := [key for key in user.rules.state if key not in dimensions]:
                maker = _DimensionBuilder(user, user.rules.bounds.get(self.name or ""), users, extras)
                dimensions.update(maker.dimensions(names, self.name))
        self.dimensions = list(chain.from_iterable(dimensions.values()))
        self.size = prod(dimension.size for dimension in self.dimensions)

    def check_size(self, most: int) -> None:
        if self.size <= most:
            return
        size = Message("huge-number") if self.size >= _HUGE else Message("large-number", number=self.size)
        others = [name for name in self._rules.bounds if name != self.name]
        advice = Message("advice-other-bounds", names=", ".join(others)) if others else ""
        raise LimitError(Finding("limit", Message("too-many-states", size=size, limit=most, advice=advice)))

    def describe(self) -> list[Translatable]:
        lines: list[Translatable] = []
        for name, values in self.dimensions:
            if isinstance(values, RecordDomain):
                lines.append(Joined((name, values.describe()), ": "))
            else:
                lines.append(describe_values(name, values))
        return lines

    def __getitem__(self, number: int) -> StateData:
        state: StateData = {}
        id_numbers = count(1)
        for dimension in self.dimensions:
            number, place = divmod(number, dimension.size)
            if isinstance(dimension.values, RecordDomain) and place == dimension.values.size:
                continue
            if isinstance(dimension.values, RecordDomain):
                entries = as_entries(dimension.values.combinations[place], {}, id_numbers)
                state.setdefault(dimension.name, []).extend(entries)
            elif dimension.values[place] is not LEFT_OUT:
                state[dimension.name] = dimension.values[place]
        return state

    def _record_lists_of(self, state: StateData) -> list[str]:
        return list(
            {
                name: None
                for name, values in self.dimensions
                if isinstance(values, RecordDomain) and name in state
            }
        )

    @cached_property
    def has_few_orders(self) -> bool:
        """Whether it is affordable to try each state with its records in every order."""
        total = 0
        for number in range(self.size):
            state = self[number]
            total += prod(_order_count(state[name]) for name in self._record_lists_of(state))
            if total > max(limits.ORDERS, self.size):
                return False
        return True

    def orders_of(self, state: StateData) -> Iterator[StateData]:
        """Yields the state as it is, and then with its records in each order that reads differently."""
        states: Iterator[StateData] = iter([state])
        for name in self._record_lists_of(state):
            states = _with_each_order(states, name)
        return states


def _with_each_order(states: Iterator[StateData], record_list: str) -> Iterator[StateData]:
    for state in states:
        for order in _distinct_orders(state[record_list]):
            yield state | {record_list: order}


def _order_count(entries: list[RecordData]) -> int:
    repeats = Counter(map(repr, entries)).values()
    return factorial(len(entries)) // prod(map(factorial, repeats))


def _distinct_orders(entries: list[RecordData]) -> Iterator[list[RecordData]]:
    pending: list[tuple[list[RecordData], list[RecordData]]] = [([], entries)]
    while pending:
        placed, rest = pending.pop()
        if all(entry == rest[0] for entry in rest):
            yield placed + rest
            continue
        for index in reversed(range(len(rest))):
            if rest.index(rest[index]) == index:
                pending.append(([*placed, rest[index]], rest[:index] + rest[index + 1 :]))


def size_of(state: Value) -> tuple[int, int]:
    """Returns a key that sorts states from small to large: by list entries, then by numbers and flags."""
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
