"""Checks a folder of rules with an editor's unsaved texts, again after each change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..findings import Finding
from ..name_log import NameLog, recording
from ..reading.files import SUFFIXES, Finder
from ..reading.folder_games import FolderGames
from ..validation.validator import Validation, ValidationOptions
from .places import TextEdit, real_path, with_edits

FindingsByFile = dict[Path, list[Finding]]


class CheckResult(NamedTuple):
    """A CheckResult has the findings of some files, and how the names in them were resolved."""

    findings: list[Finding]
    names: NameLog


class Workspace:
    """A Workspace is a folder, as `validate` would see it if all buffers were saved."""

    def __init__(self, root: Path, finder: Finder, lang: str) -> None:
        self.root = root
        self.finder = finder
        self.lang = lang
        self._last: Validation | None = None
        #: The last whole check had findings in these files, which may lie outside the folder or be gone.
        self._with_findings: set[Path] = set()

    def set_buffers(self, buffers: Mapping[Path, bytes]) -> None:
        self.finder = replace(self.finder, buffers=dict(buffers))

    def edited(self, edits: Iterable[TextEdit]) -> Workspace:
        """Returns another workspace, in which these edits have been made."""
        by_file: dict[Path, list[TextEdit]] = {}
        for edit in edits:
            by_file.setdefault(edit.place.path, []).append(edit)
        changed = {path: with_edits(self.finder.read(path).lines, found) for path, found in by_file.items()}
        return Workspace(
            self.root, replace(self.finder, buffers={**self.finder.buffers, **changed}), self.lang
        )

    def check_in_steps(self, first: Path | None) -> Iterator[FindingsByFile]:
        """Checks one file in each step, and yields the findings that have become known.

        The first step gives those of the file `first`, and the last one those of all files.
        """
        validation = self._last = self._validation(self._last)
        if first in validation.files:
            validation.check(first)
            yield {first: _by_file(validation.findings()).get(first, [])}
        for file in validation.files:
            if file != first:
                validation.check(file)
                yield {}
        found = _by_file(validation.findings())
        now_clean: FindingsByFile = {
            file: [] for file in (*validation.files, *self._own_buffers, *self._with_findings)
        }
        self._with_findings = set(found)
        yield now_clean | found

    def check(self, only: Path | None = None) -> CheckResult:
        """Checks all files or only one, and logs how each name is resolved."""
        validation = self._validation()
        with recording() as names:
            for file in [only] if only else validation.files:
                validation.check(file)
        return CheckResult(validation.findings(), names)

    @property
    def _own_buffers(self) -> list[Path]:
        return [path for path in self.finder.buffers if path.is_relative_to(self.root)]

    def _validation(self, earlier: Validation | None = None) -> Validation:
        without_a_file = [
            path for path in self._own_buffers if not path.exists() and path.suffix.lower() in SUFFIXES
        ]
        return Validation(
            [self.root, *without_a_file], ValidationOptions(finder=self.finder, lang=self.lang), earlier
        )


def games_in(root: Path, finder: Finder) -> FolderGames:
    """Returns the editions of a folder. If two rival each other, each flow keeps its own game file."""
    games = FolderGames([root], finder)
    try:
        games.edition_flows()
    except InputError:
        return FolderGames([], finder)
    return games


def _by_file(findings: Iterable[Finding]) -> FindingsByFile:
    """Groups findings by their real paths. A file that was read under two names has each finding once."""
    by_file: dict[Path, dict[Finding, None]] = {}
    for finding in findings:
        if finding.file:
            path = real_path(finding.file)
            by_file.setdefault(path, {})[replace(finding, file=str(path))] = None
    return {path: list(found) for path, found in by_file.items()}
