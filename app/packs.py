"""Finds packs, which are folders of rule files, and the flows, states and examples in them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from trampel import flows
from trampel.engine.api import FileKind, Finder, Finding, InputError, Procedure, files_under

from .i18n import Message

BUNDLED = Path(flows.__file__).parent
#: This finder knows the bundled flows and example states by name.
FINDER = Finder(BUNDLED)


def bundled_packs() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(BUNDLED.iterdir()) if any(folder.glob("*.yaml"))}


def locate_all(names: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Finds files and folders by path or by bundled name. No name at all means the current folder."""
    return [_locate(name) for name in names] or [Path()]


def _locate(name: str | os.PathLike[str]) -> Path:
    if os.path.isdir(name):
        return Path(name)
    if isinstance(name, str) and not os.path.exists(name) and name in bundled_packs():
        return bundled_packs()[name]
    is_example_state = name in FINDER.states()
    return FINDER.locate(name, state=is_example_state)


def files_of_kind(folder: Path, *kinds: FileKind | None) -> list[Path]:
    """Returns the folder's files of these kinds. The kind of a file that cannot be read is None."""
    return [path for path in files_under(folder) if FINDER.peek_kind(path) in kinds]


def flow_files(paths: Iterable[Path]) -> list[Path]:
    found = []
    for path in paths:
        if path.is_dir():
            # A file that cannot be read may be a flow, so it is not passed over in silence.
            found += files_of_kind(path, "flow", None)
        else:
            found.append(path)
    if not found:
        raise InputError(Finding("not-found", Message("no-flows-here")))
    return list(dict.fromkeys(found))


def example_files(paths: Iterable[Path]) -> list[Path]:
    """Returns the example files for these folders, flows or files. Each must lead to at least one."""
    found = []
    for path in paths:
        examples = _examples_for(path)
        if not examples:
            name = "NAME" if path.is_dir() else path.stem
            raise InputError(Finding("not-found", Message("no-examples-for-path", path=str(path), name=name)))
        found += examples
    return list(dict.fromkeys(found))


def _examples_for(path: Path) -> list[Path]:
    if path.is_dir():
        # The name finds a file that is too broken to show its kind.
        return [
            file
            for file in files_under(path)
            if ".examples." in file.name or FINDER.peek_kind(file) == "examples"
        ]
    if FINDER.peek_kind(path) == "flow":
        return [file for file in sorted(path.parent.iterdir()) if file.stem == f"{path.stem}.examples"]
    return [path]


def states_for(procedure: Procedure, candidates: Iterable[Path]) -> list[Path]:
    """Returns those of the state files that this flow accepts."""
    return [path for path in candidates if procedure.accepts(path)]


def sub_flows(procedures: Iterable[Procedure]) -> set[Path]:
    """Returns the files of the flows that are only there for these to call."""
    return {chart.path.resolve() for procedure in procedures for chart in procedure.rules.sub_flows}
