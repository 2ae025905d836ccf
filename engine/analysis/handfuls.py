"""A shortcut for several records that are drawn by lot from a whole list: their order is not followed.

If nothing can see that order, only the number drawn of each group of alike records matters. Each such handful
is taken just once, with the hypergeometric count of its ways.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from typing import NamedTuple

from ..model.expressions import Present, ReadVariable
from ..running import ops
from ..running.likeness import Groups
from ..running.memory import Record


class Handful(NamedTuple):
    ways: int
    #: Those that a run asks for. Once only alike records are left, it takes the others by itself.
    asked: tuple[Record, ...]


def draws_from_a_whole_list(op: ops.TakeOne) -> bool:
    """Whether nothing but the draws themselves changes what is on offer, and when they stop."""
    items = op.step.items.expression
    if isinstance(items, Present):
        items = items.value
    is_lot = op.step.by is None
    return is_lot and isinstance(items, ReadVariable) and op.takes_a_fixed_number


def count_of_handfuls(groups: Groups, size: int, most: int) -> int:
    """It stops counting above `most`."""
    by_size = [1] + [0] * size
    for group in groups:
        sums = [0, *accumulate(by_size)]
        by_size = [
            min(sums[end] - sums[max(end - len(group) - 1, 0)], most + 1) for end in range(1, size + 2)
        ]
    return by_size[size]


def handfuls(groups: Groups, size: int) -> Iterator[Handful]:
    left_after = list(accumulate(map(len, reversed(groups)), initial=0))[-2::-1]
    # The next group, and the records and ways so far.
    pending: list[tuple[int, tuple[Record, ...], int]] = [(0, (), 1)]
    while pending:
        place, drawn, ways = pending.pop()
        wanted = size - len(drawn)
        if not wanted:
            yield Handful(ways, _as_far_as_asked(drawn, groups))
            continue
        group = groups[place]
        for count in range(max(wanted - left_after[place], 0), min(wanted, len(group)) + 1):
            pending.append((place + 1, drawn + group[:count], ways * comb(len(group), count)))


def _as_far_as_asked(drawn: tuple[Record, ...], groups: Sequence[Sequence[Record]]) -> tuple[Record, ...]:
    """The groups are drawn from in turn, so a single one can only be left after all before it are used up."""
    *earlier, last = groups
    before_the_last = sum(map(len, earlier))
    uses_up_the_others = len(drawn) >= before_the_last and drawn[before_the_last - 1] not in last
    return drawn[:before_the_last] if uses_up_the_others else drawn
