"""The absorption distribution: the chance of each end of a run, with the values of its reward variables."""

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
from ..mdp.rewards import RewardVariable, TransitionRewards, is_linear, with_rewards
from .linear_systems import ZERO, Vector
from .markov import Visits
from .monotonicity import Monotonicity, monotonicity_of

_FROM_THE_START: Vector = {0: Fraction(1)}
#: A reward variable with no bound is followed until less than this is left, or the work gets too much.
NEGLIGIBLE = Fraction(1, 1_000_000)
_TRANSITIONS_OF_A_POSITION = 4


class EndDistribution(NamedTuple):
    """The chances of the ends of a run, as numerators over one denominator."""

    #: Each end that can come about, and in how many of all ways.
    ways: Sequence[tuple[Position, int]]
    all_ways: int
    #: The chance of the ends that are left out, since a reward variable has gone too far.
    rest: Fraction = ZERO
    #: It is 1 if the ends left out have higher values than all listed ones, −1 if lower ones, and else 0.
    direction: int = 0

    @property
    def chance(self) -> Fraction:
        return Fraction(sum([ways for _, ways in self.ways]), self.all_ways)


class Absorption:
    """A solved Markov chain, which gives the distribution of ends that each measure needs."""

    def __init__(
        self,
        transitions: Transitions,
        ends: dict[int, Position],
        reward_variables: Sequence[RewardVariable],
        budget: Budget,
    ) -> None:
        self._transitions = transitions
        self._ends = ends
        self._reward_variables = reward_variables
        self._budget = budget
        self._visits = Visits(transitions, _FROM_THE_START, budget)
        ways, all_ways = self._visits.in_ways(list(ends))
        #: The distribution with every reward variable at its starting value.
        self.plain = EndDistribution(
            [pair for pair in zip(ends.values(), ways, strict=True) if pair[1]], all_ways
        )
        self.never_ends = Fraction(all_ways - sum(ways), all_ways)
        self._by_variables: dict[tuple[int, ...], EndDistribution] = {(): self.plain}

    def for_measure(self, formula: Formula) -> EndDistribution:
        """Returns the distribution with the true values of the reward variables that the formula reads."""
        places = self._places_of_variables(formula)
        if places not in self._by_variables:
            self._by_variables[places] = self._with_variables(places)
        return self._by_variables[places]

    def linear_mean(self, formula: Formula, value_at: Callable[[Position], int]) -> Fraction | None:
        """Returns the exact mean of a formula that is linear in the reward variables, and else None."""
        places = self._places_of_variables(formula)
        if not is_linear(formula.expression, [self._reward_variables[place].variable for place in places]):
            return None
        values = {node: value_at(end) for node, end in self._ends.items() if self._visits.of(node)}
        mean = sum((value * self._visits.of(node) for node, value in values.items()), ZERO)
        for place in places:
            added = self._mean_rewards(place)
            for node, value in values.items():
                one_higher = with_rewards(self._ends[node], [self._reward_variables[place]], (1,))
                mean += (value_at(one_higher) - value) * added.of(node)
        return mean

    def slope(self, formula: Formula, value_at: Callable[[Position], int]) -> int:
        """Returns what a linear formula gains as its one reward variable rises by one, and else 0."""
        reward_variables = [self._reward_variables[place] for place in self._places_of_variables(formula)]
        if len(formula.effects.reads) != 1 or not is_linear(formula.expression, formula.effects.reads):
            return 0
        end = self.plain.ways[0][0]
        return value_at(with_rewards(end, reward_variables, (1,))) - value_at(end)

    def _places_of_variables(self, formula: Formula) -> tuple[int, ...]:
        reads = formula.effects.reads
        return tuple(place for place, reward in enumerate(self._reward_variables) if reward.variable in reads)

    def _mean_rewards(self, place: int) -> Visits:
        """Returns the expected reward at each end. Rewards flow on to the ends just as the runs themselves
        do.
        """
        sources: Vector = {}
        for node, outgoing in enumerate(self._without_traps):
            all_weight = sum(transition.weight for transition in outgoing)
            for step in outgoing:
                if step.rewards[place]:
                    added = self._visits.of(node) * step.weight * step.rewards[place] / all_weight
                    sources[step.target] = sources.get(step.target, ZERO) + added
        return Visits(self._without_traps, sources, self._budget)

    @cached_property
    def _without_traps(self) -> Transitions:
        stuck = trapped(self._transitions)
        return [() if node in stuck else outgoing for node, outgoing in enumerate(self._transitions)]

    def _with_variables(self, places: tuple[int, ...]) -> EndDistribution:
        chain = [[_with_rewards_of(places, step) for step in outgoing] for outgoing in self._without_traps]
        reward_variables = [self._reward_variables[place] for place in places]
        trends = [trend for place in range(len(places)) if (trend := monotonicity_of(place, chain))]
        if len(trends) < len(places):
            # A variable that goes both ways can come back from beyond any cut.
            return self._nothing_listed
        is_bounded = not any(trend.is_in_a_loop for trend in trends)
        if is_bounded and (ends := self._up_to(None, chain, reward_variables)):
            return ends
        return self._as_far_as_it_pays(chain, reward_variables, trends)

    @property
    def _nothing_listed(self) -> EndDistribution:
        return EndDistribution([], 1, rest=1 - self.never_ends)

    def _as_far_as_it_pays(
        self, chain: Transitions, reward_variables: Sequence[RewardVariable], trends: Sequence[Monotonicity]
    ) -> EndDistribution:
        found = self._nothing_listed
        direction = trends[0].direction if len(trends) == 1 else 0
        drawdown = sum(trend.drawdown for trend in trends)
        rewards = [abs(added) for outgoing in chain for step in outgoing for added in step.rewards]
        cut = max(*rewards, drawdown, 1)
        while found.rest > NEGLIGIBLE and (ends := self._up_to(cut, chain, reward_variables, drawdown)):
            found = ends._replace(direction=direction)
            cut *= 2
        return found

    def _up_to(
        self,
        cut: int | None,
        chain: Transitions,
        reward_variables: Sequence[RewardVariable],
        drawdown: int = 0,
    ) -> EndDistribution | None:
        """Solves the product of the chain with the sums of rewards up to a cut. Returns None if it is too
        large.
        """
        pairs: list[tuple[int, TransitionRewards]] = [(0, (0,) * len(reward_variables))]
        numbers = {pairs[0]: 0}
        transitions: list[list[Transition]] = []
        transition_count = 0
        most = (
            self._budget.transitions if cut is None else _TRANSITIONS_OF_A_POSITION * self._budget.positions
        )
        for node, sums in pairs:
            is_beyond = cut is not None and sum(map(abs, sums)) > cut + drawdown
            transitions.append([])
            for step in () if is_beyond else chain[node]:
                pair = (step.target, tuple(map(add, sums, step.rewards)))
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
            with_rewards(self._ends[pairs[number][0]], reward_variables, pairs[number][1]) for number in last
        ]
        ends = EndDistribution(list(zip(positions, ways, strict=True)), all_ways)
        return ends._replace(rest=1 - self.never_ends - ends.chance)


def _with_rewards_of(places: tuple[int, ...], step: Transition) -> Transition:
    rewards = tuple([step.rewards[place] for place in places])
    return Transition(step.weight, step.target, step.options, rewards)
