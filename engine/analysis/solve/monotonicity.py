"""Which way a counter goes in the loops of a chain, and how far the steps outside them can set it back."""

from __future__ import annotations

from typing import NamedTuple

from ..mdp.graph import Transitions
from .components import components


class Monotonicity(NamedTuple):
    #: 1 if loops only raise it, and −1 if they only lower it.
    direction: int
    #: The most that one run can move it the other way.
    drawdown: int
    is_in_a_loop: bool


def monotonicity_of(place: int, chain: Transitions) -> Monotonicity | None:
    """Of the counter at that place among the additions. None if loops move it both ways."""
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
    """A run leaves each strongly connected part at most once."""
    from_node = [0] * len(chain)
    for part in reversed(parts):
        leaving = [step for node in part for step in chain[node] if step.target not in part]
        drawdowns = [max(-direction * step.rewards[place], 0) + from_node[step.target] for step in leaving]
        longest = max(drawdowns, default=0)
        for node in part:
            from_node[node] = longest
    return from_node[0]
