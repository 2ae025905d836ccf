"""Solves the linear equations of a loop exactly: small systems by Gauss's method, large ones by Dixon's."""

from __future__ import annotations

from fractions import Fraction
from math import lcm

from ..budget import Budget
from .dixon import WholeRow, solve_by_dixon

ZERO = Fraction(0)
#: A number for each of some nodes.
Vector = dict[int, Fraction]

#: Up to so many unknowns, fractions stay short enough to be the quicker way.
_MOST_FOR_FRACTIONS = 8


def solve(rows: dict[int, Vector], constants: Vector, budget: Budget) -> Vector:
    """Solves `x[i] = constants[i] + Σ rows[i][j] · x[j]`, and may use up both arguments."""
    if len(rows) <= _MOST_FOR_FRACTIONS:
        return solve_by_fractions(rows, constants)
    places = {unknown: place for place, unknown in enumerate(rows)}
    matrix = []
    right_side = []
    for unknown, row in rows.items():
        scale = lcm(*(factor.denominator for factor in row.values()))
        whole: WholeRow = {places[unknown]: scale}
        for other, factor in row.items():
            scaled = factor.numerator * (scale // factor.denominator)
            whole[places[other]] = whole.get(places[other], 0) - scaled
        matrix.append(whole)
        right_side.append(constants[unknown] * scale)
    common = lcm(*(number.denominator for number in right_side))
    numerators, denominator = solve_by_dixon(matrix, [int(number * common) for number in right_side], budget)
    return {unknown: Fraction(numerators[place], denominator * common) for unknown, place in places.items()}


def solve_by_fractions(rows: dict[int, Vector], constants: Vector) -> Vector:
    """Solves the system by Gaussian elimination."""
    order = list(rows)
    for place, unknown in enumerate(order):
        row = rows[unknown]
        if unknown in row:
            scale = 1 / (1 - row.pop(unknown))
            row = rows[unknown] = {other: factor * scale for other, factor in row.items()}
            constants[unknown] *= scale
        for user in order[place + 1 :]:
            if share := rows[user].pop(unknown, None):
                constants[user] += share * constants[unknown]
                for other, factor in row.items():
                    rows[user][other] = rows[user].get(other, ZERO) + share * factor
    for unknown in reversed(order):
        for other, factor in rows[unknown].items():
            constants[unknown] += factor * constants[other]
    return constants
