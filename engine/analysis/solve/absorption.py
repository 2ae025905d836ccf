"""The chance of each end of a run, with the values that its counters can have come to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from operator import add
from typing import NamedTuple

from ...model.formulas import Formula
from ...running.machine import Position
from ..budget import Budget
from ..mdp.graph import Transition, Transitions, trapped
from ..mdp.rewards import Additions, Counter, is_linear, with_additions
from .linear_systems import ZERO, Vector
from .markov import Visits
from .monotonicity import Course, course_of

_FROM_THE_START: Vector = {0: Fraction(1)}
#: A counter with no bound is followed until less than this is left, or the work gets too much.
NEGLIGIBLE = Fraction(1, 1_000_000)
_TRANSITIONS_OF_A_POSITION = 4


class Ends(NamedTuple):
    #: Each end that can come about, and in how many of all ways.
    ways: Sequence[tuple[Position, int]]
    all_ways: int
    #: The chance of the ends that are left out, since a counter has gone too far.
    rest: Fraction = ZERO
    #: 1 if those have higher counters than all that are listed, −1 if lower ones, and else 0.
    direction: int = 0

    @property
    def chance(self) -> Fraction:
        return Fraction(sum([ways for _, ways in self.ways]), self.all_ways)


class Endings:
    def __init__(
        self, transitions: Transitions, ends: dict[int, Position], counters: Sequence[Counter], budget: Budget
    ) -> None:
        self._transitions = transitions
        self._ends = ends
        self._counters = counters
        self._budget = budget
        self._visits = Visits(transitions, _FROM_THE_START, budget)
        ways, all_ways = self._visits.in_ways(list(ends))
        #: With every counter at its starting value.
        self.plain = Ends([pair for pair in zip(ends.values(), ways, strict=True) if pair[1]], all_ways)
        self.never_ends = Fraction(all_ways - sum(ways), all_ways)
        self._counted: dict[tuple[int, ...], Ends] = {(): self.plain}

    def for_measure(self, formula: Formula) -> Ends:
        places = self._places_of_counters(formula)
        if places not in self._counted:
            self._counted[places] = self._with_counters(places)
        return self._counted[places]

    def linear_mean(self, formula: Formula, value_at: Callable[[Position], int]) -> Fraction | None:
        """Exact, however far the counters go. None unless the formula is linear in them."""
        places = self._places_of_counters(formula)
        if not is_linear(formula.expression, [self._counters[place].variable for place in places]):
            return None
        values = {node: value_at(end) for node, end in self._ends.items() if self._visits.of(node)}
        mean = sum((value * self._visits.of(node) for node, value in values.items()), ZERO)
        for place in places:
            added = self._mean_additions(place)
            for node, value in values.items():
                one_higher = with_additions(self._ends[node], [self._counters[place]], (1,))
                mean += (value_at(one_higher) - value) * added.of(node)
        return mean

    def slope(self, formula: Formula, value_at: Callable[[Position], int]) -> int:
        """What the formula gains as a counter rises by one. 0 unless it is linear in that alone."""
        counters = [self._counters[place] for place in self._places_of_counters(formula)]
        if len(formula.effects.reads) != 1 or not is_linear(formula.expression, formula.effects.reads):
            return 0
        end = self.plain.ways[0][0]
        return value_at(with_additions(end, counters, (1,))) - value_at(end)

    def _places_of_counters(self, formula: Formula) -> tuple[int, ...]:
        reads = formula.effects.reads
        return tuple(place for place, counter in enumerate(self._counters) if counter.variable in reads)

    def _mean_additions(self, place: int) -> Visits:
        """What is added on a transition flows on to the ends just as the runs themselves do."""
        sources: Vector = {}
        for node, outgoing in enumerate(self._without_traps):
            all_weight = sum(transition.weight for transition in outgoing)
            for step in outgoing:
                if step.additions[place]:
                    added = self._visits.of(node) * step.weight * step.additions[place] / all_weight
                    sources[step.target] = sources.get(step.target, ZERO) + added
        return Visits(self._without_traps, sources, self._budget)

    @cached_property
    def _without_traps(self) -> Transitions:
        stuck = trapped(self._transitions)
        return [() if node in stuck else outgoing for node, outgoing in enumerate(self._transitions)]

    def _with_counters(self, places: tuple[int, ...]) -> Ends:
        chain = [[_adding_only_to(places, step) for step in outgoing] for outgoing in self._without_traps]
        counters = [self._counters[place] for place in places]
        courses = [course for place in range(len(places)) if (course := course_of(place, chain))]
        if len(courses) < len(places):
            # A counter that goes both ways can come back from beyond any cut.
            return self._nothing_listed
        is_bounded = not any(course.is_in_a_loop for course in courses)
        if is_bounded and (ends := self._up_to(None, chain, counters)):
            return ends
        return self._as_far_as_it_pays(chain, counters, courses)

    @property
    def _nothing_listed(self) -> Ends:
        return Ends([], 1, rest=1 - self.never_ends)

    def _as_far_as_it_pays(
        self, chain: Transitions, counters: Sequence[Counter], courses: Sequence[Course]
    ) -> Ends:
        found = self._nothing_listed
        direction = courses[0].direction if len(courses) == 1 else 0
        setback = sum(course.setback for course in courses)
        additions = [abs(added) for outgoing in chain for step in outgoing for added in step.additions]
        cut = max(*additions, setback, 1)
        while found.rest > NEGLIGIBLE and (ends := self._up_to(cut, chain, counters, setback)):
            found = ends._replace(direction=direction)
            cut *= 2
        return found

    def _up_to(
        self, cut: int | None, chain: Transitions, counters: Sequence[Counter], setback: int = 0
    ) -> Ends | None:
        """Follows each node with each sum so far that can end within the cut. None if they are too many."""
        pairs: list[tuple[int, Additions]] = [(0, (0,) * len(counters))]
        numbers = {pairs[0]: 0}
        transitions: list[list[Transition]] = []
        transition_count = 0
        most = (
            self._budget.transitions if cut is None else _TRANSITIONS_OF_A_POSITION * self._budget.positions
        )
        for node, sums in pairs:
            is_beyond = cut is not None and sum(map(abs, sums)) > cut + setback
            transitions.append([])
            for step in () if is_beyond else chain[node]:
                pair = (step.target, tuple(map(add, sums, step.additions)))
                number = numbers.setdefault(pair, len(pairs))
                if number == len(pairs):
                    pairs.append(pair)
                transitions[-1].append(Transition(step.weight, number))
            transition_count += len(transitions[-1])
            self._budget.report(len(transitions), len(pairs))
            if transition_count > most:
                return None
        last = [
            number
            for number, (node, sums) in enumerate(pairs)
            if node in self._ends and (cut is None or sum(map(abs, sums)) <= cut)
        ]
        ways, all_ways = Visits(transitions, _FROM_THE_START, self._budget).in_ways(last)
        positions = [
            with_additions(self._ends[pairs[number][0]], counters, pairs[number][1]) for number in last
        ]
        ends = Ends(list(zip(positions, ways, strict=True)), all_ways)
        return ends._replace(rest=1 - self.never_ends - ends.chance)


def _adding_only_to(places: tuple[int, ...], step: Transition) -> Transition:
    additions = tuple([step.additions[place] for place in places])
    return Transition(step.weight, step.target, step.options, additions)
