"""Odds for each combination of some varied values."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod
from typing import Any

from .. import limits
from ..analysis.budget import Budget, Progress
from ..analysis.mdp.tracking import SummaryCache
from ..analysis.parallel import Job, in_processes
from ..errors import InputError, TrampelError, speaking
from ..findings import Finding
from ..messages import Message
from ..model.types import Value
from ..playing.data_files import open_data
from ..playing.procedure import Procedure, ProcedureSpec
from .odds import Odds, OddsQuestion, odds
from .sweep_axes import AxisValues, SweepAxis, axis_for, too_many_combinations, with_value

#: Processes take a second or two to start and to warm up. They pay only if more work than this is left.
_SECONDS_ALONE = 6.0


@dataclass(frozen=True)
class SweepCell:
    #: The value of each varied name.
    given: dict[str, Value]
    #: One of these is None.
    odds: Odds | None
    error: TrampelError | None

    def as_dict(self) -> dict[str, Any]:
        if self.odds:
            return {"given": self.given, **self.odds.as_dict()}
        assert self.error
        return {"given": self.given, "error": self.error.as_dict()["error"]}


@dataclass(frozen=True)
class Sweep:
    axes: list[SweepAxis]
    #: The last axis changes from one to the next.
    cells: list[SweepCell]
    #: All that the flow has, in its order.
    outcomes: Sequence[str] = ()

    def as_list(self) -> list[dict[str, Any]]:
        """The sweep as JSON."""
        return [cell.as_dict() for cell in self.cells]


@dataclass(frozen=True)
class SweepOptions:
    #: These two are for each cell.
    positions: int
    seconds: float | None
    workers: int
    progress: Progress | None


def sweep(
    procedure: Procedure,
    vary: Mapping[str, AxisValues],
    question: OddsQuestion,
    lang: str,
    effort: SweepOptions,
) -> Sweep:
    """What is wrong for all cells alike raises `InputError`, if it can be told beforehand."""
    state = open_data(question.state, procedure.finder)
    settings = procedure.plain_settings(procedure.saved_settings(state), question.settings)
    question = replace(question, state=state, settings=settings)
    question.formulas(procedure)
    presenter = procedure.presenter(settings, lang)
    axes = [axis_for(path, values, state, presenter) for path, values in vary.items()]
    _check_axes(axes)
    plan = _Plan(axes, question, lang, effort.positions, effort.seconds)
    cells: dict[int, SweepCell] = {}
    for number, cell in _worked_out(procedure, plan, effort):
        cells[number] = cell
        if effort.progress:
            effort.progress(len(cells), plan.size)
    return Sweep(axes, [cells[number] for number in range(plan.size)], procedure.rules.chart.outcomes)


def _check_axes(axes: Sequence[SweepAxis]) -> None:
    if prod(len(axis.values) for axis in axes) > limits.COMBINATIONS:
        raise too_many_combinations()
    first_names: dict[object, str] = {}
    for axis in axes:
        if first_names.setdefault(axis.place, axis.name) != axis.name:
            raise InputError(Finding("duplicate-key", Message("varied-twice", path=axis.name)))


@dataclass(frozen=True)
class _Plan:
    """All that another process needs, besides the rules."""

    axes: list[SweepAxis]
    question: OddsQuestion
    lang: str
    positions: int
    seconds: float | None

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self.axes)


def _worked_out(procedure: Procedure, plan: _Plan, effort: SweepOptions) -> Iterator[tuple[int, SweepCell]]:
    filler = _Filler(procedure, plan, effort.progress)
    seconds: list[float] = []
    for number in range(plan.size):
        # The first cell also compiles the rules, and any one may be held up.
        seconds_left = min(seconds[-2:], default=0) * (plan.size - number)
        is_long = (len(seconds) > 1 or sum(seconds) > _SECONDS_ALONE / 2) and seconds_left > _SECONDS_ALONE
        if is_long and effort.workers > 1 and plan.size - number > 1:
            shares = [range(later, later + 1) for later in range(number, plan.size)]
            workers = min(effort.workers, limits.WORKERS, len(shares))
            for share, cell in in_processes(partial(_job, procedure.spec(None), plan), shares, workers):
                yield share.start, cell
            return
        started = time.monotonic()
        yield number, filler.cell(number)
        seconds.append(time.monotonic() - started)


def _job(spec: ProcedureSpec, plan: _Plan) -> Job[SweepCell]:
    filler = _Filler(spec.procedure(), plan, None)
    return lambda share: filler.cell(share.start)


class _Filler:
    def __init__(self, procedure: Procedure, plan: _Plan, progress: Progress | None) -> None:
        self._procedure = procedure
        self._plan = plan
        self._progress = progress
        self._combinations = list(product(*(axis.values for axis in plan.axes)))
        self._known_crossings: SummaryCache = {}

    def cell(self, number: int) -> SweepCell:
        plan = self._plan
        values = self._combinations[number]
        given = {axis.name: value for axis, value in zip(plan.axes, values, strict=True)}
        progress = partial(self._still_at, number) if self._progress else None
        budget = Budget(plan.positions, plan.seconds, progress)
        try:
            with speaking(plan.lang):
                found = odds(
                    self._procedure, self._question(values), plan.lang, budget, self._known_crossings
                )
        except TrampelError as error:
            return SweepCell(given, None, type(error)(*error.findings))
        # A request holds compiled rules, which cannot be sent.
        return SweepCell(given, replace(found, best=found.best and replace(found.best, pick=None)), None)

    def _still_at(self, number: int, _done: int, _total: int) -> None:
        """One long cell is a sign of life too."""
        assert self._progress
        self._progress(number, self._plan.size)

    def _question(self, values: Sequence[Value]) -> OddsQuestion:
        question = self._plan.question
        state = question.state
        settings = dict(open_data(question.settings, self._procedure.finder))
        for axis, value in zip(self._plan.axes, values, strict=True):
            if axis.place.is_setting:
                settings[axis.place.name] = value
            else:
                state = with_value(state, axis.place, value, self._procedure.rules)
        return replace(question, state=state, settings=settings)
