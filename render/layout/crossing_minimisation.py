"""This step minimises crossings by stochastic hill climbing over the choices of the sweep.

The search is seeded, and its work is counted and not timed, so every machine finds the same layout.
"""

from __future__ import annotations

import random
from typing import NamedTuple

from ..diagram import Arrow, Box, Diagram
from ..memos import Memo
from .choices import ChoiceKind, ChoicePoint, Choices, Chooser
from .grid import Grid
from .plan import Packing, Plan
from .sweep import sweep

#: This is the budget for all sweeps of one search. A wire that passes a layer costs 1.
_WORK = 250_000
_WORK_OF_A_BOX = 5
_MOST_SWEEPS = 800
_FEWEST_SWEEPS = 30
#: After so many sweeps without a gain, the search goes on from a worse place.
_PATIENCE = 40


#: A search finds whether to go by the file's order, and the choices, with boxes and arrows as numbers.
_Found = tuple[bool, list[tuple[ChoiceKind, int, int]]]
#: Searches are cached, as the web page draws its chart again after each tap.
_searches: Memo[_Found] = Memo("searches")


class _Candidate(NamedTuple):
    """A candidate is a set of choices, with the grid that the sweep makes of them."""

    plan: Plan
    choices: Choices
    grid: Grid
    asked: dict[ChoicePoint, int]

    @property
    def crossings(self) -> int:
        return self.grid.crossings


def best_grid(diagram: Diagram, packing: Packing, effort: float = 1) -> Grid:
    """Returns the grid with the fewest crossings found. `effort` is the share of a full search to spend."""
    first = _evaluate(Plan(diagram, packing), {})
    places = sum(len(layer.columns) for layer in first.grid.layers)
    sweeps = int(effort * min(_MOST_SWEEPS, _WORK / (places + _WORK_OF_A_BOX * len(diagram.boxes))))
    if not first.crossings or not first.asked or sweeps < _FEWEST_SWEEPS:
        return first.grid
    by_file_order, numbered_choices = _searches.get(
        (diagram.structure, packing, sweeps), lambda: _search(diagram, packing, sweeps)
    )
    subjects: list[Box | Arrow] = [*diagram.boxes, *diagram.arrows]
    choices = {ChoicePoint(kind, subjects[number]): option for kind, number, option in numbered_choices}
    return _evaluate(Plan(diagram, packing, by_file_order=by_file_order), choices).grid


def _search(diagram: Diagram, packing: Packing, sweeps: int) -> _Found:
    plain, by_file = (Plan(diagram, packing, by_file_order=flag) for flag in (False, True))
    plans = [plain] if plain.back_edges == by_file.back_edges else [plain, by_file]
    # Each plan gets a short try, and the more promising one gets the remaining sweeps.
    tried = []
    for plan in plans:
        tried.append(_hill_climb(_evaluate(plan, {}), sweeps // (2 * len(plans))))
        if not tried[-1].crossings:
            break
    best = min(tried, key=lambda candidate: candidate.crossings)
    best = _simplified(_hill_climb(best, sweeps // 2), sweeps)
    numbers = {subject: number for number, subject in enumerate([*diagram.boxes, *diagram.arrows])}
    numbered = [(kind, numbers[subject], option) for (kind, subject), option in best.choices.items()]
    return best.plan is by_file, numbered


def _evaluate(plan: Plan, choices: Choices) -> _Candidate:
    chooser = Chooser(choices)
    grid = sweep(plan, chooser)
    return _Candidate(plan, choices, grid, chooser.asked)


def _hill_climb(start: _Candidate, sweeps: int) -> _Candidate:
    """Changes a choice or two at a time, and keeps what is no worse."""
    rng = random.Random(sweeps)
    best = current = start
    since_a_gain = 0
    for _ in range(sweeps):
        if not best.crossings or not current.asked:
            break
        choices = dict(current.choices)
        for point in rng.choices(list(current.asked), k=rng.choice([1, 1, 2])):
            options = current.asked[point]
            choices[point] = (choices.get(point, 0) + rng.randrange(1, options)) % options
        candidate = _evaluate(start.plan, choices)
        since_a_gain = 0 if candidate.crossings < current.crossings else since_a_gain + 1
        if candidate.crossings <= current.crossings:
            current = candidate
        elif since_a_gain > _PATIENCE and candidate.crossings <= best.crossings + 1:
            current = candidate
            since_a_gain = 0
        if current.crossings < best.crossings:
            best = current
    return best


def _simplified(best: _Candidate, sweeps: int) -> _Candidate:
    """Takes back each choice that saves no crossing."""
    for point in [point for point, option in best.choices.items() if option][:sweeps]:
        candidate = _evaluate(best.plan, {**best.choices, point: 0})
        if candidate.crossings <= best.crossings:
            best = candidate
    return best
