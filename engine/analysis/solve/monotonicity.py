"""Finds whether a chain's loops move a reward variable one way only, and how far a run can move it back."""

from __future__ import annotations

from typing import NamedTuple

from ..mdp.graph import Transitions
from .components import components


class Monotonicity(NamedTuple):
    """The way in which a reward variable moves."""

    #: It is 1 if loops only raise the variable, and −1 if they only lower it.
    direction: int
    #: The most that one run can move the variable the other way.
    drawdown: int
    is_in_a_loop: bool


def monotonicity_of(place: int, chain: Transitions) -> Monotonicity | None:
    """Returns how the reward variable at that place moves, or None if loops move it both ways."""
    parts = [set(members) for members in components(chain)]
    in_loops = {
        step.rewards[place] for part in parts for node in part for step in chain[node] if step.target in part
    }
    in_loops.discard(0)
    if in_loops and min(in_loops) < 0 < max(in_loops):
        return None
    telling = in_loops or {step.rewards[place] for outgoing in chain for step in outgoing}
    direction = 1 if max(telling, default=0) > 0 else -1
    return Monotonicity(direction, _max_drawdown(place, direction, chain, parts), bool(in_loops))


def _max_drawdown(place: int, direction: int, chain: Transitions, parts: list[set[int]]) -> int:
    """Finds the longest path among the strongly connected components, which a run leaves only once each."""
    from_node = [0] * len(chain)
    for part in reversed(parts):
        leaving = [step for node in part for step in chain[node] if step.target not in part]
        drawdowns = [max(-direction * step.rewards[place], 0) + from_node[step.target] for step in leaving]
        longest = max(drawdowns, default=0)
        for node in part:
            from_node[node] = longest
    return from_node[0]
