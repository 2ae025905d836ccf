"""The exact chances of a flow's outcomes and measures."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..errors import InputError, TrampelError
from ..findings import Finding
from ..messages import Message
from ..model.formulas import Formula
from ..model.types import BOOL, INT, Value, describe
from ..running.functions import as_player
from ..running.machine import Position
from ..running.memory import PLAYERS, Constants
from ..running.needs import DecisionNeeded, PickNeeded
from ..running.ops import Evaluator
from ..spelling import suggestion
from .best_play import Aim, Strategy, can_stall
from .budget import Budget
from .counters import counters_from
from .crossings import Result
from .endings import Endings
from .measuring import measure
from .moves import Mover
from .positions import PositionGraph, Transitions, reachable


class ErrorOnTheWay(Exception):
    """An error of the rules, and the answers that lead to it from the start."""

    def __init__(self, error: TrampelError, answers: list[str]) -> None:
        super().__init__(error, answers)
        self.error = error
        self.answers = answers


class Goal(NamedTuple):
    """What best play is for."""

    value: Evaluator
    #: Who raises its mean, while the others lower it. None if all raise it.
    player: str | None


@dataclass(frozen=True)
class BestChances:
    goal: Formula
    player: str | None
    value: Fraction
    #: The next pick, if it is the same whatever is rolled before it, and the value of each of its options.
    pick: Position | None
    options: Mapping[Value, Fraction]
    pick_value: Fraction | None


@dataclass(frozen=True)
class Chances:
    endings: Endings
    best: BestChances | None
    has_picks: bool
    positions: int


def chances_from(mover: Mover, start: Result, goal: Goal | None, budget: Budget) -> Chances:
    """Raises `ErrorOnTheWay` if the rules can fail."""
    graph = _graph_from(mover, start, goal, budget)
    for number, error in graph.errors.items():
        if error.id != "endless-loop":
            raise ErrorOnTheWay(error, graph.words_to(number))
    picks = {number: position for number, position in graph.waiting.items() if _is_up_to_a_player(position)}
    transitions: Transitions = graph.transitions
    best = None
    if goal:
        strategy, best = _play_best(graph, picks, goal, mover, budget)
        transitions = [strategy.transitions_from(number) for number in range(len(transitions))]
    return Chances(
        endings=Endings(transitions, graph.ends, graph.counters, budget),
        best=best,
        has_picks=any(map(_is_asked, picks.values())),
        positions=len(graph.nodes),
    )


def _graph_from(mover: Mover, start: Result, goal: Goal | None, budget: Budget) -> PositionGraph:
    counters = []
    if isinstance(start, Position) and start.need:
        counters = counters_from(mover.program, start, goal.value.formula.effects.reads if goal else ())
    graph = PositionGraph(mover, start, budget, with_facts=False, counters=counters)
    if not any(_may_fall_below_min(graph, place) for place in range(len(counters))):
        return graph
    # Where a false error has cut the first graph short, more may show in the second, so no `min` is trusted.
    unbounded = [counter for counter in counters if counter.variable.declaration.min is None]
    return PositionGraph(mover, start, budget, with_facts=False, counters=unbounded)


def _may_fall_below_min(graph: PositionGraph, place: int) -> bool:
    """The counter's real value then decides whether the run goes on."""
    if graph.counters[place].variable.declaration.min is None:
        return False
    return bool(graph.errors) or any(
        step.additions[place] < 0 for steps in graph.transitions for step in steps
    )


def _is_up_to_a_player(position: Position) -> bool:
    need = position.need
    return isinstance(need, DecisionNeeded) or (isinstance(need, PickNeeded) and not need.is_lot)


def _is_asked(position: Position) -> bool:
    return not isinstance(position.need, PickNeeded) or position.need.is_asked_in_a_game


def _play_best(
    graph: PositionGraph, picks: Mapping[int, Position], goal: Goal, mover: Mover, budget: Budget
) -> tuple[Strategy, BestChances]:
    formula = goal.value.formula
    if formula.type not in (INT, BOOL):
        message = Message("goal-is-no-number", found=describe(formula.type))
        raise InputError(Finding.at("type-mismatch", formula.span, message))
    pickers = {number: position.need and position.need.player for number, position in picks.items()}
    player = _known_player(goal.player, pickers.values(), mover.constants)
    aims: dict[int, Aim] = {}
    for number, picker in pickers.items():
        aims[number] = "raise" if player in (None, picker) else "lower"
    rewards = {
        number: Fraction(measure(goal.value, end, mover.constants)) for number, end in graph.ends.items()
    }
    if stalling := can_stall(graph.transitions, picks, rewards):
        raise _no_best_play(graph, stalling, picks, mover)
    strategy = Strategy(graph.transitions, aims, rewards, budget)
    return strategy, _best_chances(graph, picks, strategy, formula, player)


def _known_player(name: str | None, pickers: Iterable[str | None], constants: Constants) -> str | None:
    if name is None:
        return None
    player: str = as_player(constants, name)
    known = sorted({*constants[PLAYERS], *filter(None, pickers)})
    if player not in known:
        message = Message("does-not-play", player=player, suggestion=suggestion(player, known))
        raise InputError(Finding("unknown-value", message))
    return player


def _no_best_play(
    graph: PositionGraph, stalling: set[int], picks: Mapping[int, Position], mover: Mover
) -> InputError:
    stalling_picks = stalling.intersection(picks)
    culprit = graph.nodes[min(stalling_picks or stalling)]
    span = None
    if isinstance(culprit, Position):
        span = mover.program.ops[culprit.op_index].place.span
    message = Message("stalling-picks") if stalling_picks else Message("stalling-run")
    return InputError(Finding.at("no-best-play", span, message))


def _best_chances(
    graph: PositionGraph, picks: Mapping[int, Position], strategy: Strategy, goal: Formula, player: str | None
) -> BestChances:
    number = _next_pick(graph, picks)
    if number is None:
        return BestChances(goal, player, strategy.values[0], None, {}, None)
    options = {}
    for transition in graph.transitions[number]:
        options.update(dict.fromkeys(transition.options, strategy.values[transition.target]))
    return BestChances(goal, player, strategy.values[0], picks[number], options, strategy.values[number])


def _next_pick(graph: PositionGraph, picks: Mapping[int, Position]) -> int | None:
    """The one that a game asks next, if there is just one."""
    asked = {number for number, position in picks.items() if _is_asked(position)}
    unasked = {number for number, position in graph.waiting.items() if not _is_asked(position)}

    def next_in_a_game(number: int) -> list[int]:
        if number in asked:
            return []
        targets = [transition.target for transition in graph.transitions[number]]
        return targets[:1] if number in unasked else targets

    first_picks = reachable([0], next_in_a_game) & asked
    if len(first_picks) != 1:
        return None
    return first_picks.pop()
