"""Loads a flow, its settings and a state, as the options say."""

from __future__ import annotations

import json
import sys
from copy import copy
from pathlib import Path

from trampel.engine.api import Data, Finding, InputError, Rules, fold, limits, open_data, read_data, types
from trampel.engine.messages import cause_of

from ..api import Flow, load
from ..i18n import Message
from ..packs import FINDER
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

    def _open_state(self, name: str | None) -> Data:
        if name == STANDARD_INPUT:
            piped: Data = read_data(_standard_input(), "<stdin>")
            return piped
        if name is not None:
            self.inputs.append(FINDER.locate(name, state=True))
        state: Data = open_data(name, FINDER)
        return state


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
