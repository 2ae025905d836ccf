"""Exact arithmetic on Markov chains."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction

import networkx as nx

from .budget import Budget
from .positions import Transition, Transitions

ZERO = Fraction(0)
#: A number for each of some nodes.
Vector = dict[int, Fraction]


def chances(transitions: Sequence[Transition]) -> Vector:
    """Of going to each target."""
    weights: dict[int, int] = {}
    for transition in transitions:
        weights[transition.target] = weights.get(transition.target, 0) + transition.weight
    total = sum(weights.values())
    return {target: Fraction(weight, total) for target, weight in weights.items()}


def components(transitions: Transitions) -> Iterator[list[int]]:
    """The strongly connected components, each before those that it leads to."""
    targets = [_other_targets(number, outgoing) for number, outgoing in enumerate(transitions)]
    entering = [0] * len(targets)
    for outgoing in targets:
        for target in outgoing:
            entering[target] += 1
    # Most chains have no loop but a position's own. Peeling off their nodes is much the quickest way.
    free = [number for number, count in enumerate(entering) if not count]
    while free:
        number = free.pop()
        yield [number]
        for target in targets[number]:
            entering[target] -= 1
            if not entering[target]:
                free.append(target)
    yield from _components_with_loops(
        {number: targets[number] for number, count in enumerate(entering) if count}
    )


def _other_targets(number: int, outgoing: Sequence[Transition]) -> list[int]:
    return [transition.target for transition in outgoing if transition.target != number]


def _components_with_loops(targets: dict[int, list[int]]) -> Iterator[list[int]]:
    if not targets:
        return
    graph: nx.DiGraph[int] = nx.DiGraph(targets)
    condensed = nx.condensation(graph)
    for component in nx.topological_sort(condensed):
        yield sorted(condensed.nodes[component]["members"])


def solve(rows: dict[int, Vector], constants: Vector, budget: Budget) -> Vector:
    """Solves `x[i] = constants[i] + Σ rows[i][j] · x[j]`, using up both arguments."""
    return _Elimination(rows, constants).solve(budget)


class _Elimination:
    """Gauss's method. The least connected unknown goes first, which keeps sparse chains sparse."""

    def __init__(self, rows: dict[int, Vector], constants: Vector) -> None:
        self._rows = rows
        self._constants = constants
        #: For each unknown, those whose rows still mention it.
        self._users: dict[int, set[int]] = {unknown: set() for unknown in rows}
        for unknown, row in rows.items():
            for other in row:
                self._users[other].add(unknown)

    def solve(self, budget: Budget) -> Vector:
        queue = sorted((self._cost(unknown), unknown) for unknown in self._rows)
        order = []
        work = 0
        while queue:
            queued_cost, unknown = heapq.heappop(queue)
            cost = self._cost(unknown)
            if cost > queued_cost:
                heapq.heappush(queue, (cost, unknown))
                continue
            budget.check_time()
            work += cost
            if work > budget.eliminations:
                raise budget.refusal()
            self._isolate(unknown)
            self._substitute(unknown)
            order.append(unknown)
        values = self._constants
        for unknown in reversed(order):
            for other, factor in self._rows[unknown].items():
                values[unknown] += factor * values[other]
        return values

    def _cost(self, unknown: int) -> int:
        return len(self._rows[unknown]) * len(self._users[unknown])

    def _isolate(self, unknown: int) -> None:
        """Takes the unknown out of its own row."""
        row = self._rows[unknown]
        self._users[unknown].discard(unknown)
        if unknown in row:
            scale = 1 / (1 - row.pop(unknown))
            self._rows[unknown] = {other: factor * scale for other, factor in row.items()}
            self._constants[unknown] *= scale

    def _substitute(self, unknown: int) -> None:
        """Puts the unknown's row in its place in all rows that are left."""
        row = self._rows[unknown]
        for other in row:
            self._users[other].discard(unknown)
        for user in self._users[unknown]:
            user_row = self._rows[user]
            share = user_row.pop(unknown)
            self._constants[user] += share * self._constants[unknown]
            for other, factor in row.items():
                user_row[other] = user_row.get(other, ZERO) + share * factor
                self._users[other].add(user)


def absorption(transitions: Transitions, budget: Budget) -> Vector:
    """The chance of stopping at each node without transitions, from node 0. Every node must lead to one."""
    arriving: Vector = {0: Fraction(1)}
    for members in components(transitions):
        if not transitions[members[0]] or arriving.keys().isdisjoint(members):
            continue
        budget.check_time()
        moves = {member: chances(transitions[member]) for member in members}
        visits = _expected_visits(moves, {member: arriving.pop(member, ZERO) for member in members}, budget)
        _pass_on(visits, moves, arriving)
    return {number: chance for number, chance in arriving.items() if chance}


def _expected_visits(moves: dict[int, Vector], arriving: Vector, budget: Budget) -> Vector:
    """Of each node of one component."""
    first, *others = moves
    if not others and first not in moves[first]:
        return arriving
    rows: dict[int, Vector] = {member: {} for member in moves}
    for member, targets in moves.items():
        for target in targets.keys() & moves.keys():
            rows[target][member] = targets[target]
    return solve(rows, arriving, budget)


def _pass_on(visits: Vector, moves: dict[int, Vector], arriving: Vector) -> None:
    for member, targets in moves.items():
        for target, chance in targets.items():
            if target in moves:
                continue
            flow = visits[member] * chance
            if target in arriving:
                flow += arriving[target]
            arriving[target] = flow
