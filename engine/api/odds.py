"""Exact odds of a flow's outcomes and measures, with their labels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..analysis.budget import Budget
from ..analysis.chances import BestChances, ErrorOnTheWay, Goal, chances_from
from ..analysis.crossings import Result
from ..analysis.moves import Mover
from ..analysis.noting import KnownCrossings, NotingMover
from ..compiling.codegen import compile_formula
from ..errors import TrampelError
from ..messages import Message
from ..model.declarations import ROSTER
from ..model.formulas import Formula
from ..running.answers import offered_answers
from ..running.machine import Position
from ..running.memory import ONLOOKER, START
from ..running.ops import Evaluator
from ..wording.assumptions import Assumption, assumptions_of_odds
from ..wording.presenter import Presenter
from ..wording.requests import Request
from .data_files import Data, open_data
from .distributions import Distribution, chances_as_text, chances_of_outcomes, distribution, fraction_text
from .procedure import Procedure
from .refused_calls import refusal_on_the_way
from .run import Run, last_step_of, presenter_of


@dataclass(frozen=True)
class BestPlay:
    expression: str
    player: str | None
    value: Fraction
    #: The next pick, if it is the same whatever is rolled before it; each option's value, and the best ones.
    pick: Request | None
    options: dict[str, Fraction]
    best: list[str]
    #: Who makes that pick.
    picker: str | None = None

    def as_dict(self) -> dict[str, Any]:
        return {
            "expression": self.expression,
            "for": self.player,
            "value": fraction_text(self.value),
            "player": self.picker,
            "options": chances_as_text(self.options),
        }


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
        """The odds as JSON."""
        return {
            "outcomes": chances_as_text(self.outcomes),
            "never_ends": fraction_text(self.never_ends),
            "measures": {name: distribution.as_dict() for name, distribution in self.measures.items()},
            "picks": "best" if self.best else "equally-likely",
            "best": self.best and self.best.as_dict(),
            "assumptions": [assumption.as_dict() for assumption in self.assumptions],
            "positions": self.positions,
        }


@dataclass(frozen=True, kw_only=True)
class OddsQuestion:
    state: Data = None
    settings: Data = None
    #: Given first; the odds are those from there on.
    answers: Sequence[str | int] = ()
    #: Expressions, besides the rules' own measures.
    measures: Sequence[str] = ()
    #: What every pick is played to raise; with a `player`, the others play to lower it.
    best: str | None = None
    player: str | None = None
    #: What messages call the place where a measure was written, and that where `best` was.
    origins: tuple[str, str] = ("", "")

    def formulas(self, procedure: Procedure) -> tuple[dict[str, Formula], Formula | None]:
        """All measures by name, and `best`. Raises `InputError`."""
        of_measures, of_best = self.origins
        measures = {name: declared.formula for name, declared in procedure.rules.measures.items()}
        measures.update({text: procedure.check_measure(text, of_measures) for text in self.measures})
        return measures, None if self.best is None else procedure.check_measure(self.best, of_best)


def odds(
    procedure: Procedure,
    question: OddsQuestion,
    lang: str,
    budget: Budget,
    known: KnownCrossings | None = None,
) -> Odds:
    """`known` carries what rolls come to over to later calls with the same measures."""
    measures, best = question.formulas(procedure)
    formulas = list(measures.values())
    goal = None
    if best:
        formulas.append(best)
        goal = Goal(Evaluator(best, compile_formula), question.player)
    run = _run_so_far(procedure, question, formulas, lang)
    presenter = presenter_of(run)
    constants = presenter.constants
    constants[ONLOOKER] = constants.program.outlook_with(formulas)
    mover = NotingMover(constants, budget, known)
    try:
        chances = chances_from(mover, _start_for(run, mover), goal, budget)
    except ErrorOnTheWay as met:
        raise _reached_by(met.error, [*run.answers, *met.answers], presenter) from None
    outcomes = chances_of_outcomes(chances.endings)
    return Odds(
        outcomes={name: outcomes[name] for name in procedure.rules.chart.outcomes if name in outcomes},
        labels={name: _outcome_label(name, presenter) for name in outcomes},
        never_ends=chances.endings.never_ends,
        assumptions=assumptions_of_odds(mover.reliance(), presenter),
        measures={name: distribution(name, measures[name], chances.endings, presenter) for name in measures},
        best=_best_play(chances.best, presenter) if chances.best else None,
        has_picks=chances.has_picks,
        positions=chances.positions,
    )


def _reached_by(error: TrampelError, answers: list[str], presenter: Presenter) -> TrampelError:
    constants = presenter.constants
    constants[ONLOOKER] = None
    start = Position(constants.program.start, constants[START])
    finding = refusal_on_the_way(start, constants, answers, presenter.lang) or error.findings[0]
    if answers:
        content = Message("reached-by-answers", cause=finding.content, answers=",".join(answers))
        finding = replace(finding, content=content)
    return type(error)(finding)


def _start_for(run: Run, mover: Mover) -> Result:
    """Takes the last step again, now that picks are also asked where only a measure tells records apart."""
    position, answer = last_step_of(run)
    if answer is None:
        return mover.after(position)
    # What an answer has already settled is not something that the odds rest on.
    return Mover(mover.program, presenter_of(run).constants).after(position, answer.value)


def _run_so_far(procedure: Procedure, question: OddsQuestion, formulas: Sequence[Formula], lang: str) -> Run:
    starter = procedure.starter_for_measures(tuple(formulas))
    state = open_data(question.state, procedure.finder)
    run = Run(*starter.begin(state, procedure.constants(question.settings), lang), lang)
    for answer in question.answers:
        run.answer(answer)
    return run


def _outcome_label(name: str, presenter: Presenter) -> str:
    """The declared label; else the text of its end, if it has just one."""
    rules = presenter.rules
    texts = [ending.text for end in rules.chart.ends for ending in end.endings if ending.outcome == name]
    if name in rules.outcomes or len(texts) > 1:
        return rules.outcome(name).label(presenter.lang)
    return presenter.box(texts[0])


def _best_play(best: BestChances, presenter: Presenter) -> BestPlay:
    if best.pick is None or best.pick.need is None:
        return BestPlay(best.goal.source, best.player, best.value, None, {}, [])
    offered = offered_answers(best.pick.need, best.pick.memory)
    options = {answer.word: best.options[answer.value] for answer in offered}
    best_words = [word for word, value in options.items() if value == best.pick_value]
    pick = Request(best.pick, Presenter(presenter.constants, presenter.lang, best.pick.memory[ROSTER]))
    return BestPlay(best.goal.source, best.player, best.value, pick, options, best_words, pick.player)
