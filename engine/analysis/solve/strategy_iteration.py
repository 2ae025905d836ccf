"""Finds best play by strategy iteration: every pick is chosen to raise or lower the mean of one value."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Literal

from ..budget import Budget
from ..mdp.graph import Transition, Transitions, sources_of
from .components import components
from .linear_systems import ZERO, Vector, solve
from .markov import chances

Aim = Literal["raise", "lower"]


def can_stall(transitions: Transitions, picks: Collection[int], ends: Collection[int]) -> set[int]:
    """Returns the nodes from which picks can see to it that the run never ends."""
    sources = sources_of(transitions)
    stalling = set(range(len(transitions))).difference(ends)
    # A pick cannot stall once each of its options can lead to an end; chance cannot once any result does.
    options_left = {number: len(transitions[number]) for number in picks}
    pending = list(ends)
    while pending:
        for source in sources[pending.pop()]:
            if source in options_left:
                options_left[source] -= 1
            if source in stalling and not options_left.get(source):
                stalling.remove(source)
                pending.append(source)
    return stalling


class Strategy:
    """The optimal value of each node, and the transition to take at each pick.

    Loops are settled by the method of Hoffman and Karp: the players who lower the value answer in full before
    those who raise it change anything. That ends because no play can stall.
    """

    def __init__(
        self, transitions: Transitions, aims: Mapping[int, Aim], payoffs: Vector, budget: Budget
    ) -> None:
        self._transitions = transitions
        self._aims = aims
        self._budget = budget
        self.values = dict(payoffs)
        self.choices: dict[int, Transition] = {number: transitions[number][0] for number in aims}
        for members in reversed(components(transitions)):
            self._evaluate(members)
            while self._improve(members, "lower") or self._improve(members, "raise"):
                self._evaluate(members)

    def optimal_transitions(self) -> Transitions:
        """Returns all transitions, but at each pick only those that are as good as the chosen one."""
        transitions = list(self._transitions)
        for number in self._aims:
            transitions[number] = [
                transition
                for transition in transitions[number]
                if self.values[transition.target] == self.values[number]
            ]
        return transitions

    def _transitions_from(self, number: int) -> list[Transition]:
        if number in self.choices:
            return [self.choices[number]]
        return list(self._transitions[number])

    def _evaluate(self, members: list[int]) -> None:
        self._budget.report(len(self.values), len(self._transitions))
        rows: dict[int, Vector] = {member: {} for member in members}
        known = dict.fromkeys(members, ZERO)
        for member in members:
            for target, chance in chances(self._transitions_from(member)).items():
                if target in rows:
                    rows[member][target] = chance
                else:
                    known[member] += chance * self.values[target]
        self.values.update(solve(rows, known, self._budget))

    def _improve(self, members: list[int], aim: Aim) -> bool:
        choose = max if aim == "raise" else min
        has_changed = False
        for member in members:
            if self._aims.get(member) != aim:
                continue
            best = choose(self._transitions[member], key=lambda transition: self.values[transition.target])
            if self.values[best.target] != self.values[self.choices[member].target]:
                self.choices[member] = best
                has_changed = True
        return has_changed
