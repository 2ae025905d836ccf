"""Runs a parameter sweep: the odds for each combination of some varied values."""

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
from .sweep_axes import AxisValues, SweepAxis, SweepTarget, axis_for, too_many_combinations, with_value

#: Processes take a second or two to start and to warm up. They pay only if more work than this is left.
_SECONDS_ALONE = 6.0


@dataclass(frozen=True)
class SweepCell:
    """The result for one combination of the varied values."""

    #: Each varied name has this value in the cell.
    given: dict[str, Value]
    #: A cell has either odds or an error.
    odds: Odds | None
    error: TrampelError | None

    def as_dict(self) -> dict[str, Any]:
        if self.odds:
            return {"given": self.given, **self.odds.as_dict()}
        assert self.error
        return {"given": self.given, "error": self.error.as_dict()["error"]}


@dataclass(frozen=True)
class Sweep:
    """The result of a sweep, with a cell for each combination."""

    axes: list[SweepAxis]
    #: The last axis changes from one cell to the next.
    cells: list[SweepCell]
    #: These are all outcomes of the flow, in its order.
    outcomes: Sequence[str] = ()

    def as_list(self) -> list[dict[str, Any]]:
        """Returns the sweep as JSON data."""
        return [cell.as_dict() for cell in self.cells]


@dataclass(frozen=True)
class SweepOptions:
    """The limits of a sweep, and how it is run."""

    #: The limits on positions and on seconds hold for each cell.
    positions: int
    seconds: float | None
    workers: int
    progress: Progress | None


def sweep(
    procedure: Procedure,
    vary: Mapping[str, AxisValues],
    question: OddsQuestion,
    lang: str,
    options: SweepOptions,
) -> Sweep:
    """Works out all cells. A fault that they would all have raises `InputError`, if it can be told
    beforehand.
    """
    state = open_data(question.state, procedure.finder)
    settings = procedure.plain_settings(procedure.saved_settings(state), question.settings)
    question = replace(question, state=state, settings=settings)
    question.formulas(procedure)
    presenter = procedure.presenter(settings, lang)
    axes = [axis_for(path, values, state, presenter) for path, values in vary.items()]
    plan = _Plan(axes, question, lang, replace(options, progress=None))
    if plan.size > limits.COMBINATIONS:
        raise too_many_combinations()
    _check_targets_differ(axes)
    cells: dict[int, SweepCell] = {}
    for number, cell in _solved_cells(procedure, plan, options):
        cells[number] = cell
        if options.progress:
            options.progress(len(cells), plan.size)
    return Sweep(axes, [cells[number] for number in range(plan.size)], procedure.rules.chart.outcomes)


def _check_targets_differ(axes: Sequence[SweepAxis]) -> None:
    first_names: dict[SweepTarget, str] = {}
    for axis in axes:
        if first_names.setdefault(axis.target, axis.name) != axis.name:
            raise InputError(Finding("duplicate-key", Message("varied-twice", path=axis.name)))


@dataclass(frozen=True)
class _Plan:
    """A picklable description of a sweep: all that another process needs besides the rules."""

    axes: list[SweepAxis]
    question: OddsQuestion
    lang: str
    #: The callback for progress is left out, since it cannot be sent.
    options: SweepOptions

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self.axes)


def _solved_cells(
    procedure: Procedure, plan: _Plan, options: SweepOptions
) -> Iterator[tuple[int, SweepCell]]:
    """Yields each cell with its number. Once the rest looks long, it is shared out among processes."""
    solver = _CellSolver(procedure, plan, options.progress)
    seconds: list[float] = []
    for number in range(plan.size):
        # The first cell also compiles the rules, and any one may be held up.
        seconds_left = min(seconds[-2:], default=0) * (plan.size - number)
        is_long = (len(seconds) > 1 or sum(seconds) > _SECONDS_ALONE / 2) and seconds_left > _SECONDS_ALONE
        if is_long and options.workers > 1 and plan.size - number > 1:
            shares = [range(later, later + 1) for later in range(number, plan.size)]
            workers = min(options.workers, limits.WORKERS, len(shares))
            for share, cell in in_processes(partial(_job, procedure.spec(None), plan), shares, workers):
                yield share.start, cell
            return
        started = time.monotonic()
        yield number, solver.cell(number)
        seconds.append(time.monotonic() - started)


def _job(spec: ProcedureSpec, plan: _Plan) -> Job[SweepCell]:
    solver = _CellSolver(spec.procedure(), plan, None)
    return lambda share: solver.cell(share.start)


class _CellSolver:
    """A solver for the cells of one sweep, which share a cache of region summaries."""

    def __init__(self, procedure: Procedure, plan: _Plan, progress: Progress | None) -> None:
        self._procedure = procedure
        self._plan = plan
        self._progress = progress
        self._combinations = list(product(*(axis.values for axis in plan.axes)))
        self._summaries: SummaryCache = {}

    def cell(self, number: int) -> SweepCell:
        plan = self._plan
        values = self._combinations[number]
        given = {axis.name: value for axis, value in zip(plan.axes, values, strict=True)}
        progress = partial(self._heartbeat, number) if self._progress else None
        budget = Budget(plan.options.positions, plan.options.seconds, progress)
        try:
            with speaking(plan.lang):
                found = odds(self._procedure, self._question(values), plan.lang, budget, self._summaries)
        except TrampelError as error:
            return SweepCell(given, None, type(error)(*error.findings))
        # A request holds compiled rules, which cannot be sent.
        return SweepCell(given, replace(found, best=found.best and replace(found.best, pick=None)), None)

    def _heartbeat(self, number: int, _done: int, _total: int) -> None:
        """Reports the same progress again, so that one long cell gives a sign of life."""
        assert self._progress
        self._progress(number, self._plan.size)

    def _question(self, values: Sequence[Value]) -> OddsQuestion:
        question = self._plan.question
        state = question.state
        settings = dict(open_data(question.settings, self._procedure.finder))
        for axis, value in zip(self._plan.axes, values, strict=True):
            if axis.target.is_setting:
                settings[axis.target.name] = value
            else:
                state = with_value(state, axis.target, value, self._procedure.rules)
        return replace(question, state=state, settings=settings)
