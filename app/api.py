"""The Python API. docs/api.md describes it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from trampel.engine import api as engine
from trampel.engine.api import AnswerError as AnswerError
from trampel.engine.api import Budget, Data, Procedure, Progress, Recipe, language, limits
from trampel.engine.api import Difference as Difference
from trampel.engine.api import Exploration as Exploration
from trampel.engine.api import Finding as Finding
from trampel.engine.api import InputError as InputError
from trampel.engine.api import LimitError as LimitError
from trampel.engine.api import Odds as Odds
from trampel.engine.api import Request as Request
from trampel.engine.api import Run as Run
from trampel.engine.api import RunError as RunError
from trampel.engine.api import TestResults as TestResults
from trampel.engine.api import TrampelError as TrampelError
from trampel.render import Drawing as Drawing
from trampel.render import DrawingError as DrawingError
from trampel.render import diagram_of, draw

from .packs import example_files, locate_all

Name = str | os.PathLike[str]


class Flow:
    """A checked flow with its game and sub-flows. `load` makes it."""

    def __init__(self, procedure: Procedure, game: Path | None, lang: str) -> None:
        self._procedure, self._game, self._lang = procedure, game, procedure.rules.language(lang)
        chart = procedure.rules.chart
        self.name: str = chart.name
        self.title: str = chart.title(self._lang)
        self.outcomes: list[str] = chart.outcomes
        #: The warnings that loading came across; `validate` looks for more.
        self.warnings: list[Finding] = list(procedure.rules.warnings)

    def __repr__(self) -> str:
        return f"<Flow {self.name!r}>"

    def start(self, state: Data = None, settings: Data = None, *, ask: bool = False) -> Run:
        """Checks the state and runs to the first request. With `ask`, every question is asked instead."""
        return self._procedure.start(state, settings, self._lang, ask)

    def render(
        self,
        format: str = "svg",
        *,
        settings: Data = None,
        run: Run | None = None,
        conditions: bool = False,
        page: str | None = None,
    ) -> Drawing:
        """Draws the chart. With a `run` of this flow, it shows that run's settings and path."""
        trace = engine.trace_of(run) if run else None
        if trace and trace.show.rules is not self._procedure.rules:
            raise InputError(Finding("bad-value", "that run belongs to another flow"))
        show = trace.show if trace else self._procedure.presenter(settings, self._lang)
        return draw(diagram_of(show, conditions=conditions, trace=trace), format, page)

    def odds(
        self,
        state: Data = None,
        settings: Data = None,
        *,
        answers: Iterable[str | int] = (),
        measures: Iterable[str] = (),
        best: str | None = None,
        player: str | None = None,
        max_states: int = limits.POSITIONS,
    ) -> Odds:
        """Exact odds from the position after `answers`."""
        if player is not None and best is None:
            raise InputError(Finding("bad-value", "`player` says for whom `best` is played; give both"))
        measures = [measures] if isinstance(measures, str) else measures
        return engine.odds(
            self._procedure, state, settings, answers, measures, best, player, self._lang, Budget(max_states)
        )

    def explore(
        self,
        settings: Data = None,
        *,
        bounds: str | None = None,
        max_states: int = limits.STATES,
        workers: int = 1,
        progress: Progress | None = None,
    ) -> Exploration:
        """Tries every legal state within bounds, with every roll and pick."""
        search = engine.Search(bounds, max_states, workers, progress)
        return engine.explore(self._procedure, self._recipe(settings), search)

    def _recipe(self, settings: Data) -> Recipe:
        return Recipe(self._procedure.rules.chart.path, self._game, self._procedure.tidy_settings(settings))


def load(flow: Name, *, game: Name | None = None, lang: str | None = None) -> Flow:
    """Loads a bundled flow by name, or a file. `game` replaces the game file that the flow names."""
    game_path = _optional(game)
    return Flow(Procedure(engine.load_rules(engine.locate(flow), game_path)), game_path, language(lang))


def validate(
    *paths: Name,
    flow: Name | None = None,
    game: Name | None = None,
    settings: Data = None,
    lang: str | None = None,
) -> list[Finding]:
    """All problems in these files, folders or bundled packs. The other arguments are for states."""
    return engine.validate(locate_all(paths), _optional(flow), _optional(game), [settings], language(lang))


def run_examples(*paths: Name, game: Name | None = None, lang: str | None = None) -> TestResults:
    """Runs the examples of these flows, folders or bundled packs."""
    return engine.run_examples(example_files(locate_all(paths)), _optional(game), language(lang))


def diff(
    old: Flow,
    new: Flow,
    *,
    old_settings: Data = None,
    new_settings: Data = None,
    bounds: str | None = None,
    max_states: int = limits.STATES,
    workers: int = 1,
    progress: Progress | None = None,
) -> Difference:
    """What changed, and which states within bounds can get another ruling from the same rolls and picks."""
    recipes = old._recipe(old_settings), new._recipe(new_settings)
    search = engine.Search(bounds, max_states, workers, progress)
    return engine.diff((old._procedure, new._procedure), recipes, search, new._lang)


def _optional(name: Name | None) -> Path | None:
    return None if name is None else engine.locate(name)
