"""Solves an absorbing Markov chain exactly, one strongly connected component after the other."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm

from ..budget import Budget
from ..mdp.graph import Transition, Transitions
from .components import components
from .linear_systems import Vector, solve

_NODES_BETWEEN_REPORTS = 64


def chances(transitions: Sequence[Transition]) -> Vector:
    """Returns the chance of going to each target."""
    weights: dict[int, int] = {}
    for transition in transitions:
        weights[transition.target] = weights.get(transition.target, 0) + transition.weight
    total = sum(weights.values())
    return {target: Fraction(weight, total) for target, weight in weights.items()}


def _weight_of(transitions: Sequence[Transition]) -> int:
    return sum([transition.weight for transition in transitions])


class Visits:
    """The expected number of visits to each node. For an absorbing node, that is the chance to end there.

    It keeps numerators and denominators apart, since a `Fraction` would reduce them after every sum.
    """

    def __init__(self, transitions: Transitions, sources: Vector, budget: Budget) -> None:
        """`sources` says how much enters at which nodes. What enters a loop with no way out is lost."""
        self._transitions = transitions
        self._numerators = [0] * len(transitions)
        self._denominators = [1] * len(transitions)
        for node, amount in sources.items():
            self._put(node, amount)
        for count, members in enumerate(components(transitions)):
            if count % _NODES_BETWEEN_REPORTS == 0:
                budget.report(count, len(transitions))
            if len(members) == 1:
                self._pass_through(members[0])
            else:
                self._pass_through_loop(members, budget)

    def of(self, node: int) -> Fraction:
        return Fraction(self._numerators[node], self._denominators[node])

    def in_ways(self, nodes: Sequence[int]) -> tuple[list[int], int]:
        """Returns the visits to these nodes as numerators, and their common denominator."""
        denominators = {self._denominators[node] for node in nodes}
        common = lcm(*denominators)
        if len(denominators) == 1:
            return [self._numerators[node] for node in nodes], common
        scales = {denominator: common // denominator for denominator in denominators}
        return [self._numerators[node] * scales[self._denominators[node]] for node in nodes], common

    def _put(self, node: int, amount: Fraction) -> None:
        self._numerators[node] = amount.numerator
        self._denominators[node] = amount.denominator

    def _pass_through(self, node: int) -> None:
        outgoing = self._transitions[node]
        leaving = [transition for transition in outgoing if transition.target != node]
        numerator = self._numerators[node]
        if not numerator or not leaving:
            return
        leaving_weight = _weight_of(leaving)
        denominator = self._denominators[node] * leaving_weight
        divisor = gcd(numerator, denominator)
        numerator //= divisor
        denominator //= divisor
        self._hand_on(leaving, numerator, denominator)
        all_weight = leaving_weight if len(leaving) == len(outgoing) else _weight_of(outgoing)
        self._numerators[node] = numerator * all_weight
        self._denominators[node] = denominator

    def _pass_through_loop(self, members: list[int], budget: Budget) -> None:
        rows: dict[int, Vector] = {member: {} for member in members}
        leaving = {
            member: [transition for transition in self._transitions[member] if transition.target not in rows]
            for member in members
        }
        if not any(leaving.values()) or not any(self._numerators[member] for member in members):
            return
        for member in members:
            for target, chance in chances(self._transitions[member]).items():
                if target in rows:
                    rows[target][member] = chance
        for member, visits in solve(rows, {member: self.of(member) for member in members}, budget).items():
            self._put(member, visits)
            all_weight = _weight_of(self._transitions[member])
            self._hand_on(leaving[member], visits.numerator, visits.denominator * all_weight)

    def _hand_on(self, transitions: Sequence[Transition], numerator: int, denominator: int) -> None:
        """Adds that fraction to each target, once for each unit of its transition's weight."""
        numerators = self._numerators
        denominators = self._denominators
        for transition in transitions:
            target = transition.target
            share = numerator * transition.weight
            known = denominators[target]
            if known == denominator or not numerators[target]:
                numerators[target] += share
                denominators[target] = denominator
            else:
                divisor = gcd(known, denominator)
                numerators[target] *= denominator // divisor
                numerators[target] += share * (known // divisor)
                denominators[target] = known // divisor * denominator
