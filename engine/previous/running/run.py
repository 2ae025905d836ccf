"""A run: its positions so far, and its ruling on demand."""

from __future__ import annotations

import random
from contextlib import suppress
from typing import Any

from ...errors import AnswerError, TrampelError
from ...findings import Finding
from ..expressions.runtime import IDS
from ..phrases import say
from .assumptions import assumptions
from .constants import RunConstants
from .machine import Position, step
from .requests import Request, random_answer, read_answer
from .ruling import Ruling, ruling_of
from .show import Presenter
from .trace import Tracer


class Run:
    """One run of a flow. `Flow.start` makes it."""

    __slots__ = ("_answers", "_k", "_lang", "_positions", "_request", "_start", "_traced", "_tracer")
    _traced: int

    def __init__(self, start: Position, k: RunConstants, lang: str) -> None:
        self._start, self._k, self._lang = start, k, lang
        #: Each as the step function took it, and as text.
        self._answers: list[tuple[Any, str]] = []
        self._tracer: Tracer | None = None
        self._request: Request | None = None
        try:
            self._positions = [step(k.program, k, start)]
        except TrampelError as error:
            raise self._with_trace(error) from None

    @property
    def request(self) -> Request | None:
        """What the run waits for, or None once it has ended."""
        position = self._positions[-1]
        if position.need and self._request is None:
            self._request = Request(position, Presenter(self._k.program.rules, self._k, self._lang))
        return self._request

    @property
    def outcome(self) -> str | None:
        position = self._positions[-1]
        return None if position.need else position.outcome

    @property
    def answers(self) -> list[str]:
        return [word for _, word in self._answers]

    def answer(self, answer: str | int | bool) -> None:
        """Answers the request. If that raises an error, the run is as it was."""
        if self.request is None:
            left_over = Finding("answer-left-over", say("already_ended", self._lang, word=answer))
            raise self._with_trace(AnswerError(left_over))
        try:
            value, word = read_answer(self.request, answer)
        except AnswerError as error:
            raise self._with_trace(error) from None
        try:
            self._positions.append(step(self._k.program, self._k, self._positions[-1], value))
        except TrampelError as error:
            raise self._with_trace(error, (value, word)) from None
        self._answers.append((value, word))
        self._request = None

    def undo(self) -> None:
        """Takes back the last answer."""
        if not self._answers:
            raise AnswerError(Finding("nothing-to-undo", say("nothing_to_undo", self._lang)))
        del self._positions[-1], self._answers[-1]
        self._request = self._tracer = None

    def auto(self, seed: int | random.Random | None = None) -> None:
        """Rolls and picks by chance, up to the end or to a fact that only a person knows."""
        rng = seed if isinstance(seed, random.Random) else random.Random(seed)
        while self.request and (answer := random_answer(self.request, rng)):
            self.answer(answer)

    def text(self) -> str:
        """The ruling so far, to be read aloud."""
        return str(ruling_of_run(self))

    def as_dict(self) -> dict[str, Any]:
        """What `trampel run --json` prints."""
        trace, request = trace_of(self), self.request
        return {
            "status": "waiting" if request else "ended",
            "outcome": self.outcome,
            "request": request and request.as_dict(),
            "path": list(trace.path),
            "removed": [self._k[IDS][record] for record in trace.removed],
            "state": trace.show.state(self._positions[-1].memory),
            "answers": self.answers,
            "assumptions": [found.as_dict() for found in assumptions(trace.k, trace.rulings, trace.show)],
            "steps": [entry.as_dict() for entry in trace.steps],
        }

    def _with_trace(self, error: TrampelError, *failing: tuple[Any, str]) -> TrampelError:
        tracer = Tracer(self._start, Presenter(self._k.program.rules, self._k, self._lang))
        with suppress(TrampelError):  # The replay meets the same error.
            for answer in ((None, ""), *self._answers, *failing):
                tracer.advance(*answer)
        error.steps = [entry.as_dict() for entry in tracer.steps]
        return error


def trace_of(run: Run) -> Tracer:
    """The trace, brought up to date. A run that nobody reads never pays for one."""
    if run._tracer is None:
        run._tracer, run._traced = Tracer(run._start, Presenter(run._k.program.rules, run._k, run._lang)), 0
        run._tracer.advance()
    for answer in run._answers[run._traced :]:
        run._tracer.advance(*answer)
    run._traced = len(run._answers)
    return run._tracer


def position_of(run: Run) -> Position:
    return run._positions[-1]


def ruling_of_run(run: Run) -> Ruling:
    return ruling_of(trace_of(run))
