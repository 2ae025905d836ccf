"""Loads the flows that a server offers, and loads them again when a file changes."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from trampel.engine.api import (
    SHEET_SUFFIXES,
    Data,
    FileKind,
    Finder,
    Finding,
    FolderGames,
    InputError,
    Procedure,
    TrampelError,
    files_under,
    fold,
    open_data,
    types,
)
from trampel.engine.api.tools import differences_from_print
from trampel.engine.api.validation import ValidationOptions, validate
from trampel.engine.messages import LANGUAGES, language

from ..i18n import Message
from ..packs import BUNDLED, FINDER, files_of_kind, nothing_found, states_for, sub_flows
from ..page import BrokenFlow, FlowRegistry, ServedFlow
from ..page.json_values import digest
from ..shared_settings import check_settings, own_settings
from .file_stamps import FileStamps

_MOST_VERSIONS = 100


class Catalog:
    """Watches a folder of rules, and gives an up-to-date `FlowRegistry` of it."""

    def __init__(self, path: Path | None, game: Path | None = None, settings: Sequence[Data] = ()) -> None:
        """Loads a folder, a game file or a flow, or for None the bundled packs. Sessions begin with
        `settings`.
        """
        self._folder = path or BUNDLED
        self._only_file: Path | None = None
        if path and not path.is_dir():
            self._folder = path.parent
            self._only_file = path
        self._game = game
        self._settings = [layer for layer in settings if layer]
        self._lock = threading.Lock()
        self._stamps = FileStamps()
        self._registry = FlowRegistry(
            {}, stamp="", identity=digest(repr((str(path), str(game), self._settings)))
        )
        #: These are the names of all flows that have ever loaded.
        self._known_flows: set[str] = set()
        if not self.flows():
            raise nothing_found(Message("page-no-flows", path=str(path)), [self._folder])

    def registry(self) -> FlowRegistry:
        with self._lock:
            # Taken before the files are read, so that one which is saved meanwhile is read again.
            stamp = self.stamp()
            if stamp != self._registry.stamp:
                loaded = replace(
                    self._registry, flows=self._load(), stamp=stamp, earlier=self._recent_versions()
                )
                played = [flow.procedure for flow in loaded.listed if not flow.is_sub_flow]
                self._registry = replace(loaded, house_rules=differences_from_print(played, LANGUAGES))
            return self._registry

    def _recent_versions(self) -> dict[tuple[str, str], ServedFlow]:
        """Returns the flows' latest versions, so that a game can end under the rules that it began with."""
        present = {(name, flow.fingerprint): flow for name, flow in self._registry.served.items()}
        older = {key: flow for key, flow in self._registry.earlier.items() if key not in present}
        return dict([*older.items(), *present.items()][-_MOST_VERSIONS:])

    def flows(self) -> Mapping[str, ServedFlow | BrokenFlow]:
        return self.registry().flows

    def stamp(self) -> str:
        """Returns a digest that changes whenever a file does."""
        paths = [*self._files(), *files_under(self._folder, SHEET_SUFFIXES)]
        if self._game:
            paths.append(self._game)
        return digest(repr([(str(path), self._stamps.of(path)) for path in paths]))

    def _files(self) -> list[Path]:
        """Returns the folder's rule files, without those that a symbolic link brings in from elsewhere."""
        folder = self._folder.resolve()
        return [path for path in files_under(self._folder) if path.resolve().is_relative_to(folder)]

    def _load(self) -> dict[str, ServedFlow | BrokenFlow]:
        kinds = {path: FINDER.peek_kind(path) for path in self._files()}
        procedures, broken = self._load_procedures(kinds)
        is_first_load = not self._registry.stamp
        # A flow that does not load may declare any setting.
        if is_first_load and procedures and not broken:
            check_settings(list(procedures.values()), self._settings)
        states = [path for path, kind in kinds.items() if kind == "data"]
        inherited = {
            procedure.path.parent for procedure in procedures.values() if procedure.path not in kinds
        }
        states += [path for folder in sorted(inherited) for path in files_of_kind(folder / "states", "data")]
        return broken | self._served_flows(procedures, list(dict.fromkeys(states)))

    def _load_procedures(
        self, kinds: dict[Path, FileKind | None]
    ) -> tuple[dict[str, Procedure], dict[str, BrokenFlow]]:
        """Returns the flows that load and those that do not, each by its name."""
        procedures = {}
        broken = {}
        games = FolderGames([self._only_file or self._folder], self._fenced_finder(), self._game)
        try:
            of_edition = games.edition_flows()
        except InputError as error:
            return {}, {self._folder.resolve().name: BrokenFlow(self._folder.resolve().name, error.findings)}
        own = map(games.played_for, self._flow_files(kinds))
        for name, path in {self._name_of(path): path for path in (*of_edition, *own)}.items():
            try:
                game = of_edition.get(path) or games.game_for(path)
                procedures[name] = Procedure.load(path, self._fenced_finder(), game)
            except TrampelError as error:
                broken[name] = BrokenFlow(name, error.findings)
        self._known_flows.update(procedures)
        # A sub-flow may use names that only its callers declare.
        charts = {chart.path for procedure in procedures.values() for chart in procedure.rules.charts}
        for path in charts.intersection(kinds):
            broken.pop(self._name_of(path), None)
        return procedures, broken

    def _served_flows(
        self, procedures: dict[str, Procedure], states: list[Path]
    ) -> dict[str, ServedFlow | BrokenFlow]:
        """Gives each flow its example states and its settings. One that refuses the settings is broken."""
        called = sub_flows(procedures.values())
        main_flows = [
            name for name in procedures if procedures[name].rules.chart.path.resolve() not in called
        ]
        examples = {name: states_for(procedure, states) for name, procedure in procedures.items()}
        # A sub-flow has no checks, and so accepts states that are of no use.
        accepted = {path for name in main_flows for path in examples[name]}
        errors = self._errors_of_states([path for path in states if path not in accepted])
        flows: dict[str, ServedFlow | BrokenFlow] = {}
        first_names: dict[Path, str] = {}
        for name, procedure in procedures.items():
            try:
                settings = own_settings(procedure, self._settings)
            except InputError as error:
                flows[name] = BrokenFlow(name, error.findings)
                continue
            own_errors = [
                error for path in errors if _is_meant_for(procedure, path) for error in errors[path]
            ]
            flows[name] = ServedFlow(
                name=name,
                procedure=procedure,
                fingerprint=_fingerprint(procedure),
                edition=_edition(procedure, procedures.values()),
                examples={path.stem: open_data(path, FINDER) for path in examples[name]},
                example_errors=own_errors,
                first_settings=settings,
                is_sub_flow=name not in main_flows,
                is_duplicate=first_names.setdefault(procedure.rules.chart.path.resolve(), name) != name,
            )
        return flows

    def _errors_of_states(self, paths: Sequence[Path]) -> dict[Path, list[Finding]]:
        """Returns each file's errors as `validate` finds them, which knows the flows that are not served."""
        if not paths:
            return {}
        findings = validate(
            paths, ValidationOptions(finder=self._fenced_finder(), lang=language(), game=self._game)
        )
        errors = [finding for finding in findings if finding.severity == "error"]
        return {path: [error for error in errors if error.file == str(path)] for path in paths}

    def _flow_files(self, kinds: dict[Path, FileKind | None]) -> list[Path]:
        if self._only_file:
            return [] if FINDER.peek_kind(self._only_file) == "game" else [self._only_file]
        found = []
        for path, kind in kinds.items():
            # A flow that is half edited may look like anything; its open pages must show why.
            was_a_flow = kind == "data" and self._name_of(path) in self._known_flows
            if kind in ("flow", None) or was_a_flow:
                found.append(path)
        return sorted(found, key=lambda path: path.with_suffix(""))

    def _name_of(self, path: Path) -> str:
        if not path.is_relative_to(self._folder) or path.is_relative_to(BUNDLED):
            return path.stem
        return path.relative_to(self._folder).with_suffix("").as_posix()

    def _fenced_finder(self) -> Finder:
        """Returns a finder that reads nothing outside the folders that are served."""
        folders = [self._folder, BUNDLED]
        if self._game:
            folders.append(self._game.parent)
        return Finder(BUNDLED, tuple(folders))


def _is_meant_for(procedure: Procedure, path: Path) -> bool:
    """Tells whether a data file has a key of the flow's state, or lies in a folder `states` beside it."""
    if path.parent.resolve() == procedure.path.parent.resolve() / "states":
        return True
    try:
        tree = open_data(path, FINDER)
    except InputError:
        return False
    known = types.by_spelling(procedure.rules.state_declarations)
    return isinstance(tree, Mapping) and any(fold(key) in known for key in tree)


def _edition(procedure: Procedure, served: Iterable[Procedure]) -> str:
    """Returns a digest of all flows of the flow's game."""
    game = procedure.rules.game
    flows = [other for other in served if other.rules.game == game] if game else [procedure]
    return digest(repr(sorted(map(_fingerprint, flows))))


def _fingerprint(procedure: Procedure) -> str:
    """Returns a digest of the flow's files. Saved links hold it, so the same files must keep giving it."""
    texts = sorted(list(source.lines) for source in procedure.rules.sources)
    return digest(repr(texts))
