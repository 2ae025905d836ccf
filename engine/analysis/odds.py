"""Computes exact odds: builds the MDP, fixes best play if that is asked for, and solves the Markov chain."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from ..errors import InputError, TrampelError
from ..findings import Finding
from ..messages import Message
from ..model.formulas import Formula
from ..model.types import BOOL, INT, Value, describe
from ..reachability import reachable
from ..running.context import RunContext
from ..running.functions import as_player
from ..running.machine import Position
from ..running.measuring import measure
from ..running.needs import DecisionNeeded, PickNeeded
from ..running.ops import Evaluator
from ..spelling import suggestion
from .budget import Budget
from .mdp.graph import Mdp, Transition, Transitions
from .mdp.region_summaries import StepResult
from .mdp.rewards import reward_variables_from
from .mdp.successors import SuccessorGenerator, even_weights
from .solve.absorption import Absorption
from .solve.strategy_iteration import Aim, Strategy, can_stall


class ErrorOnTheWay(Exception):
    """An error of the rules, and the answers that lead to it from the start."""

    def __init__(self, error: TrampelError, answers: list[str]) -> None:
        super().__init__(error, answers)
        self.error = error
        self.answers = answers


class Goal(NamedTuple):
    """The objectives of best play."""

    #: Each one breaks the ties that those before it leave.
    objectives: Sequence[Evaluator]
    #: The player who raises the means, while the others lower them. If it is None, all raise them.
    player: str | None


@dataclass(frozen=True)
class BestPlayValues:
    """The values that best play achieves, and its advice for the next pick."""

    objectives: Sequence[Formula]
    player: str | None
    #: The mean of each objective.
    means: Sequence[Fraction]
    #: The next pick, if it is the same whatever is rolled before it.
    pick: Position | None = None
    #: The mean of the first objective after each option of that pick, and the options that best play takes.
    options: Mapping[Value, Fraction] = field(default_factory=dict)
    chosen: Collection[Value] = ()


@dataclass(frozen=True)
class Solution:
    """The solved MDP of one starting position."""

    absorption: Absorption
    best: BestPlayValues | None
    has_picks: bool
    positions: int


def solve_from(
    generator: SuccessorGenerator, start: StepResult, goal: Goal | None, budget: Budget
) -> Solution:
    """Returns the solution for a start. Raises `ErrorOnTheWay` if the rules can fail."""
    mdp = _mdp_from(generator, start, goal, budget)
    for number, error in mdp.errors.items():
        if error.id != "endless-loop":
            raise ErrorOnTheWay(error, mdp.words_to(number))
    picks = {number: position for number, position in mdp.waiting.items() if _is_up_to_a_player(position)}
    transitions: Transitions = mdp.transitions
    best = None
    if goal:
        transitions, best = _play_best(mdp, picks, goal, generator, budget)
    return Solution(
        absorption=Absorption(transitions, mdp.ends, mdp.reward_variables, budget),
        best=best,
        has_picks=any(map(_is_asked, picks.values())),
        positions=len(mdp.nodes),
    )


def _mdp_from(generator: SuccessorGenerator, start: StepResult, goal: Goal | None, budget: Budget) -> Mdp:
    reward_variables = []
    if isinstance(start, Position) and start.need:
        objectives = goal.objectives if goal else ()
        goal_reads = {variable for objective in objectives for variable in objective.formula.effects.reads}
        reward_variables = reward_variables_from(generator.program, start, goal_reads)
    mdp = Mdp(generator, start, budget, with_facts=False, reward_variables=reward_variables)
    if not any(_may_fall_below_min(mdp, place) for place in range(len(reward_variables))):
        return mdp
    # Where a false error has cut the first graph short, more may show in the second, so no `min` is trusted.
    unbounded = [reward for reward in reward_variables if reward.variable.declaration.min is None]
    return Mdp(generator, start, budget, with_facts=False, reward_variables=unbounded)


def _may_fall_below_min(mdp: Mdp, place: int) -> bool:
    """Whether the real value of a reward variable may decide if the run goes on."""
    if mdp.reward_variables[place].variable.declaration.min is None:
        return False
    return bool(mdp.errors) or any(step.rewards[place] < 0 for steps in mdp.transitions for step in steps)


def _is_up_to_a_player(position: Position) -> bool:
    need = position.need
    return isinstance(need, DecisionNeeded) or (isinstance(need, PickNeeded) and not need.is_lot)


def _is_asked(position: Position) -> bool:
    return not isinstance(position.need, PickNeeded) or position.need.is_asked_in_a_game


def _play_best(
    mdp: Mdp, picks: Mapping[int, Position], goal: Goal, generator: SuccessorGenerator, budget: Budget
) -> tuple[Transitions, BestPlayValues]:
    """Returns the transitions that best play takes. Each objective chooses among those that are left."""
    pickers = {number: position.need and position.need.player for number, position in picks.items()}
    player = _known_player(goal.player, pickers.values(), generator.context)
    aims: dict[int, Aim] = {}
    for number, picker in pickers.items():
        aims[number] = "raise" if player in (None, picker) else "lower"
    all_payoffs = [_payoffs(objective, mdp) for objective in goal.objectives]
    if stalling := can_stall(mdp.transitions, picks, mdp.ends):
        raise _no_best_play(mdp, stalling, picks, generator)
    transitions: Transitions = mdp.transitions
    values = []
    for payoffs in all_payoffs:
        strategy = Strategy(transitions, aims, payoffs, budget)
        transitions = strategy.optimal_transitions()
        values.append(strategy.values)
    means = [of_objective[0] for of_objective in values]
    best = BestPlayValues([objective.formula for objective in goal.objectives], player, means)
    pick = _next_pick(mdp, picks)
    if pick is not None:
        options = {
            option: values[0][transition.target]
            for transition in mdp.transitions[pick]
            for option in transition.options
        }
        best = replace(best, pick=picks[pick], options=options, chosen=_options_of(transitions[pick]))
    return _with_even_ties(transitions, picks), best


def _payoffs(objective: Evaluator, mdp: Mdp) -> dict[int, Fraction]:
    """Returns the objective's value at each end."""
    formula = objective.formula
    if formula.type not in (INT, BOOL):
        message = Message("goal-is-no-number", found=describe(formula.type))
        raise InputError(Finding.at("type-mismatch", formula.span, message))
    context = mdp.generator.context
    return {number: Fraction(measure(objective, end, context)) for number, end in mdp.ends.items()}


def _options_of(transitions: Iterable[Transition]) -> set[Value]:
    return {option for transition in transitions for option in transition.options}


def _with_even_ties(transitions: Transitions, picks: Mapping[int, Position]) -> Transitions:
    """Weighs the options that are left at each pick as if no others had been offered."""
    weighed = list(transitions)
    for number, position in picks.items():
        if isinstance(position.need, PickNeeded) and len(transitions[number]) > 1:
            left = _options_of(transitions[number])
            distinct = [list(left.intersection(options)) for options in position.need.distinct]
            weights = even_weights([options for options in distinct if options])
            weighed[number] = [
                replace(transition, weight=sum(weights[option] for option in transition.options))
                for transition in transitions[number]
            ]
    return weighed


def _known_player(name: str | None, pickers: Iterable[str | None], context: RunContext) -> str | None:
    if name is None:
        return None
    player: str = as_player(context, name)
    known = sorted({*context.players, *filter(None, pickers)})
    if player not in known:
        message = Message("does-not-play", player=player, suggestion=suggestion(player, known))
        raise InputError(Finding("unknown-value", message))
    return player


def _no_best_play(
    mdp: Mdp, stalling: set[int], picks: Mapping[int, Position], generator: SuccessorGenerator
) -> InputError:
    stalling_picks = stalling.intersection(picks)
    culprit = mdp.nodes[min(stalling_picks or stalling)]
    span = None
    if isinstance(culprit, Position):
        span = generator.program.ops[culprit.op_index].place.span
    message = Message("stalling-picks") if stalling_picks else Message("stalling-run")
    return InputError(Finding.at("no-best-play", span, message))


def _next_pick(mdp: Mdp, picks: Mapping[int, Position]) -> int | None:
    """Returns the pick that a game asks next, or None unless there is exactly one."""
    asked = {number for number, position in picks.items() if _is_asked(position)}
    unasked = {number for number, position in mdp.waiting.items() if not _is_asked(position)}

    def next_in_a_game(number: int) -> list[int]:
        if number in asked:
            return []
        targets = [transition.target for transition in mdp.transitions[number]]
        return targets[:1] if number in unasked else targets

    first_picks = asked.intersection(reachable([0], next_in_a_game))
    if len(first_picks) != 1:
        return None
    return first_picks.pop()
