"""Holds loaded rules with all that is compiled from them, and starts runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from ..analysis.target import SearchTarget
from ..checking.inputs.states import read_settings
from ..compiling.codegen import compile_formula
from ..compiling.compiler import compile_program
from ..errors import InputError, TrampelError
from ..findings import Finding
from ..model.charts import Chart
from ..model.declarations import Declaration
from ..model.formulas import Formula
from ..model.rules import Rules
from ..model.types import Value, as_data
from ..name_log import note_lookup
from ..presentation.afterwards import afterwards_of
from ..presentation.presenter import Presenter
from ..reading.files import Finder
from ..running.constants import Constants, default_constants
from ..running.context import RunContext
from ..running.ops import Evaluator
from ..running.program import Program
from .data_files import Data, open_data, with_values
from .initial_state import InitialStateBuilder
from .run import Run
from .saved_settings import saved_settings_in

#: This function checks an expression about a finished run. It is also told what messages call its origin.
CheckMeasure = Callable[[str, str], Formula]

_MEASURES_REMEMBERED = 32


class Procedure:
    """A flow's rules, ready to run. Each program and state builder is compiled when it is first needed."""

    def __init__(
        self,
        rules: Rules,
        finder: Finder,
        game: Path | None = None,
        check_measure: CheckMeasure | None = None,
        path: Path | None = None,
    ) -> None:
        """Takes checked rules. Without `check_measure`, the procedure has only their own measures.

        `path` is the flow that was asked for, where the game may have replaced it by another.
        """
        self.rules = rules
        self.path = path or rules.chart.path
        self.finder = finder
        self.game = game
        self.defaults: Constants = default_constants(self.rules)
        self._check_measure = check_measure
        self.check_measure = lru_cache(_MEASURES_REMEMBERED)(self._checked_measure)
        self.builder_for_measures = lru_cache(_MEASURES_REMEMBERED)(self._builder_for_measures)
        self._called: dict[Chart, Procedure] = {}

    @classmethod
    def load(cls, path: Path, finder: Finder, game: Path | None = None, to_draw: bool = False) -> Procedure:
        """Loads a flow. `game` stands in for the game file that it names. Raises `InputError`."""
        # A published site gets its rules checked, and has none of the libraries for that.
        from ..checking.loading import load_rules

        loaded = load_rules(path, game, finder, to_draw=to_draw)
        return cls(loaded.rules, finder, game, loaded.check_measure, path)

    def is_current(self, finder: Finder) -> bool:
        """Tells whether each file that the rules were loaded from still reads the same."""
        return all(map(finder.still_reads, self.rules.sources))

    @cached_property
    def program(self) -> Program:
        return compile_program(self.rules)

    @cached_property
    def builder(self) -> InitialStateBuilder:
        return InitialStateBuilder(self.program)

    @cached_property
    def lenient_builder(self) -> InitialStateBuilder:
        return InitialStateBuilder(self.program, lenient=True)

    @cached_property
    def partial_builder(self) -> InitialStateBuilder:
        return InitialStateBuilder(self.program, lenient=True, is_partial=True)

    @cached_property
    def interview_builder(self) -> InitialStateBuilder:
        return InitialStateBuilder(compile_program(self.rules, interview=True))

    @cached_property
    def ensure(self) -> dict[str, Evaluator]:
        return {name: Evaluator(formula, compile_formula) for name, formula in self.rules.ensure.items()}

    def called(self, chart: Chart) -> Procedure:
        """Returns one of the sub-flows by itself, for an interview or a drawing, with all house rules in
        force.
        """
        if chart not in self._called:
            charts = self.rules.charts[: self.rules.charts.index(chart) + 1]
            rules = replace(self.rules, chart=chart, charts=charts, measures={}, ensure={})
            self._called[chart] = Procedure(rules, self.finder, self.game)
        return self._called[chart]

    def _checked_measure(self, text: str, origin: str) -> Formula:
        assert self._check_measure
        return self._check_measure(text, origin)

    def _builder_for_measures(self, measures: tuple[Formula, ...]) -> InitialStateBuilder:
        """Returns a builder whose runs keep to their end all that these measures read."""
        if self.program.keeps_to_the_end(measures):
            return self.builder
        return InitialStateBuilder(compile_program(self.rules, measures=measures))

    def _read_settings(self, *layers: Data) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for layer in layers:
            values |= read_settings(open_data(layer, self.finder), self.rules.setting_declarations)
        return values

    def constants(self, settings: Data) -> Constants:
        if settings is None:
            return self.defaults
        constants = dict(self.defaults)
        for name, value in self._read_settings(settings).items():
            constants[self.rules.settings[name].declaration] = value
        return constants

    def saved_settings(self, state: object) -> dict[str, Value]:
        """Returns the settings that an opened state was saved with, as far as these rules have them."""
        saved = saved_settings_in(state)
        if saved is None:
            return {}
        for name in saved.values:
            note_lookup(name, self.rules.setting_declarations, saved.span)
        known = {name: value for name, value in saved.values.items() if name in self.rules.settings}
        try:
            return self.plain_settings(known)
        except InputError as error:
            at_the_comment = [Finding.at(found.id, saved.span, found.content) for found in error.findings]
            raise InputError(*at_the_comment) from None

    def settings_for(self, state: Data, settings: Data) -> Data:
        """Returns the settings, laid over those that the opened state was saved with."""
        saved = self.saved_settings(state)
        return self.plain_settings(saved, settings) if saved else settings

    def plain_settings(self, *layers: Data) -> dict[str, Value]:
        """Returns all settings that are given, as plain data. A later layer wins."""
        return {name: as_data(value) for name, value in self._read_settings(*layers).items()}

    def tidy_settings(self, *layers: Data) -> dict[str, Value]:
        """Returns the settings that differ from their defaults, as plain data. A later layer wins."""
        declarations = self.rules.setting_declarations
        values = self._read_settings(*layers).items()
        return {name: as_data(value) for name, value in values if value != declarations[name].default}

    def start(
        self,
        state: Data = None,
        settings: Data = None,
        lang: str = "en",
        ask: bool = False,
        why: bool = False,
    ) -> Run:
        """Starts a run, which with `ask` is an interview. With `why`, its report leaves nothing out."""
        builder = self.interview_builder if ask else self.builder
        try:
            if type(state) is not dict:
                state = open_data(state, self.finder)
                settings = self.settings_for(state, settings)
            constants = self.constants(settings) if settings else self.defaults
            position, context = builder.begin(state, constants, lang)
        except TrampelError as error:
            # `speaking` would do, but entering it takes a tenth of a short run's time.
            error.set_language(lang)
            raise
        return Run(position, context, lang, why)

    def state_with(self, state: Data, values: Mapping[str, object] | None) -> Data:
        if not values:
            return state
        return with_values(open_data(state, self.finder), values, self.rules.state_by_spelling)

    def missing_values(self, state: Data) -> list[Declaration]:
        """Returns the values that a run needs and the state lacks. Any other fault raises `InputError`."""
        start, _ = self.lenient_builder.read(open_data(state, self.finder), self.defaults)
        needed = [variable for name, variable in self.rules.state.items() if name in self.builder.needed]
        lacking = [variable.declaration for variable in needed if start.memory[variable.slot] is None]
        return [declaration for declaration in lacking if declaration.needs_value]

    def accepts(self, state: Data, settings: Data = None) -> bool:
        try:
            opened = open_data(state, self.finder)
            self.builder.begin(opened, self.constants(self.settings_for(opened, settings)))
        except TrampelError:
            return False
        return True

    def presenter(self, settings: Data, lang: str) -> Presenter:
        """Returns a presenter for texts that depend on the settings alone, such as those of boxes."""
        program = self.program
        return Presenter(RunContext(program, self.constants(settings), tuple(program.blank_memory), {}), lang)

    def target(self, settings: Data) -> SearchTarget:
        begin = partial(self.builder.begin_if_legal, self.constants(settings))
        return SearchTarget(self.program, begin, self.ensure, afterwards_of(self.program))

    def spec(self, settings: Data) -> ProcedureSpec:
        return ProcedureSpec(self.path, self.finder, self.game, self.tidy_settings(settings))


@dataclass(frozen=True)
class ProcedureSpec:
    """A picklable description from which another process loads a flow again, as compiled rules cannot be
    sent.
    """

    path: Path
    finder: Finder
    game: Path | None
    settings: dict[str, Value]

    def procedure(self) -> Procedure:
        return Procedure.load(self.path, self.finder, self.game)

    def target(self) -> SearchTarget:
        return self.procedure().target(self.settings)
