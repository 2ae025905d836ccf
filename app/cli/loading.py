"""Loads a flow, its settings and a state, as the options say."""

from __future__ import annotations

import json
import sys
from copy import copy
from dataclasses import replace
from pathlib import Path

from trampel.engine.api import Data, Finding, InputError, Rules, fold, limits, open_data, read_data, types
from trampel.engine.api.odds import Odds
from trampel.engine.messages import cause_of

from ..api import Flow, load
from ..i18n import Message
from ..packs import FINDER, flows_with_games, sub_flows
from ..shared_settings import check_settings, own_settings
from .options import PositionOptions, RenderOptions, RuleOptions
from .terminal.console import Console

STANDARD_INPUT = "-"


class LoadedFlow:
    """Holds a flow with its settings. It prints the flow's warnings as it loads."""

    def __init__(self, name: str | Path, options: RuleOptions) -> None:
        self.flow = load(
            name, game=options.game, lang=options.lang, to_draw=isinstance(options, RenderOptions)
        )
        #: This console speaks the language that the flow does.
        self.console = Console(self.flow._lang)
        self.console.print_findings_aside(self.flow.warnings)
        procedure = self.flow._procedure
        if isinstance(options, PositionOptions):
            _check_is_the_right_flag(procedure.rules, options)
        self._is_json = options.as_json
        #: These include settings that are given at their defaults, as they too override those of a saved
        #: state.
        self.given_settings = procedure.plain_settings(options.settings_file, options.set_values)
        self.settings = procedure.tidy_settings(self.given_settings)
        #: No output may replace these files.
        self.inputs = [Path(source.name) for source in procedure.rules.sources]
        if options.settings_file:
            self.inputs.append(FINDER.locate(options.settings_file, state=True))

    @property
    def asked_name(self) -> str:
        """The name of the flow that was asked for, though the game may have replaced it by another."""
        return self.flow._procedure.path.stem

    def sub_flow_at(self, path: Path) -> LoadedFlow | None:
        """Returns the sub-flow in this file as this flow calls it, or None if it calls none there."""
        procedure = self.flow._procedure
        for chart in procedure.rules.charts:
            if chart.path == path:
                inner = copy(self)
                inner.flow = Flow(procedure.called(chart), self.console.lang)
                return inner
        return None

    def read_state(self, name: str | None) -> Data:
        """Reads the state, and says which of the settings that it was saved with hold."""
        state = self._open_state(name)
        saved = self.flow._procedure.saved_settings(state)
        holding = [f"{key}={_as_option(saved[key])}" for key in saved if key not in self.given_settings]
        if holding:
            say = self.console.print_aside if self._is_json else self.console.print
            say(Message("saved-settings-hold", settings=", ".join(holding)))
        return state

    def accepts(self, state: Data) -> bool:
        return self.flow._procedure.accepts(state, self.given_settings)

    def odds(self, state: Data) -> Odds:
        return self.flow.odds(state, self.given_settings)

    def _open_state(self, name: str | None) -> Data:
        if name == STANDARD_INPUT:
            piped: Data = read_data(_standard_input(), "<stdin>")
            return piped
        if name is not None:
            self.inputs.append(FINDER.locate(name, state=True))
        state: Data = open_data(name, FINDER)
        return state


def load_all(given: list[Path], options: RuleOptions) -> list[LoadedFlow]:
    """Loads each chart once. A sub-flow that uses its caller's names is loaded as that caller has it."""
    games = flows_with_games(given, FINDER.locate(options.game) if options.game else None)
    loaded: dict[Path, LoadedFlow] = {}
    errors: dict[Path, InputError] = {}
    without_settings = replace(options, settings_file=None, set_values={})
    for path, game in games.items():
        try:
            loaded[path] = LoadedFlow(path, replace(without_settings, game=game))
        except InputError as error:
            errors[path] = error
    callers = list(loaded.values())
    for path, refusal in errors.items():
        inner = next(filter(None, (caller.sub_flow_at(path) for caller in callers)), None)
        if inner is None:
            raise refusal
        loaded[path] = inner
    # A flow that the game replaces is the same chart as the one that stands in for it.
    by_file: dict[Path, LoadedFlow] = {}
    for path in games:
        by_file.setdefault(loaded[path].flow._procedure.rules.chart.path.resolve(), loaded[path])
    charts = list(by_file.values())
    _apply_settings(charts, options)
    return charts


def without_sub_flows(charts: list[LoadedFlow]) -> list[LoadedFlow]:
    """Leaves out the flows that are only there for the others to call."""
    called = sub_flows(chart.flow._procedure for chart in charts)
    return [chart for chart in charts if chart.flow._procedure.rules.chart.path.resolve() not in called]


def _apply_settings(charts: list[LoadedFlow], options: RuleOptions) -> None:
    """Gives each chart those of the settings that it declares."""
    layers = [open_data(options.settings_file, FINDER), options.set_values]
    check_settings([chart.flow._procedure for chart in charts], layers)
    for chart in charts:
        chart.settings = chart.given_settings = own_settings(chart.flow._procedure, layers)
        if options.settings_file:
            chart.inputs.append(FINDER.locate(options.settings_file, state=True))


def _as_option(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).strip('"')


def _check_is_the_right_flag(rules: Rules, options: PositionOptions) -> None:
    """Raises `InputError` if `--set` names a value of the state, or `--with` a setting."""
    state = types.by_spelling(rules.state_declarations)
    settings = types.by_spelling(rules.setting_declarations)
    for name in options.set_values:
        if fold(name) in state.keys() - settings.keys():
            raise InputError(Finding("unknown-key", Message("is-state-not-setting", name=name)))
    for name in options.state_values:
        if fold(name) in settings.keys() - state.keys():
            raise InputError(Finding("unknown-key", Message("is-setting-not-state", name=name)))


def _standard_input() -> bytes:
    try:
        # One byte past the limit shows that it is exceeded.
        return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(Finding("unreadable", Message("cannot-read-input", cause=cause_of(error)))) from None
