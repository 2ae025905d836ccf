"""Exact odds of a flow's outcomes and measures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...errors import InputError, TrampelError
from ...findings import Finding
from ..expressions.runtime import PLAYERS, as_player
from ..expressions.typed import Formula
from ..graphs import reachable
from ..procedure import Data, Procedure, open_data
from ..running import ops
from ..running.assumptions import Assumption, assumptions
from ..running.compiler import compile_program
from ..running.constants import Noting
from ..running.intake import Intake
from ..running.machine import Position
from ..running.requests import Request
from ..running.run import Run, position_of
from ..running.show import Presenter
from ..words import hint
from .best import best_play, can_stall
from .chain import Budget, Chain, Link, trapped
from .finals import as_typed, evaluate, parse_measure, uses_of
from .markov import ZERO, absorption
from .moves import Mover
from .symmetry import Symmetry


@dataclass(frozen=True)
class Distribution:
    label: str
    #: Each value, as JSON would write it, with its chance; in order.
    values: dict[str, Fraction]
    labels: dict[str, str]
    #: None unless the values are numbers or true and false, and the run is sure to end.
    mean: Fraction | None


@dataclass(frozen=True)
class BestPlay:
    expression: str
    player: str | None
    value: Fraction
    #: The next pick, if it is the same whatever is rolled before it, and each of its options' value.
    pick: Request | None
    options: dict[str, Fraction]
    best: list[str]


@dataclass(frozen=True)
class Odds:
    outcomes: dict[str, Fraction]
    labels: dict[str, str]
    never_ends: Fraction
    measures: dict[str, Distribution]
    best: BestPlay | None
    #: Whether any player has a pick to make.
    has_picks: bool
    assumptions: list[Assumption]
    positions: int

    def as_dict(self) -> dict[str, Any]:
        """What `trampel odds --json` prints."""
        best = self.best
        return {
            "outcomes": _as_text(self.outcomes),
            "never_ends": fraction_text(self.never_ends),
            "measures": {
                name: {
                    "mean": None if found.mean is None else fraction_text(found.mean),
                    "values": _as_text(found.values),
                }
                for name, found in self.measures.items()
            },
            "picks": "best" if best else "equally-likely",
            "best": best
            and {
                "expression": best.expression,
                "for": best.player,
                "value": fraction_text(best.value),
                "player": best.pick and best.pick.player,
                "options": _as_text(best.options),
            },
            "assumptions": [assumption.as_dict() for assumption in self.assumptions],
            "positions": self.positions,
        }


def fraction_text(number: Fraction) -> str:
    """As `str` gives it, but also past Python's limit of 4,300 digits."""
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")


def _as_text(chances: Mapping[str, Fraction]) -> dict[str, str]:
    return {name: fraction_text(chance) for name, chance in chances.items()}


def odds(
    procedure: Procedure,
    state: Data,
    settings: Data,
    answers: Iterable[Any],
    measures: Iterable[str],
    best: str | None,
    player: str | None,
    lang: str,
    budget: Budget,
) -> Odds:
    rules, intake = procedure.rules, procedure.intake
    formulas = {name: measure.formula for name, measure in rules.measures.items()}
    formulas |= {text: parse_measure(rules, text, "--measure") for text in measures}
    goal = None if best is None else parse_measure(rules, best, "--best")
    final = uses_of([*formulas.values(), *filter(None, [goal])])
    if final.slots & intake.program.working_slots & ~intake.program.kept:
        intake = Intake(compile_program(rules, keep=final.slots))
    start, k = intake.begin(open_data(state), procedure.constants(settings, lang), lang)
    run = Run(start, k, lang)
    for answer in answers:
        run.answer(answer)

    show, read, passed = Presenter(rules, k, lang), Noting(k), set[tuple[ops.Op, int]]()
    mover = Mover(k.program, read, (lambda op, way, _: passed.add((op, way))) if rules.rulings else None)
    if not run.answers:
        mover.after(start)
    chain = Chain(mover, position_of(run), Symmetry(k, final), budget, facts=False)
    for number, error in chain.errors():
        if error.id != "endless-loop":
            raise _reached_by(error, [*run.answers, *as_typed(position_of(run), k, chain.answers_to(number))])

    links: Sequence[Sequence[Link]] = chain.links
    picks = {n: node for n, node in enumerate(chain.nodes) if isinstance(node, Position) and _is_pick(node)}
    play = None
    if goal:
        play, policy = _play(chain, picks, goal, player, show, budget)
        links = [[policy[n]] if n in policy else outgoing for n, outgoing in enumerate(links)]
    stuck = trapped(links)
    mass = absorption([[] if n in stuck else outgoing for n, outgoing in enumerate(links)], budget)
    ends = [(end, mass[n]) for n, end in chain.ends() if n in mass]
    never = 1 - sum((chance for _, chance in ends), ZERO)
    outcomes = _totals((end.outcome or "", chance) for end, chance in ends)
    labels = {name: measure.label(lang) for name, measure in rules.measures.items()}
    return Odds(
        outcomes={name: outcomes[name] for name in rules.chart.outcomes if name in outcomes},
        labels={name: _outcome_label(name, show) for name in outcomes},
        never_ends=never,
        measures={
            name: _measure(labels.get(name, name), f, ends, never, show) for name, f in formulas.items()
        },
        best=play,
        has_picks=bool(picks),
        assumptions=assumptions(read, (id for op, way in passed for id in op.rulings(way)), show),
        positions=len(chain.nodes),
    )


def _is_pick(position: Position) -> bool:
    return position.need is not None and position.need.kind in ("choice", "question")


def _reached_by(error: TrampelError, answers: list[str]) -> TrampelError:
    finding = error.findings[0]
    return type(error)(
        replace(finding, content=f"{finding.message}; it can happen with --answers {','.join(answers)}")
    )


def _totals(chances: Iterable[tuple[Any, Fraction]]) -> dict[Any, Fraction]:
    totals: dict[Any, Fraction] = defaultdict(Fraction)
    for value, chance in chances:
        totals[value] += chance
    return totals


def _outcome_label(name: str, show: Presenter) -> str:
    rules = show.rules
    texts = [e.text for node in rules.chart.nodes.values() for e in node.endings if e.outcome == name]
    return rules.outcome(name).label(show.lang) if name in rules.outcomes or texts[1:] else show.box(texts[0])


def _measure(
    label: str, formula: Formula, ends: list[tuple[Position, Fraction]], never: Fraction, show: Presenter
) -> Distribution:
    totals = _totals((evaluate(formula, end, show.k), chance) for end, chance in ends)
    is_number = formula.type.kind in ("int", "bool") and None not in totals
    order = sorted(totals) if is_number else sorted(totals, key=str)
    names = {value: show.word(formula.type, value) for value in order}
    return Distribution(
        label,
        {names[value]: totals[value] for value in order},
        {names[value]: show.value(formula.type, value) for value in order},
        sum((value * chance for value, chance in totals.items()), ZERO) if is_number and not never else None,
    )


def _play(
    chain: Chain,
    picks: Mapping[int, Position],
    goal: Formula,
    player: str | None,
    show: Presenter,
    budget: Budget,
) -> tuple[BestPlay, dict[int, Link]]:
    k = show.k
    if goal.type.kind not in ("int", "bool") or goal.type.optional:
        raise InputError(
            Finding.at("type-mismatch", goal.span, f"--best needs a number or a condition, not {goal.type}")
        )
    pickers = {n: position.need and position.need.player for n, position in picks.items()}
    known = sorted({*k[PLAYERS], *filter(None, pickers.values())})
    if player is not None and (player := as_player(k, player)) not in known:
        raise InputError(
            Finding("unknown-value", f"--for names '{player}', who does not play{hint(player, known)}")
        )
    signs = {n: 1 if player in (None, picker) else -1 for n, picker in pickers.items()}
    rewards = {n: Fraction(evaluate(goal, end, k)) for n, end in chain.ends()}
    if stalling := can_stall(chain.links, signs, rewards):
        culprit = chain.nodes[min(stalling & picks.keys() or stalling)]
        cause = "picks could keep this run going" if stalling & picks.keys() else "this run can go on"
        span = k.program.code[culprit.at].span if isinstance(culprit, Position) else None
        raise InputError(
            Finding.at("no-best-play", span, f"{cause} for ever, so there is no best play; leave out --best")
        )
    values, policy = best_play(chain.links, signs, rewards, budget)
    number = _next_pick(chain, picks)
    if number is None:
        return BestPlay(goal.source, player, values[0], None, {}, []), policy
    request, need = Request(picks[number], show), picks[number].need
    assert need
    tried = {link.answers[0]: values[link.target] for link in chain.links[number]}
    worth = {option: tried.get(option, tried[group[0]]) for group in need.alike for option in group}
    options = {id: worth[option] for id, option in zip(request.options, need.options, strict=True)}
    best = [id for id, value in options.items() if value == values[number]]
    return BestPlay(goal.source, player, values[0], request, options, best), policy


def _next_pick(chain: Chain, picks: Mapping[int, Position]) -> int | None:
    seen = reachable([0], lambda n: () if n in picks else [link.target for link in chain.links[n]])
    first = seen & picks.keys()
    return first.pop() if len(first) == 1 else None
