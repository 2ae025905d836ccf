"""Dixon's p-adic solver for large sparse systems of linear equations with whole factors.

Elimination with fractions spends its time on numbers of thousands of digits. Here the matrix is factorised
just once, modulo a prime. Each pass through those factors then gives one more digit of the solution, to the
base of that prime, until there are enough to reconstruct the fractions. They are checked against every
equation.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from math import isqrt
from operator import mul
from typing import NamedTuple

from ..budget import Budget

#: A row of the matrix: the factor of each unknown, by its number.
WholeRow = dict[int, int]

#: The later primes serve when a pivot happens to be a multiple of the first.
_PRIMES = (2**255 - 19, 2**521 - 1, 2**607 - 1)
#: How much longer the solution gets between two tries at telling its fractions.
_GROWTH = 1.2


class _Terms(NamedTuple):
    """A row, laid out for quick products."""

    unknowns: Sequence[int]
    factors: Sequence[int]

    @classmethod
    def of(cls, row: WholeRow) -> _Terms:
        return cls(list(row), list(row.values()))

    def times(self, values: Sequence[int]) -> int:
        product: int = sum(map(mul, self.factors, map(values.__getitem__, self.unknowns)))
        return product


def solve_by_dixon(matrix: list[WholeRow], right_side: list[int], budget: Budget) -> tuple[list[int], int]:
    """Returns the numerators of the solution, and their denominator. No pivot on the diagonal may be 0."""
    order, entry_count = _plan(matrix, budget)
    # The determinant of a loop's matrix is at most the product of its diagonal.
    bits = 2 * sum((row[place] - 1).bit_length() for place, row in enumerate(matrix))
    most_digits = bits // _PRIMES[0].bit_length() + 2
    if most_digits * entry_count > budget.digit_products:
        raise budget.refusal()
    for prime in _PRIMES:
        if factors := _Factors.of(matrix, order, prime, budget):
            return _lift(matrix, right_side, factors, most_digits, budget)
    raise budget.refusal()


def _plan(matrix: list[WholeRow], budget: Budget) -> tuple[list[int], int]:
    """Returns the order of elimination and the size of the factors, and refuses too much work beforehand.

    The least connected unknown goes first (Markowitz's rule), which keeps sparse systems sparse.
    """
    mentioned = [set(row) - {place} for place, row in enumerate(matrix)]
    users: list[set[int]] = [set() for _ in matrix]
    for place, others in enumerate(mentioned):
        for other in others:
            users[other].add(place)
    queue = sorted((len(mentioned[place]) * len(users[place]), place) for place in range(len(matrix)))
    order: list[int] = []
    work = 0
    entry_count = len(matrix)
    while queue:
        queued_cost, place = heapq.heappop(queue)
        cost = len(mentioned[place]) * len(users[place])
        if cost > queued_cost:
            heapq.heappush(queue, (cost, place))
            continue
        work += cost
        if work > budget.eliminations:
            raise budget.refusal()
        budget.report(len(order), len(matrix))
        entry_count += len(mentioned[place]) + len(users[place])
        for other in mentioned[place]:
            users[other] |= users[place]
            users[other] -= {place, other}
        for user in users[place]:
            mentioned[user] |= mentioned[place]
            mentioned[user] -= {place, user}
        order.append(place)
    return order, entry_count


class _Factors(NamedTuple):
    """The LU factorisation of the matrix, modulo a prime."""

    prime: int
    #: In the order of elimination: each unknown, its two rows, and the inverse of its pivot.
    steps: list[tuple[int, _Terms, _Terms, int]]

    @classmethod
    def of(cls, matrix: list[WholeRow], order: list[int], prime: int, budget: Budget) -> _Factors | None:
        """Factorises the matrix. Returns None if a pivot has no inverse."""
        rows = [dict(row) for row in matrix]
        lower: list[WholeRow] = [{} for _ in matrix]
        users: list[set[int]] = [set() for _ in matrix]
        for place, row in enumerate(rows):
            for other in row:
                users[other].add(place)
        steps: list[tuple[int, _Terms, _Terms, int]] = []
        for place in order:
            budget.report(len(steps), len(order))
            row = {other: factor % prime for other, factor in rows[place].items()}
            pivot = row.pop(place)
            if not pivot:
                return None
            inverse = pow(pivot, -1, prime)
            users[place].discard(place)
            for other in row:
                users[other].discard(place)
                users[other] |= users[place]
            for user in users[place]:
                user_row = rows[user]
                share = lower[user][place] = user_row.pop(place) * inverse % prime
                for other, factor in row.items():
                    user_row[other] = user_row.get(other, 0) - share * factor
            steps.append((place, _Terms.of(lower[place]), _Terms.of(row), inverse))
        return cls(prime, steps)

    def solve(self, right_side: list[int]) -> list[int]:
        values = list(right_side)
        for place, lower, _, _ in self.steps:
            values[place] = (values[place] - lower.times(values)) % self.prime
        for place, _, upper, inverse in reversed(self.steps):
            values[place] = (values[place] - upper.times(values)) * inverse % self.prime
        return values


def _lift(
    matrix: list[WholeRow], right_side: list[int], factors: _Factors, most_digits: int, budget: Budget
) -> tuple[list[int], int]:
    rows = list(map(_Terms.of, matrix))
    solution = [0] * len(rows)
    modulus = 1
    next_try = 1.0
    for count, digits in enumerate(_digits(rows, right_side, factors), 1):
        budget.report(count, max(count, most_digits))
        solution = [known + digit * modulus for known, digit in zip(solution, digits, strict=True)]
        modulus *= factors.prime
        if count < next_try:
            continue
        next_try = count * _GROWTH
        if fractions := _as_fractions(solution, modulus, budget):
            numerators, denominator = fractions
            sides = zip(rows, right_side, strict=True)
            if all(row.times(numerators) == wanted * denominator for row, wanted in sides):
                return numerators, denominator
    raise AssertionError("there is always another digit")


def _digits(rows: list[_Terms], right_side: list[int], factors: _Factors) -> Iterator[list[int]]:
    rest = right_side
    while True:
        digits = factors.solve(rest)
        yield digits
        rest = [(left - row.times(digits)) // factors.prime for left, row in zip(rest, rows, strict=True)]


def _as_fractions(residues: list[int], modulus: int, budget: Budget) -> tuple[list[int], int] | None:
    """Returns short fractions with one denominator that equal the residues, or None if there are none."""
    bound = isqrt(modulus // 2)
    denominator = 1
    numerators: list[int] = []
    for residue in residues:
        budget.report(len(numerators), len(residues))
        numerator = (residue * denominator + bound) % modulus - bound
        if numerator > bound:
            numerator, factor = _short_fraction(numerator, modulus, bound)
            denominator *= factor
            if denominator > bound:
                return None
            numerators = [earlier * factor for earlier in numerators]
        numerators.append(numerator)
    return numerators, denominator


def _short_fraction(residue: int, modulus: int, bound: int) -> tuple[int, int]:
    """Reconstructs a fraction from its residue by Euclid's algorithm, stopped half-way."""
    earlier = (modulus, 0)
    numerator = residue
    denominator = 1
    while numerator > bound:
        quotient, remainder = divmod(earlier[0], numerator)
        following = earlier[1] - quotient * denominator
        earlier = (numerator, denominator)
        numerator = remainder
        denominator = following
    if denominator < 0:
        return -numerator, -denominator
    return numerator, denominator
