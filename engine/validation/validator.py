"""Sends each file to the checks for its kind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, assert_never

from ..analysis.bounds.initial_states import InitialStates
from ..checking.accepting import acceptances_in, unused_acceptances, without_accepted
from ..errors import FindingLog, InputError, TrampelError
from ..findings import CheckId, Finding, in_reading_order
from ..messages import Message
from ..model.charts import Chart, outcomes_of
from ..name_log import note_lookup
from ..playing.data_files import Data
from ..playing.example_files import open_examples, state_of
from ..playing.procedure import Procedure
from ..reading.files import Finder, files_under, saved_as_text
from ..reading.folder_games import FolderGames
from ..reading.text_suffix import TEXT_SUFFIX, renaming_advice
from ..reading.tree import Map, Tree, is_broken
from ..source import Source, Span
from ..spelling import fold, suggestion
from .constant_conditions import constant_conditions
from .data_checker import DataChecker
from .lint import missing_translations, unknown_players, unused_names
from .load_cache import LoadCache


@dataclass(frozen=True, kw_only=True)
class ValidationOptions:
    """The options of one validation."""

    finder: Finder
    lang: str
    #: States and settings are held against this flow, or by default against the one that suits each best.
    flow: Path | None = None
    #: This game stands in for the one that a flow names.
    game: Path | None = None
    #: The states are checked under these layers of settings. A later one wins.
    settings: Sequence[Data] = ()


def validate(paths: Sequence[Path], options: ValidationOptions) -> list[Finding]:
    validation = Validation(paths, options)
    for file in validation.files:
        validation.check(file)
    return validation.findings()


def _unread_file(path: Path) -> Finding:
    place = Span.at(Source(f"{path}{TEXT_SUFFIX}", []))
    return Finding.at("saved-as-text", place, Message("saved-as-text", advice=renaming_advice([path])))


def _is_hidden(path: Path) -> bool:
    """Tells whether a file is one that tools keep for themselves, as `.github/dependabot.yml` is."""
    return any(part.startswith(".") and part != ".." for part in path.parts)


class Validation:
    """A collector of the findings in some files and folders. Its files can be checked in any order."""

    def __init__(
        self, paths: Sequence[Path], options: ValidationOptions, earlier: Validation | None = None
    ) -> None:
        """Lists the files. It takes over each load of an `earlier` validation that still holds."""
        found = [files_under(path) if path.is_dir() else [path] for path in paths]
        self.files: list[Path] = list(dict.fromkeys(chain.from_iterable(found)))
        self.log = FindingLog()
        #: The rule files that were read are kept by name.
        self.trees: dict[str, Map] = {}
        self._paths = paths
        self._finder = options.finder
        self._lang = options.lang
        self._loads: LoadCache = LoadCache(options.finder, FolderGames(paths, options.finder, options.game))
        # A file that comes or goes can change what a name means.
        if earlier and earlier.files == self.files:
            self._loads.take_over(earlier._loads)
        self._data = DataChecker(self._loads, options.flow, options.settings, options.lang)
        self.log.extend(_unread_file(file) for path in paths for file in saved_as_text(path))
        if not self.files:
            self.log.extend([Finding("not-found", Message("no-rule-files"))])

    def findings(self) -> list[Finding]:
        """Returns the findings so far, without those that a file accepts."""
        names = set(map(str, self.files))
        own = acceptances_in(tree for name, tree in self.trees.items() if name in names)
        others = acceptances_in(tree for name, tree in self.trees.items() if name not in names)
        # Only the files that were asked for have had all checks, so only their `accept`s can be called idle.
        findings = without_accepted(self.log.findings, others)
        findings = [*without_accepted(findings, own), *unused_acceptances(findings, own)]
        return [finding.in_language(self._lang) for finding in in_reading_order(findings)]

    def check(self, path: Path) -> None:
        """Checks one file. Unless it was named itself, it may belong to another program."""
        is_named = path in self._paths and not _is_hidden(path)
        parsing = FindingLog()
        tree = self._finder.read_tree(path, parsing)
        if tree is not None and not is_named and not self._finder.is_meant_as_rules(tree, path):
            self._check_stray_file(path, tree, parsing.findings)
            return
        self.log.extend(parsing.findings)
        if tree is None:
            return
        kind = self._finder.kind_of(tree, path)
        try:
            match kind:
                case "flow" | "game":
                    self._check_rules(path, kind)
                case "examples":
                    self._check_examples(path)
                case "data":
                    self.log.extend(self._data.findings(path, tree, "wrong-kind"))
                case _:
                    assert_never(kind)
        except TrampelError as error:
            self.log.extend(error.findings)

    def _check_stray_file(self, path: Path, tree: Tree, parsing: Sequence[Finding]) -> None:
        """Checks a state or settings. Another program's file may use all of YAML, so its faults are none."""
        id: CheckId = "wrong-kind" if path.parent.name == "states" else "not-checked"
        try:
            findings = self._data.findings(path, tree, id)
        except TrampelError as error:
            findings = list(error.findings)
        # While the flows near it are broken, only their errors come back, and the file is not judged.
        is_ours = not findings or any(
            found.file == str(path) and found.id != "not-checked" for found in findings
        )
        self.log.extend([*parsing, *findings] if is_ours else findings)

    def _check_rules(self, path: Path, kind: Literal["flow", "game"]) -> None:
        load = self._loads.load(path, kind)
        if kind == "flow" and self._loads.depends_on_a_caller(path):
            return
        context = load.loader.context
        self.log.extend(load.loader.log.findings)
        self.trees.update({tree.span.source.name: tree for tree in load.loader.store.trees})
        self.log.extend(missing_translations(context.texts))
        self.log.extend(constant_conditions(context.conditions))
        self.log.extend(unknown_players(context.symbols))
        users = self._loads.users_of(path) if kind == "game" else [load]
        if kind == "game" and load.procedure:
            for flow, chart in self._loads.charts_under(path).items():
                self.log.extend(self._loads.new_findings(flow, chart))
                users.append(chart)
        if users and load.is_checked:
            self.log.extend(unused_names(path, load.loader, [user.loader for user in users]))
        if load.procedure and kind == "flow":
            _check_defaults_and_bounds(load.procedure, has_own_bounds="bounds" in self.trees[str(path)])

    def _check_examples(self, path: Path) -> None:
        examples, flow = open_examples(path, self._finder, self.log)
        if flow is None:
            return
        load = self._loads.load_for(path, flow)
        self.log.extend(load.loader.log.errors)
        if load.procedure:
            for example in examples:
                self._check_example(example, load.procedure)

    def _check_example(self, example: Map, procedure: Procedure) -> None:
        expect = example.map("expect")
        outcome = expect.scalar("outcome")
        outcomes = outcomes_of(procedure.rules.chart.nodes.values())
        for word in (outcome, *expect.map("odds")):
            note_lookup(word, outcomes)
        if outcome and not _may_name_an_end(outcome, procedure.rules.chart):
            message = Message("no-end-has-outcome", outcome=outcome, suggestion=suggestion(outcome, outcomes))
            self.log.add("unknown-value", outcome.span, message)
        try:
            if "error" not in expect and not is_broken(example.get("state")):
                constants = procedure.constants(example.map("settings"))
                lang = procedure.rules.language(self._lang)
                procedure.builder.begin(state_of(example, self._finder), constants, lang)
            procedure.lenient_builder.read(expect.map("state"), procedure.defaults)
        except InputError as error:
            self.log.extend(error.findings)


def _may_name_an_end(word: str, chart: Chart) -> bool:
    """Tells whether a word may be an end's outcome or text. A text with blanks is known only after a run."""
    for ending in chart.endings:
        names = [ending.outcome, *ending.text.as_written.versions.values()]
        if fold(word) in map(fold, names) or (ending.text.formulas and " " in word):
            return True
    return False


def _check_defaults_and_bounds(procedure: Procedure, *, has_own_bounds: bool) -> None:
    """Raises `InputError` for faults in the defaults and the bounds, which do not stop a load."""
    procedure.lenient_builder.read({}, procedure.defaults)
    for name, bounds in procedure.rules.bounds.items():
        if bounds.faults:
            raise InputError(*bounds.faults)
        # Only `explore` and `diff` need bounds, so those of a game need not suit every flow.
        if has_own_bounds:
            InitialStates(procedure.program, name)
