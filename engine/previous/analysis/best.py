"""Best play: every pick chosen to raise or lower the mean of one value."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from .chain import Budget, Link, sources_of
from .markov import ZERO, Links, chances, components, solve


def can_stall(links: Links, picks: Mapping[int, int], ends: Mapping[int, object]) -> set[int]:
    """The nodes from which picks can see to it that the run never ends."""
    sources, stalling = sources_of(links), set(range(len(links))) - set(ends)
    ways_left, pending = {number: len(links[number]) for number in picks}, list(ends)
    while pending:
        for source in sources[pending.pop()]:
            if source in picks:
                ways_left[source] -= 1
            if source in stalling and not ways_left.get(source):
                stalling.remove(source)
                pending.append(source)
    return stalling


def best_play(
    links: Links, picks: Mapping[int, int], rewards: Mapping[int, Fraction], budget: Budget
) -> tuple[dict[int, Fraction], dict[int, Link]]:
    """Each node's value, and the option to take at each pick. `picks` holds 1 to maximise, -1 to minimise.

    Loops are settled by strategy iteration (Hoffman and Karp): the minimiser answers in full before the
    maximiser changes anything. That ends because no play can stall.
    """
    values, policy = dict(rewards), {number: links[number][0] for number in picks}

    def evaluate(members: list[int]) -> None:
        moves = {n: chances([policy[n]] if n in picks else links[n]) for n in members}
        rows = {n: {target: p for target, p in moves[n].items() if target in moves} for n in members}
        known = {
            n: sum((p * values[t] for t, p in moves[n].items() if t not in moves), ZERO) for n in members
        }
        values.update(solve(rows, known, budget))

    def improve(members: list[int], sign: int) -> bool:
        changed = False
        for number in [n for n in members if picks.get(n) == sign]:
            best = max(links[number], key=lambda link: sign * values[link.target])
            if values[best.target] != values[policy[number].target]:
                policy[number], changed = best, True
        return changed

    for members in reversed(list(components(links))):
        if members[0] not in rewards:
            evaluate(members)
            while improve(members, -1) or improve(members, 1):
                evaluate(members)
    return values, policy
