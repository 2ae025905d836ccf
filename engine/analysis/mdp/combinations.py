"""Enumerates the combinations that can be drawn from groups of alike records (a hypergeometric draw).

Only the number drawn of each group matters, so a combination takes the first records of each.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from typing import TypeAlias

from ...dataflow.symmetry import Groups
from ...model.memory import Record
from ..budget import Budget

#: The number of ways to draw a combination, and its records.
Combination: TypeAlias = tuple[int, tuple[Record, ...]]


def count_of_combinations(groups: Groups, size: int, most: int) -> int:
    """Counts the combinations of that size, but stops counting above `most`."""
    by_size = [1] + [0] * size
    for group in groups:
        sums = [0, *accumulate(by_size)]
        by_size = [
            min(sums[end] - sums[max(end - len(group) - 1, 0)], most + 1) for end in range(1, size + 2)
        ]
    return by_size[size]


def combinations(groups: Groups, size: int) -> Iterator[Combination]:
    left_after = _left_after_each(groups)
    # The next group, and the records and ways so far.
    pending: list[tuple[int, tuple[Record, ...], int]] = [(0, (), 1)]
    while pending:
        place, drawn, ways = pending.pop()
        wanted = size - len(drawn)
        if not wanted:
            yield ways, drawn
            continue
        group = groups[place]
        for count in _possible_counts(group, wanted, left_after[place]):
            pending.append((place + 1, drawn + group[:count], ways * comb(len(group), count)))


def combinations_by_sum(
    groups_by_share: dict[int, tuple[Record, ...]], size: int, budget: Budget
) -> list[Combination]:
    """Returns one combination for each sum of the records' shares, with the ways of all that come to it."""
    # The last group only fills each combination up, which is the least work, so the largest goes last.
    shares = sorted(groups_by_share, key=lambda share: len(groups_by_share[share]))
    groups = tuple([groups_by_share[share] for share in shares])
    # By the number of records so far, and by their sum.
    so_far: dict[int, dict[int, Combination]] = {0: {0: (1, ())}}
    for place, left in enumerate(_left_after_each(groups)):
        group = groups[place]
        larger: dict[int, dict[int, Combination]] = {}
        for drawn, by_sum in so_far.items():
            for count in _possible_counts(group, size - drawn, left):
                more = (comb(len(group), count), group[:count])
                _add_to_each(by_sum, more, count * shares[place], larger.setdefault(drawn + count, {}))
            budget.report(place, len(groups))
            if sum(map(len, larger.values())) > budget.positions:
                raise budget.refusal()
        so_far = larger
    return list(so_far[size].values())


def _add_to_each(
    by_sum: dict[int, Combination], more: Combination, share: int, into: dict[int, Combination]
) -> None:
    more_ways, more_records = more
    for total, (ways, records) in by_sum.items():
        total += share
        if known := into.get(total):
            into[total] = (known[0] + ways * more_ways, known[1])
        else:
            into[total] = (ways * more_ways, records + more_records)


def _left_after_each(groups: Groups) -> list[int]:
    return list(accumulate(map(len, reversed(groups)), initial=0))[-2::-1]


def _possible_counts(group: Sequence[Record], wanted: int, left_after_it: int) -> range:
    return range(max(wanted - left_after_it, 0), min(wanted, len(group)) + 1)


def as_far_as_asked(drawn: tuple[Record, ...], groups: Groups) -> tuple[Record, ...]:
    """Returns the draws that a run asks for. Once only one group is left, it takes the rest by itself."""
    offered = sum(map(len, groups))
    for group in groups:
        others = offered - len(group)
        if others < len(drawn):
            places = [place for place, record in enumerate(drawn) if record not in group]
            if len(places) == others:
                drawn = drawn[: places[-1] + 1]
    return drawn
