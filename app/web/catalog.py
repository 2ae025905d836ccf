"""The flows that a server offers. They are loaded again when a file changes."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from trampel.engine.api import (
    SHEET_SUFFIXES,
    Data,
    FileKind,
    Finder,
    Finding,
    InputError,
    Procedure,
    TrampelError,
    files_under,
)

from ..catalogue import Message
from ..packs import BUNDLED, FINDER, states_for, sub_flows


@dataclass(frozen=True)
class ServedFlow:
    name: str
    procedure: Procedure
    #: Changes whenever the text of its rules does.
    fingerprint: str
    #: The state files that it accepts, by name.
    examples: dict[str, Path]
    is_sub_flow: bool


@dataclass(frozen=True)
class BrokenFlow:
    name: str
    errors: Sequence[Finding]


class Catalog:
    def __init__(self, path: Path | None, game: Path | None = None, settings: Sequence[Data] = ()) -> None:
        """`path` is a folder or one flow; None means the bundled packs. `settings` go into each new link."""
        self._folder = path or BUNDLED
        self._only_flow: Path | None = None
        if path and not path.is_dir():
            self._folder = path.parent
            self._only_flow = path
        self._game = game
        self._settings = [layer for layer in settings if layer]
        self._lock = threading.Lock()
        self._loaded_stamp = ""
        self._flows: dict[str, ServedFlow | BrokenFlow] = {}
        if not self.flows():
            raise InputError(Finding("not-found", Message("page-no-flows", path=str(path))))
        self._check_settings()

    def _check_settings(self) -> None:
        """Settings that suit no flow are a mistake. The flow with the most settings words it best."""
        procedures = self.procedures()
        if procedures and self._settings and not any(map(self.settings_for, procedures)):
            richest = max(procedures, key=lambda procedure: len(procedure.rules.settings))
            richest.tidy_settings(*self._settings)

    def settings_for(self, procedure: Procedure) -> dict[str, object]:
        """Settings that are meant for another game in the catalog are passed over."""
        with suppress(InputError):
            return procedure.tidy_settings(*self._settings)
        return {}

    def flows(self) -> dict[str, ServedFlow | BrokenFlow]:
        with self._lock:
            stamp = self.stamp()
            if stamp != self._loaded_stamp:
                self._flows = self._load()
                self._loaded_stamp = stamp
            return self._flows

    def procedures(self) -> list[Procedure]:
        return [flow.procedure for flow in self.flows().values() if isinstance(flow, ServedFlow)]

    def stamp(self) -> str:
        """Changes whenever a file does."""
        paths = [*self._files(), *files_under(self._folder, SHEET_SUFFIXES)]
        if self._game:
            paths.append(self._game)
        versions = []
        for path in paths:
            with suppress(OSError):
                status = path.stat()
                versions.append((str(path), status.st_mtime_ns, status.st_size))
        return _digest(repr(versions))

    def _files(self) -> list[Path]:
        """Without those that a symbolic link brings in from elsewhere."""
        folder = self._folder.resolve()
        return [path for path in files_under(self._folder) if path.resolve().is_relative_to(folder)]

    def _load(self) -> dict[str, ServedFlow | BrokenFlow]:
        kinds = {path: FINDER.peek_kind(path) for path in self._files()}
        flows: dict[str, ServedFlow | BrokenFlow] = {}
        procedures: dict[str, Procedure] = {}
        for path in self._flow_files(kinds):
            name = self._name_of(path)
            try:
                procedures[name] = Procedure.load(path, self._fenced_finder(), self._game)
            except TrampelError as error:
                flows[name] = BrokenFlow(name, error.findings)
        called = sub_flows(procedures.values())
        states = [path for path, kind in kinds.items() if kind == "data"]
        for name, procedure in procedures.items():
            flows[name] = ServedFlow(
                name=name,
                procedure=procedure,
                fingerprint=_fingerprint(procedure),
                examples={path.stem: path for path in states_for(procedure, states)},
                is_sub_flow=procedure.rules.chart.path.resolve() in called,
            )
        return flows

    def _flow_files(self, kinds: dict[Path, FileKind | None]) -> list[Path]:
        if self._only_flow:
            return [self._only_flow]
        found = []
        for path, kind in kinds.items():
            # A flow that is half edited may look like anything; its open pages must show why.
            was_a_flow = kind == "data" and self._name_of(path) in self._flows
            if kind in ("flow", None) or was_a_flow:
                found.append(path)
        return sorted(found, key=lambda path: path.with_suffix(""))

    def _name_of(self, path: Path) -> str:
        if self._folder is BUNDLED:
            return path.stem
        return path.relative_to(self._folder).with_suffix("").as_posix()

    def _fenced_finder(self) -> Finder:
        folders = [self._folder, BUNDLED]
        if self._game:
            folders.append(self._game.parent)
        return Finder(BUNDLED, tuple(folders))


def _fingerprint(procedure: Procedure) -> str:
    """Saved links hold this, so it must stay the same for the same files."""
    texts = sorted(list(source.lines) for source in procedure.rules.sources)
    return _digest(repr(texts))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
