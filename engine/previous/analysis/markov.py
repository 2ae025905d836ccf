"""Exact arithmetic on Markov chains."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from .chain import Budget, Link

Links = Sequence[Sequence[Link]]
ZERO = Fraction(0)


def chances(links: Sequence[Link]) -> dict[int, Fraction]:
    weights: dict[int, int] = defaultdict(int)
    for link in links:
        weights[link.target] += link.weight
    total = sum(weights.values())
    return {target: Fraction(weight, total) for target, weight in weights.items()}


def components(links: Links) -> Iterator[list[int]]:
    """The strongly connected components, each before those that it leads to."""
    entering = [0] * len(links)
    for number, outgoing in enumerate(links):
        for link in outgoing:
            entering[link.target] += link.target != number
    # Most chains have no loop but a position's own; peeling those off is much quicker than the general way.
    free = [number for number, count in enumerate(entering) if not count]
    while free:
        yield [number := free.pop()]
        for link in links[number]:
            entering[link.target] -= link.target != number
            if link.target != number and not entering[link.target]:
                free.append(link.target)
    if rest := [number for number, count in enumerate(entering) if count]:
        import networkx as nx

        graph: Any = nx.DiGraph()
        graph.add_nodes_from(rest)
        graph.add_edges_from((number, link.target) for number in rest for link in links[number])
        condensed = nx.condensation(graph)
        yield from (sorted(condensed.nodes[part]["members"]) for part in nx.topological_sort(condensed))


def solve(
    rows: dict[int, dict[int, Fraction]], constants: dict[int, Fraction], budget: Budget
) -> dict[int, Fraction]:
    """Solves `x[i] = constants[i] + Σ rows[i][j] · x[j]`, using up both arguments.

    Unknowns are eliminated with the least connected first, which keeps sparse chains sparse.
    """
    users: dict[int, set[int]] = {i: set() for i in rows}
    for i, row in rows.items():
        for j in row:
            users[j].add(i)
    queue, order, work = sorted((len(rows[i]) * len(users[i]), i) for i in rows), [], 0
    while queue:
        cost, i = heapq.heappop(queue)
        if (now := len(rows[i]) * len(users[i])) > cost:
            heapq.heappush(queue, (now, i))
            continue
        budget.check_time()
        if (work := work + now) > 40 * budget.positions:
            raise budget.refusal()
        row = rows[i]
        if i in row:
            factor = 1 / (1 - row.pop(i))
            rows[i] = row = {j: p * factor for j, p in row.items()}
            constants[i] *= factor
        for j in row:
            users[j].discard(i)
        for user in users[i] - {i}:
            share = rows[user].pop(i)
            constants[user] += share * constants[i]
            for j, p in row.items():
                rows[user][j] = rows[user].get(j, ZERO) + share * p
                users[j].add(user)
        order.append(i)
    for i in reversed(order):
        constants[i] += sum(p * constants[j] for j, p in rows[i].items())
    return constants


def absorption(links: Links, budget: Budget) -> dict[int, Fraction]:
    """The chance of stopping at each node without links, from node 0. Every node must lead to one."""
    mass: dict[int, Fraction] = {0: Fraction(1)}
    for members in components(links):
        if not links[members[0]] or not any(member in mass for member in members):
            continue
        budget.check_time()
        moves = {member: chances(links[member]) for member in members}
        visits = {member: mass.pop(member, ZERO) for member in members}
        if members[1:] or members[0] in moves[members[0]]:
            rows: dict[int, dict[int, Fraction]] = {member: {} for member in members}
            for member in members:
                for target in moves[member].keys() & rows.keys():
                    rows[target][member] = moves[member][target]
            visits = solve(rows, visits, budget)
        for member in members:
            for target, chance in moves[member].items():
                if target not in moves:
                    flow = visits[member] * chance
                    mass[target] = mass[target] + flow if target in mass else flow
    return {number: chance for number, chance in mass.items() if chance}
