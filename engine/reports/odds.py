"""Works out the exact odds of a flow's outcomes and measures for `odds`, and labels them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from ..analysis.budget import Budget
from ..analysis.mdp.region_summaries import StepResult
from ..analysis.mdp.successors import SuccessorGenerator
from ..analysis.mdp.tracking import SummaryCache, TrackingGenerator
from ..analysis.odds import BestPlayValues, ErrorOnTheWay, Goal, solve_from
from ..compiling.codegen import compile_formula
from ..errors import TrampelError
from ..messages import Message
from ..model.formulas import Formula
from ..playing.data_files import Data, open_data
from ..playing.preconditions import failed_precondition_after
from ..playing.procedure import Procedure
from ..playing.run import Run, last_step_of, presenter_of
from ..presentation.assumptions import Assumption, assumptions_of_odds
from ..presentation.presenter import Presenter
from ..presentation.requests import Request
from ..running.answers import offered_answers
from ..running.context import RunContext
from ..running.machine import Position
from ..running.ops import Evaluator
from .distributions import Distribution, chances_as_text, chances_of_outcomes, distribution, fraction_text

#: If more answers than this lead to an error, only the first few are shown.
_MOST_ANSWERS_SHOWN = 200
_FIRST_ANSWERS = 10


@dataclass(frozen=True)
class BestPlay:
    """The value of an expression under the best picks, and what the next pick should be."""

    expression: str
    player: str | None
    value: Fraction
    #: The next pick is given if no roll before it can change it, with each option's value and the best
    #: options.
    pick: Request | None
    options: dict[str, Fraction]
    best: list[str]
    #: This player makes that pick.
    picker: str | None = None
    #: These further expressions break ties. Each comes with its mean.
    tie_breakers: dict[str, Fraction] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        return {
            "expression": self.expression,
            "for": self.player,
            "value": fraction_text(self.value),
            "player": self.picker,
            "options": chances_as_text(self.options),
            "tie_breakers": chances_as_text(self.tie_breakers),
            "ties": "equally-likely",
        }


@dataclass(frozen=True)
class Odds:
    """The result of `odds`: the chances of the outcomes and the distributions of the measures."""

    outcomes: dict[str, Fraction]
    labels: dict[str, str]
    never_ends: Fraction
    measures: dict[str, Distribution]
    best: BestPlay | None
    #: This is true if any player has a pick to make.
    has_picks: bool
    assumptions: list[Assumption]
    positions: int

    def as_dict(self) -> dict[str, Any]:
        """Returns the odds as JSON data."""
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
    """The position that odds are asked for, and what is to be measured."""

    state: Data = None
    settings: Data = None
    #: These answers are given first, and the odds are those from there on.
    answers: Sequence[str | int] = ()
    #: These expressions are measured besides the rules' own measures.
    measures: Sequence[str] = ()
    #: Every pick is played to raise these. With a `player`, the others play to lower them.
    #: Each expression breaks the ties that those before it leave.
    best: Sequence[str] = ()
    player: str | None = None
    #: Messages use these names for where a measure was written, and where `best` was.
    origins: tuple[str, str] = ("", "")

    def formulas(self, procedure: Procedure) -> tuple[dict[str, Formula], list[Formula]]:
        """Returns all measures by name, and the formulas of `best`. Raises `InputError`."""
        of_measures, of_best = self.origins
        measures = {name: declared.formula for name, declared in procedure.rules.measures.items()}
        measures.update({text: procedure.check_measure(text, of_measures) for text in self.measures})
        return measures, [procedure.check_measure(text, of_best) for text in self.best]


def odds(
    procedure: Procedure,
    question: OddsQuestion,
    lang: str,
    budget: Budget,
    summaries: SummaryCache | None = None,
) -> Odds:
    """Answers the question. `summaries` caches region summaries for later calls with the same measures."""
    measures, best = question.formulas(procedure)
    formulas = [*measures.values(), *best]
    objectives = [Evaluator(formula, compile_formula) for formula in best]
    goal = Goal(objectives, question.player) if best else None
    run = _run_so_far(procedure, question, formulas, lang)
    presenter = presenter_of(run)
    observer = presenter.context.program.observability_with(formulas)
    context = replace(presenter.context, observer=observer)
    generator = TrackingGenerator(context, budget, summaries)
    try:
        solution = solve_from(generator, _start_for(run, context, generator), goal, budget)
    except ErrorOnTheWay as met:
        raise _reached_by(met.error, [*run.answers, *met.answers], presenter) from None
    outcomes = chances_of_outcomes(solution.absorption)
    reached = [ending for ending in procedure.rules.chart.endings if ending.outcome in outcomes]
    in_texts = [formula for ending in reached for formula in ending.text.formulas]
    return Odds(
        outcomes={name: outcomes[name] for name in procedure.rules.chart.outcomes if name in outcomes},
        labels={name: _outcome_label(name, presenter) for name in outcomes},
        never_ends=solution.absorption.never_ends,
        assumptions=assumptions_of_odds(generator.dependencies([*formulas, *in_texts]), presenter),
        measures={
            name: distribution(name, measures[name], solution.absorption, presenter) for name in measures
        },
        best=_best_play(solution.best, presenter) if solution.best else None,
        has_picks=solution.has_picks,
        positions=solution.positions,
    )


def _reached_by(error: TrampelError, answers: list[str], presenter: Presenter) -> TrampelError:
    """Returns the error with the answers that lead to it in its message."""
    context = presenter.context
    start = Position(context.program.start, context.start)
    finding = failed_precondition_after(start, context, answers, presenter.lang) or error.findings[0]
    content = finding.content
    if len(answers) > _MOST_ANSWERS_SHOWN:
        first = ",".join(answers[:_FIRST_ANSWERS])
        content = Message("reached-by-many-answers", cause=content, number=len(answers), first=first)
    elif answers:
        content = Message("reached-by-answers", cause=content, answers=",".join(answers))
    return type(error)(replace(finding, content=content))


def _start_for(run: Run, context: RunContext, generator: SuccessorGenerator) -> StepResult:
    """Takes the last step again, now that picks are also asked where only a measure tells records apart."""
    position, answer = last_step_of(run)
    if answer is None:
        return generator.after(position)
    # What an answer has already settled is not something that the odds rest on.
    return SuccessorGenerator(context).after(position, answer.value)


def _run_so_far(procedure: Procedure, question: OddsQuestion, formulas: Sequence[Formula], lang: str) -> Run:
    builder = procedure.builder_for_measures(tuple(formulas))
    state = open_data(question.state, procedure.finder)
    settings = procedure.settings_for(state, question.settings)
    run = Run(*builder.begin(state, procedure.constants(settings), lang), lang)
    for answer in question.answers:
        run.answer(answer)
    return run


def _outcome_label(name: str, presenter: Presenter) -> str:
    """Returns an outcome's declared label, or else the text of its end if it has just one."""
    rules = presenter.rules
    texts = [ending.text for ending in rules.chart.endings if ending.outcome == name]
    if name in rules.outcomes or len(texts) > 1:
        return rules.outcome(name).label(presenter.lang)
    return presenter.box(texts[0])


def _best_play(best: BestPlayValues, presenter: Presenter) -> BestPlay:
    means = zip(best.objectives, best.means, strict=True)
    (expression, value), *tie_breakers = [(formula.source, mean) for formula, mean in means]
    play = BestPlay(expression, best.player, value, None, {}, [], tie_breakers=dict(tie_breakers))
    if best.pick is None or best.pick.need is None:
        return play
    offered = offered_answers(best.pick.need, best.pick.memory)
    options = {answer.word: best.options[answer.value] for answer in offered}
    best_words = [answer.word for answer in offered if answer.value in best.chosen]
    pick = Request(best.pick, presenter.at(best.pick.memory))
    return replace(play, pick=pick, options=options, best=best_words, picker=pick.player)
