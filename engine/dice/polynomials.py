"""Kronecker substitution: packs a polynomial into one whole number, so that Python's arithmetic convolves it.

The count for the total `t` is the digit `t` of that number, to a base so large that no count can reach it.
"""

from __future__ import annotations

from typing import TypeAlias

#: Each total with the number of ways in which it comes about, from the least.
Totals: TypeAlias = list[tuple[int, int]]


class Packing:
    """Packs and unpacks totals whose counts stay below a bound."""

    def __init__(self, most_ways: int) -> None:
        self._bytes = most_ways.bit_length() // 8 + 1
        self.bits = 8 * self._bytes

    def pack(self, totals: Totals) -> int:
        """Returns the packed number, in which the least total is the digit 0."""
        least = totals[0][0]
        return sum([ways << (total - least) * self.bits for total, ways in totals])

    def unpack(self, packed: int, least: int) -> Totals:
        width = self._bytes
        data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        from_bytes = int.from_bytes
        return [
            (total, ways)
            for total, start in enumerate(range(0, len(data), width), least)
            if (ways := from_bytes(data[start : start + width], "little"))
        ]
