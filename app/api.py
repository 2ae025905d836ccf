"""The public Python API, which docs/api.md describes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from trampel.engine.api import (
    Budget,
    Data,
    Finding,
    FolderGames,
    InputError,
    Procedure,
    Progress,
    Run,
    limits,
    open_data,
    presenter_of,
    speaking,
    tools,
    trace_of,
    validation,
)
from trampel.engine.api.odds import Odds, OddsQuestion, odds
from trampel.engine.api.tools import Difference, Exploration, SearchOptions, Sweep, TestResults
from trampel.engine.messages import language

from .i18n import Message
from .packs import FINDER, example_files, locate_all

if TYPE_CHECKING:
    from trampel.render import Drawing
    from trampel.render.importing import ImportedFlow

#: A name is a path, or the name of something bundled.
Name = str | os.PathLike[str]


class Flow:
    """A flow is a checked chart with its game and sub-flows. `load` makes it."""

    def __init__(self, procedure: Procedure, lang: str) -> None:
        rules = procedure.rules
        self._procedure = procedure
        self._lang = rules.language(lang)
        self.name: str = rules.chart.name
        self.title: str = rules.chart.title(self._lang)
        self.outcomes: list[str] = rules.chart.outcomes
        #: Loading has come across these warnings. `validate` looks for more.
        self.warnings: list[Finding] = [warning.in_language(self._lang) for warning in rules.warnings]

    def __repr__(self) -> str:
        return f"<Flow {self.name!r}>"

    def start(
        self,
        state: Data = None,
        settings: Data = None,
        *,
        ask: bool = False,
        values: Mapping[str, object] | None = None,
        why: bool = False,
    ) -> Run:
        """Checks the state and runs to the first request. With `ask`, every question is asked instead.

        `values` go over those of the state. With `why`, the run's steps leave nothing out.
        """
        if values:
            with speaking(self._lang):
                state = self._procedure.state_with(state, values)
        return self._procedure.start(state, settings, self._lang, ask, why)

    def render(
        self,
        format: str = "svg",
        *,
        settings: Data = None,
        run: Run | None = None,
        conditions: bool = False,
        page: str | None = None,
        landscape: bool | None = None,
        layout: str | None = None,
    ) -> Drawing:
        """Draws the chart. With a `run` of this flow, it shows that run's settings and path.

        `landscape` turns a page, or keeps it upright; by default the better way round is taken.
        With `layout="dot"`, Graphviz lays the chart out.
        """
        if format == "html" and page is None and landscape is None and run is None and layout is None:
            return interview(self, settings=settings, conditions=conditions)
        # Most programs and commands draw nothing, and start sooner without this.
        from trampel.render import diagram_of, draw

        with speaking(self._lang):
            presenter = presenter_of(run) if run else self._procedure.presenter(settings, self._lang)
            if presenter.rules is not self._procedure.rules:
                raise InputError(Finding("bad-value", Message("run-of-another-flow")))
            trace = trace_of(run) if run else None
            diagram = diagram_of(presenter, conditions=conditions, trace=trace)
            return draw(diagram, format, page, landscape, layout)

    def odds(
        self,
        state: Data = None,
        settings: Data = None,
        *,
        answers: Iterable[str | int] = (),
        measures: Iterable[str] = (),
        best: str | Iterable[str] | None = None,
        player: str | None = None,
        max_states: int = limits.POSITIONS,
        max_seconds: float | None = None,
        values: Mapping[str, object] | None = None,
        progress: Progress | None = None,
    ) -> Odds:
        """Returns the exact odds from the position after `answers`. `values` go over those of the state."""
        with speaking(self._lang):
            state = self._procedure.state_with(state, values)
            question = _question(state, settings, answers, measures, best, player)
            budget = Budget(max_states, max_seconds, progress)
            return odds(self._procedure, question, self._lang, budget)

    def sweep(
        self,
        vary: Mapping[str, str | Iterable[object]],
        state: Data = None,
        settings: Data = None,
        *,
        answers: Iterable[str | int] = (),
        measures: Iterable[str] = (),
        best: str | Iterable[str] | None = None,
        player: str | None = None,
        max_states: int = limits.POSITIONS,
        max_seconds: float | None = None,
        values: Mapping[str, object] | None = None,
        workers: int = 1,
        progress: Progress | None = None,
    ) -> Sweep:
        """Returns the odds for each combination of the values in `vary`, such as `{"tanks": "0..3"}`."""
        with speaking(self._lang):
            state = self._procedure.state_with(state, values)
            question = _question(state, settings, answers, measures, best, player)
            effort = tools.SweepOptions(max_states, max_seconds, workers, progress)
            return tools.sweep(self._procedure, vary, question, self._lang, effort)

    def export(self, odds: Odds | Sweep, format: str = "csv") -> Drawing:
        """Returns this flow's odds as a table for a spreadsheet, or as a plot: `svg`, `png` or `pdf`."""
        from .odds_output import export

        with speaking(self._lang):
            return export(odds, format, self.title, self._lang)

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
        search = SearchOptions(bounds, max_states, workers, progress)
        with speaking(self._lang):
            return tools.explore(self._procedure, settings, search, self._lang)


def load(flow: Name, *, game: Name | None = None, lang: str | None = None, to_draw: bool = False) -> Flow:
    """Loads a bundled flow by name, or a file. `game` replaces the game file that the flow names.

    With `to_draw`, a loop with no way out is only a warning.
    """
    lang = language(lang)
    with speaking(lang):
        return Flow(Procedure.load(FINDER.locate(flow), FINDER, _locate_if_given(game), to_draw), lang)


def booklet(
    *flows: Flow,
    settings: Data = None,
    conditions: bool = False,
    page: str | None = None,
    landscape: bool | None = None,
) -> Drawing:
    """Returns one PDF of these flows and of those that they call, with their settings and assumptions."""
    from trampel.render import draw_booklet

    if not flows:
        raise InputError(Finding("bad-value", Message("booklet-without-flows")))
    lang = flows[0]._lang
    with speaking(lang):
        presenters = [flow._procedure.presenter(settings, lang) for flow in flows]
        house_rules = tools.differences_from_print([flow._procedure for flow in flows], [lang])[lang]
    return draw_booklet(presenters, house_rules, conditions=conditions, page=page, landscape=landscape)


def interview(*flows: Flow, settings: Data = None, conditions: bool = False) -> Drawing:
    """Returns one HTML file that asks the questions of these flows, with their sub-flows and charts."""
    from trampel.render import FORMATS, Drawing

    from .one_file import one_file

    if not flows:
        raise InputError(Finding("bad-value", Message("booklet-without-flows")))
    lang = flows[0]._lang
    with speaking(lang):
        with_settings = [(flow._procedure, settings) for flow in flows]
        html = one_file(with_settings, lang, conditions=conditions)
    return Drawing(FORMATS["html"].seal.apply(html.encode()))


def publish(
    folder: str | os.PathLike[str],
    path: Name | None = None,
    *,
    settings: Data = None,
    game: Name | None = None,
    lang: str | None = None,
    runtime: str | os.PathLike[str] | None = None,
    editor: bool = False,
) -> list[Path]:
    """Writes the page for the flows at `path`, or the bundled ones, as a static site. Returns its files."""
    from . import publishing
    from .web import Catalog

    with speaking(language(lang)):
        source = None if path is None else locate_all([path])[0]
        registry = Catalog(source, _locate_if_given(game), [open_data(settings, FINDER)]).registry()
        given_runtime = None if runtime is None else Path(runtime)
        return publishing.publish(
            registry,
            Path(folder),
            language(lang),
            fixes_lang=bool(lang),
            runtime=given_runtime,
            editor=editor,
        )


def validate(
    *paths: Name,
    flow: Name | None = None,
    game: Name | None = None,
    settings: Data = None,
    lang: str | None = None,
) -> list[Finding]:
    """Returns all problems in these files, folders or packs. `flow` and `settings` are for states."""
    lang = language(lang)
    with speaking(lang):
        options = validation.ValidationOptions(
            finder=FINDER,
            lang=lang,
            flow=_locate_if_given(flow),
            game=_locate_if_given(game),
            settings=[settings],
        )
        return validation.validate(locate_all(paths), options)


def run_examples(*paths: Name, game: Name | None = None, lang: str | None = None) -> TestResults:
    """Runs the examples of these flows, editions, folders or bundled packs."""
    lang = language(lang)
    with speaking(lang):
        located = locate_all(paths)
        given = _locate_if_given(game)
        games = FolderGames(located, FINDER, given)
        return tools.run_examples(example_files(located, given), FINDER, games, lang)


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
    """Returns what changed, and which states within bounds can go differently with the same answers."""
    old_side = tools.DiffSide(old._procedure, old_settings)
    new_side = tools.DiffSide(new._procedure, new_settings)
    with speaking(new._lang):
        return tools.diff(old_side, new_side, SearchOptions(bounds, max_states, workers, progress), new._lang)


def import_chart(file: str | os.PathLike[str], *, lang: str | None = None) -> ImportedFlow:
    """Makes a flow of a Mermaid, DOT or draw.io flowchart. It writes nothing."""
    from trampel.render import importing

    lang = language(lang)
    with speaking(lang):
        return importing.import_chart(Path(file), lang)


def _question(
    state: Data,
    settings: Data,
    answers: Iterable[str | int],
    measures: Iterable[str],
    best: str | Iterable[str] | None,
    player: str | None,
) -> OddsQuestion:
    objectives = [best] if isinstance(best, str) else list(best or ())
    if player is not None and not objectives:
        raise InputError(Finding("bad-value", Message("player-without-best")))
    return OddsQuestion(
        state=state,
        settings=settings,
        answers=list(answers),
        measures=[measures] if isinstance(measures, str) else list(measures),
        best=objectives,
        player=player,
        origins=("--measure", "--best"),
    )


def _locate_if_given(name: Name | None) -> Path | None:
    if name is None:
        return None
    return FINDER.locate(name)
