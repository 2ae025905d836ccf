"""Holds interval arithmetic on sets of whole numbers, such as all that a roll can come to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from . import limits

#: An interval that reaches one of these has no end on that side.
NO_FIRST = limits.SMALLEST_INT
NO_LAST = limits.LARGEST_INT
#: A sum of sets that would take more pairs of intervals than this is given with its holes filled.
_MOST_PAIRS = 20_000


class Interval(NamedTuple):
    """An Interval is a range of whole numbers that includes both its ends."""

    first: int
    last: int

    def __str__(self) -> str:
        if self.first == self.last:
            return str(self.first)
        if self.first == NO_FIRST:
            return f"≤{self.last}"
        if self.last == NO_LAST:
            return f"{self.first}+"
        if self.first < 0:
            return f"{self.first}..{self.last}"
        return f"{self.first}–{self.last}"


@dataclass(frozen=True)
class NumberSet:
    """A NumberSet is a set of whole numbers, stored as disjoint intervals."""

    #: The intervals go from low to high, with a hole between each two.
    intervals: tuple[Interval, ...] = ()

    @classmethod
    def of_intervals(cls, intervals: Iterable[Interval]) -> NumberSet:
        joined: list[Interval] = []
        for interval in sorted(intervals):
            if interval.first > interval.last:
                continue
            if joined and interval.first <= joined[-1].last + 1:
                joined[-1] = Interval(joined[-1].first, max(interval.last, joined[-1].last))
            else:
                joined.append(interval)
        return cls(tuple(joined))

    @classmethod
    def of(cls, numbers: Iterable[int]) -> NumberSet:
        return cls.of_intervals(Interval(number, number) for number in numbers)

    @classmethod
    def between(cls, first: int, last: int) -> NumberSet:
        return cls.of_intervals([Interval(first, last)])

    @property
    def least(self) -> int:
        return self.intervals[0].first

    @property
    def most(self) -> int:
        return self.intervals[-1].last

    @property
    def size(self) -> int:
        return sum(interval.last - interval.first + 1 for interval in self.intervals)

    def filled(self) -> NumberSet:
        """Returns the set together with the numbers in its holes."""
        if not self:
            return self
        return NumberSet.between(self.least, self.most)

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __iter__(self) -> Iterator[int]:
        for first, last in self.intervals:
            yield from range(first, last + 1)

    def __contains__(self, number: int) -> bool:
        return any(first <= number <= last for first, last in self.intervals)

    def __or__(self, other: NumberSet) -> NumberSet:
        return NumberSet.of_intervals(self.intervals + other.intervals)

    def __and__(self, other: NumberSet) -> NumberSet:
        return self.without(other.complement())

    def complement(self) -> NumberSet:
        firsts = [NO_FIRST, *(interval.last + 1 for interval in self.intervals)]
        lasts = [*(interval.first - 1 for interval in self.intervals), NO_LAST]
        return NumberSet.of_intervals(map(Interval, firsts, lasts))

    def without(self, other: NumberSet) -> NumberSet:
        return (self.complement() | other).complement()

    def plus(self, other: NumberSet) -> NumberSet:
        """Returns every sum of one number from this set and one from the other."""
        if len(self.intervals) * len(other.intervals) > _MOST_PAIRS:
            return self.filled().plus(other.filled())
        return NumberSet.of_intervals(
            _sum(ours, theirs) for ours in self.intervals for theirs in other.intervals
        )

    def negated(self) -> NumberSet:
        return NumberSet.of_intervals(
            Interval(_negated(last), _negated(first)) for first, last in self.intervals
        )

    def __str__(self) -> str:
        return ", ".join(map(str, self.intervals))


NO_NUMBERS = NumberSet()
ALL_NUMBERS = NumberSet.between(NO_FIRST, NO_LAST)


def _sum(one: Interval, other: Interval) -> Interval:
    first = max(one.first + other.first, NO_FIRST)
    last = min(one.last + other.last, NO_LAST)
    if NO_FIRST in (one.first, other.first):
        first = NO_FIRST
    if NO_LAST in (one.last, other.last):
        last = NO_LAST
    return Interval(first, last)


def _negated(end: int) -> int:
    if end == NO_FIRST:
        return NO_LAST
    if end == NO_LAST:
        return NO_FIRST
    return -end
