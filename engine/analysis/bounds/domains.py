"""The domain of one piece of state: the values, or the combinations of records, that a search tries."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from ...messages import Joined, Message, Translatable, alternatives
from ...model.types import Value
from ...running.state_data import RecordData

_MOST_LISTED = 12


class LeftOut(enum.Enum):
    """Stands in for a value that the state does not give, so that it takes its default."""

    LEFT_OUT = enum.auto()


LEFT_OUT = LeftOut.LEFT_OUT


def length(values: Sequence[Value]) -> int:
    """Returns the number of values, where `len` would give up on a range of 2**63 numbers."""
    if isinstance(values, range):
        return max(values.stop - values.start, 0)
    return len(values)


def describe_values(name: str, values: Sequence[Value]) -> Translatable:
    if isinstance(values, range):
        return Message("values-from-to", name=name, first=values.start, last=values.stop - 1)
    words = [_describe_value(value) for value in values[:_MOST_LISTED]]
    if len(values) > _MOST_LISTED:
        words.append("…")
    return Joined((name, Joined(tuple(words), "/")), ": ")


def _describe_value(value: Value) -> Translatable:
    if value is LEFT_OUT:
        return Message("its-default")
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return str(value)


class RecordTree(NamedTuple):
    """A record with the records that point to it, by the name of their reference field."""

    fields: RecordData
    children: tuple[tuple[str, tuple[RecordTree, ...]], ...]


@dataclass(frozen=True)
class RecordDomain:
    """Every combination of `least` to `most` records of some sorts. A sort lists the values of each field."""

    least: int
    most: int
    sorts: Sequence[Mapping[str, Sequence[Value]]]
    carried: Mapping[str, RecordDomain]
    #: Whether the whole list may be left out and so be none, which is tried after all combinations.
    may_be_none: bool = False

    @cached_property
    def size(self) -> int:
        kinds = sum(prod(map(length, sort.values())) for sort in self.sorts)
        kinds *= prod(group.size for group in self.carried.values())
        if not kinds:
            return int(self.least == 0)
        return sum(comb(kinds + count - 1, count) for count in range(self.least, self.most + 1))

    @cached_property
    def combinations(self) -> list[tuple[RecordTree, ...]]:
        kinds = list(self._kinds())
        found: list[tuple[RecordTree, ...]] = []
        for count in range(self.least, self.most + 1):
            found += combinations_with_replacement(kinds, count)
        return found

    def _kinds(self) -> Iterator[RecordTree]:
        choices = [[(name, load) for load in group.combinations] for name, group in self.carried.items()]
        all_children = list(product(*choices))
        for sort in self.sorts:
            for values in product(*sort.values()):
                fields = {
                    name: value for name, value in zip(sort, values, strict=True) if value is not LEFT_OUT
                }
                for children in all_children:
                    yield RecordTree(fields, children)

    def describe(self) -> Translatable:
        sorts = []
        for sort in self.sorts:
            fields = Joined(tuple(describe_values(name, values) for name, values in sort.items()))
            sorts.append(Joined(("(", fields, ")"), ""))
        either = Joined(tuple(sorts), " | ")
        description = Message("group-of-records", least=self.least, most=self.most, sorts=either)
        for name, group in self.carried.items():
            description = Message("group-with-load", group=description, load=group.describe(), field=name)
        if self.may_be_none:
            return alternatives([description, "none"])
        return description


def as_entries(trees: Sequence[RecordTree], link: RecordData, numbers: Iterator[int]) -> Iterator[RecordData]:
    """Yields the records as a state file lists them. `link` points to their parent; `numbers` makes ids."""
    for tree in trees:
        if not any(load for _, load in tree.children):
            yield {**tree.fields, **link}
            continue
        id = f"x{next(numbers)}"
        yield {"id": id, **tree.fields, **link}
        for field, load in tree.children:
            yield from as_entries(load, {field: id}, numbers)
