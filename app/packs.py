"""Finds packs, which are folders of rule files, and the flows, states and examples in them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from trampel import flows
from trampel.engine.api import (
    FileKind,
    Finder,
    Finding,
    FolderGames,
    InputError,
    Procedure,
    files_under,
    renaming_advice,
    saved_as_text,
)
from trampel.engine.messages import Joined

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


def flows_with_games(paths: Sequence[Path], game: Path | None) -> dict[Path, Path | None]:
    """Returns the flows at these paths, each with the game file that stands in for its own, if any.

    The flows of editions come first, so that a replaced flow comes before its substitute.
    """
    games = FolderGames(paths, FINDER, game)
    found: dict[Path, Path | None] = dict(games.edition_flows())
    known = {flow.resolve() for flow in found}
    for path in paths:
        # A file that cannot be read may be a flow, so it is not passed over in silence.
        for flow in map(games.played_for, files_of_kind(path, "flow", None)) if path.is_dir() else [path]:
            if flow.resolve() not in known and FINDER.peek_kind(flow) != "game":
                found[flow] = games.game_for(flow)
    if not found:
        raise nothing_found(Message("no-flows-here"), paths)
    return found


def nothing_found(message: Message, folders: Iterable[Path]) -> InputError:
    """Returns the error for folders that lack the files wanted. It names one that was saved as text."""
    advice = renaming_advice(path for folder in folders for path in saved_as_text(folder))
    return InputError(Finding("not-found", Joined((message, advice), "") if advice else message))


def stands_for_several(path: Path) -> bool:
    return path.is_dir() or FINDER.peek_kind(path) == "game"


def example_files(paths: Iterable[Path], game: Path | None) -> list[Path]:
    """Returns the example files for these folders, editions, flows or files. Each must have some."""
    found: dict[Path, Path] = {}
    for path in paths:
        flows = FolderGames([path], FINDER, game).edition_flows()
        examples = [file for source in (*flows, path) for file in _examples_for(source)]
        if not examples:
            name = "NAME" if stands_for_several(path) else path.stem
            message = Message("no-examples-for-path", path=str(path), name=name)
            raise nothing_found(message, [path if path.is_dir() else path.parent])
        found |= {file.resolve(): file for file in examples}
    return list(found.values())


def _examples_for(path: Path) -> list[Path]:
    if path.is_dir():
        # The name finds a file that is too broken to show its kind.
        return [
            file
            for file in files_under(path)
            if ".examples." in file.name or FINDER.peek_kind(file) == "examples"
        ]
    if FINDER.peek_kind(path) in ("flow", "game"):
        return [file for file in sorted(path.parent.iterdir()) if file.stem == f"{path.stem}.examples"]
    return [path]


def states_for(procedure: Procedure, candidates: Iterable[Path]) -> list[Path]:
    """Returns those of the state files that this flow accepts."""
    return [path for path in candidates if procedure.accepts(path)]


def sub_flows(procedures: Iterable[Procedure]) -> set[Path]:
    """Returns the files of the flows that are only there for these to call."""
    return {chart.path.resolve() for procedure in procedures for chart in procedure.rules.sub_flows}
