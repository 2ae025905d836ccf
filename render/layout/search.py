"""Looks for choices that give fewer crossings. It is seeded, and its work is counted and not timed."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import NamedTuple

from .choices import Choices, Chooser, Decision
from .dot_proposal import proposal_of_dot
from .grid import Grid
from .plan import Plan
from .sweep import sweep

#: The boxes that all sweeps of one search may place together.
_WORK = 32_000
_MOST_SWEEPS = 800
_FEWEST_SWEEPS = 30
#: After so many sweeps without a gain, the search goes on from a worse place.
_PATIENCE = 40


class _Attempt(NamedTuple):
    plan: Plan
    choices: Choices
    grid: Grid
    asked: dict[Decision, int]

    @property
    def crossings(self) -> int:
        return self.grid.crossings


def best_grid(plans: Iterator[Plan], effort: float = 1) -> Grid:
    """`plans` differ in which arrows lead back. `effort` is the share of a full search to spend."""
    first = _attempt(next(plans), {})
    if not first.crossings or not first.asked or not effort:
        return first.grid
    sweeps = int(effort * min(_MOST_SWEEPS, _WORK / len(first.plan.depth)))
    if sweeps < _FEWEST_SWEEPS:
        return first.grid
    others = [plan for plan in plans if plan.back_arrows != first.plan.back_arrows]
    starts = [first, *(_attempt(plan, {}) for plan in others)]
    starts += [_attempt(start.plan, choices) for start in starts if (choices := proposal_of_dot(start.plan))]
    # Each start gets a short try, and the most promising one the rest.
    tried = []
    for start in starts:
        tried.append(_climb(start, sweeps // (2 * len(starts))))
        if not tried[-1].crossings:
            break
    best = min(tried, key=lambda attempt: attempt.crossings)
    return _plainest(_climb(best, sweeps // 2), sweeps).grid


def _attempt(plan: Plan, choices: Choices) -> _Attempt:
    chooser = Chooser(choices)
    grid = sweep(plan, chooser)
    return _Attempt(plan, choices, grid, chooser.asked)


def _climb(start: _Attempt, sweeps: int) -> _Attempt:
    """Changes a choice or two at a time, and keeps what is no worse."""
    rng = random.Random(sweeps)
    best = current = start
    since_a_gain = 0
    for _ in range(sweeps):
        if not best.crossings or not current.asked:
            break
        choices = dict(current.choices)
        for decision in rng.choices(list(current.asked), k=rng.choice([1, 1, 2])):
            options = current.asked[decision]
            choices[decision] = (choices.get(decision, 0) + rng.randrange(1, options)) % options
        attempt = _attempt(start.plan, choices)
        since_a_gain = 0 if attempt.crossings < current.crossings else since_a_gain + 1
        if attempt.crossings <= current.crossings:
            current = attempt
        elif since_a_gain > _PATIENCE and attempt.crossings <= best.crossings + 1:
            current = attempt
            since_a_gain = 0
        if current.crossings < best.crossings:
            best = current
    return best


def _plainest(best: _Attempt, sweeps: int) -> _Attempt:
    """Takes back each choice that saves no crossing."""
    for decision in [decision for decision, option in best.choices.items() if option][:sweeps]:
        attempt = _attempt(best.plan, {**best.choices, decision: 0})
        if attempt.crossings <= best.crossings:
            best = attempt
    return best
