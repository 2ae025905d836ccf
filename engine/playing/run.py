"""Holds a run: its positions so far, and its report, which is worded on demand from a replay."""

from __future__ import annotations

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..errors import AnswerError, RunError, TrampelError
from ..findings import Finding
from ..messages import Message
from ..model.declarations import ROSTER
from ..model.memory import Record
from ..presentation.assumptions import Assumption
from ..presentation.narration import Narrator, TraceStep
from ..presentation.presenter import Presenter
from ..presentation.recap import Recap, recap_of_trace
from ..presentation.requests import Request
from ..presentation.run_report import RunReport, assumptions_of_trace, report_on
from ..running.answers import Answer, random_word, read_answer
from ..running.context import RunContext
from ..running.detailed_trace import DetailedTrace
from ..running.machine import Position, step
from ..running.needs import RollNeeded
from ..running.rolled_dice import read_rolled_dice, word_for_rolled_dice
from ..running.state_data import PlainValue, RecordData, record_as_data, state_as_data
from ..running.tracing import Trace
from .preconditions import failed_precondition

#: A state holds plain values, lists of them and lists of records, as its file does.
State = dict[str, PlainValue | list[PlainValue] | list[RecordData]]


@dataclass(frozen=True)
class Loss:
    """A record that a run has removed."""

    id: str
    #: The record was removed from the list of this name.
    record_list: str
    #: The report calls the record by this label.
    label: str
    #: The fields are as they were when the record was removed.
    fields: RecordData


class Run:
    """One run of a flow. `Flow.start` makes it."""

    __slots__ = ("_answers", "_context", "_lang", "_positions", "_replay", "_request", "_start", "_why")

    def __init__(self, start: Position, context: RunContext, lang: str, why: bool = False) -> None:
        self._start = start
        self._why = why
        self._context = context
        self._lang = lang
        self._answers: list[Answer] = []
        self._replay: _Replay | None = None
        self._request: Request | None = None
        try:
            self._positions = [step(context.program, context, start)]
        except TrampelError as error:
            raise self._with_steps(error) from None

    @property
    def request(self) -> Request | None:
        """Returns what the run waits for, or None once it has ended."""
        position = self._positions[-1]
        if position.need and self._request is None:
            self._request = Request(position, presenter_of(self))
        return self._request

    @property
    def outcome(self) -> str | None:
        position = self._positions[-1]
        return None if position.need else position.outcome

    @property
    def answers(self) -> list[str]:
        return [answer.word for answer in self._answers]

    @property
    def state(self) -> State:
        """Returns the state as it is now, with canonical names and an id for each record."""
        return state_as_data(self._context.program.rules, self._positions[-1].memory)

    @property
    def steps(self) -> list[TraceStep]:
        """Returns all that has happened, the quiet boxes included."""
        return self._replayed().steps(presenter_of(self))

    @property
    def path(self) -> list[str]:
        """Returns the step numbers that were passed in the started flow."""
        return list(trace_of(self).path)

    @property
    def losses(self) -> list[Loss]:
        """Returns the removed records, in the order of their removal."""
        presenter = presenter_of(self)
        return [self._loss(record, presenter) for record in trace_of(self).removed]

    @property
    def assumptions(self) -> list[Assumption]:
        """Returns the inferred and assumed settings and rulings that the steps have used."""
        return assumptions_of_trace(trace_of(self), presenter_of(self))

    def _loss(self, record: Record, presenter: Presenter) -> Loss:
        fields = record_as_data(record, self._positions[-1].memory)
        del fields["id"]
        roster = presenter.roster
        return Loss(roster.ids[record], roster.lists[record].name, presenter.record(record), fields)

    def answer(self, answer: str | int | bool) -> None:
        """Answers the request. If that raises an error, the run is as it was."""
        taken = self._read(answer)
        try:
            position = step(self._context.program, self._context, self._positions[-1], taken.value)
        except TrampelError as error:
            raise self._with_steps(error, taken) from None
        self._positions.append(position)
        self._answers.append(taken)
        self._request = None

    def _read(self, answer: str | int | bool) -> Answer:
        request = self.request
        if request is None:
            left_over = Finding("answer-left-over", Message("answer-left-over", word=str(answer)))
            raise self._with_steps(AnswerError(left_over))
        try:
            return read_answer(request._need, request._offered, answer)
        except AnswerError as error:
            raise self._with_steps(error) from None

    def undo(self) -> None:
        """Takes back the last answer."""
        if not self._answers:
            raise AnswerError(Finding("nothing-to-undo", Message("nothing-to-undo"), lang=self._lang))
        self._positions.pop()
        self._answers.pop()
        self._request = None
        self._replay = None

    def auto(self, seed: int | random.Random | None = None) -> None:
        """Rolls and picks by chance, up to the end or to a fact that only a person knows."""
        rng = seed if isinstance(seed, random.Random) else random.Random(seed)
        while self.request and (answer := random_answer(self.request, rng)) is not None:
            self.answer(answer)

    def text(self) -> str:
        """Returns the report so far, to be read aloud."""
        return str(report_of(self))

    def as_dict(self) -> dict[str, Any]:
        """Returns the run as JSON data."""
        request = self.request
        ids = self._positions[-1].memory[ROSTER].ids
        return {
            "status": "waiting" if request else "ended",
            "outcome": self.outcome,
            "request": request and request.as_dict(),
            "path": self.path,
            "removed": [ids[record] for record in trace_of(self).removed],
            "state": self.state,
            "answers": self.answers,
            "assumptions": [assumption.as_dict() for assumption in self.assumptions],
            "steps": [step.as_dict() for step in self.steps],
        }

    def _replayed(self) -> _Replay:
        if self._replay is None:
            self._replay = self._new_replay()
        self._replay.catch_up(self._answers)
        return self._replay

    def _new_replay(self) -> _Replay:
        return _Replay((DetailedTrace if self._why else Trace)(self._start, self._context))

    def _with_steps(self, error: TrampelError, *failing: Answer) -> TrampelError:
        replay = self._new_replay()
        with suppress(TrampelError):  # The replay meets the same error.
            replay.catch_up([*self._answers, *failing])
        if cause := failed_precondition(error, replay.trace, self._lang):
            error = RunError(cause, *error.findings)
        presenter = Presenter(self._context, self._lang, replay.trace.memory[ROSTER])
        error.steps = [step.as_dict() for step in replay.steps(presenter)]
        error.set_language(self._lang)
        return error


class _Replay:
    """A run's trace with its worded steps. Each is brought up to date only when it is read."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._answers_taken: int | None = None
        #: The steps that have been worded are kept by the number of their event.
        self._steps: dict[int, TraceStep] = {}

    def catch_up(self, answers: list[Answer]) -> None:
        if self._answers_taken is None:
            self.trace.advance()
        for answer in answers[self._answers_taken :]:
            self.trace.advance(answer)
        self._answers_taken = len(answers)

    def steps(self, presenter: Presenter, *, with_quiet_decisions: bool = True) -> list[TraceStep]:
        narrator = Narrator(presenter, in_detail=isinstance(self.trace, DetailedTrace))
        steps = []
        for number, event in enumerate(self.trace.events):
            if with_quiet_decisions or not narrator.is_a_quiet_decision(event):
                if number not in self._steps:
                    self._steps[number] = narrator.step_for(event)
                steps.append(self._steps[number])
        return steps


# The layers above need these of a run. They are no methods, because `Run` is public.


def trace_of(run: Run) -> Trace:
    return run._replayed().trace


def position_of(run: Run) -> Position:
    return run._positions[-1]


def last_step_of(run: Run) -> tuple[Position, Answer | None]:
    """Returns where the run was before it came to its position, and the answer that it took there."""
    if not run._answers:
        return run._start, None
    return run._positions[-2], run._answers[-1]


def presenter_of(run: Run) -> Presenter:
    return Presenter(run._context, run._lang, run._positions[-1].memory[ROSTER])


def report_of(run: Run) -> RunReport:
    presenter = presenter_of(run)
    replay = run._replayed()
    return report_on(replay.trace, replay.steps(presenter, with_quiet_decisions=False), presenter)


def recap_of(run: Run) -> Recap:
    return recap_of_trace(trace_of(run), run.steps, run.request, presenter_of(run))


def random_answer(request: Request, rng: random.Random) -> str | None:
    """Returns a fair roll or lot, or a pick with each distinct option equally likely, or None for a fact."""
    return random_word(request._need, request._offered, rng)


def roll_of(request: Request, faces: Sequence[str]) -> str | None:
    """Returns the answer for dice that are given in turn, or None while more of them are needed."""
    need = request._need
    assert isinstance(need, RollNeeded)
    word = ", ".join(faces)
    if rolled := read_rolled_dice(need, word):
        return word_for_rolled_dice(need, rolled)
    if len(faces) < need.throw.dice.number or need.throw.dice.explodes:
        return None
    return word
