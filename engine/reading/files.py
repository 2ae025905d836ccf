"""Finds files by name or path, and tells what kind each one is."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from trampel import flows

from ..errors import InputError, Report
from ..findings import Finding
from ..source import Span
from ..words import hint
from .parser import parse
from .source import read_source
from .tree import Map, Tree

SUFFIXES = (".yaml", ".yml", ".json")
BUNDLED = Path(flows.__file__).parent
KINDS = {
    "flow": "a flow",
    "game": "a game file",
    "examples": "a file of examples",
    "data": "a state or settings file",
}


def read_tree(path: Path, report: Report) -> Tree | None:
    try:
        return parse(read_source(path), report)
    except InputError as error:
        report.extend(error.findings)
        return None


def kind_of(tree: Tree, path: Path, depth: int = 0) -> str:
    """`flow`, `game`, `examples`, or `data` for a state or settings."""
    if not isinstance(tree, Map):
        return "data"
    if "examples" in tree and ("format" in tree or ".examples." in path.name):
        return "examples"
    if isinstance(tree.get("nodes"), Map) or ("format" in tree and tree.keys() & {"nodes", "start", "game"}):
        return "flow"
    if "extends" in tree:
        parent = beside(tree.word("extends") or "", path.parent)
        return (peek_kind(parent, depth + 1) if parent and depth < 8 else None) or "flow"
    declares = any(isinstance(tree.get(key), Map) for key in ("state", "settings", "terms"))
    return "game" if "format" in tree or declares else "data"


def peek_kind(path: Path, depth: int = 0) -> str | None:
    """A file's kind, or None if it cannot be read."""
    tree = read_tree(path, Report())
    return None if tree is None else kind_of(tree, path, depth)


@cache
def bundled(states: bool = False) -> dict[str, Path]:
    """The bundled flows and game files, or the bundled example states, by name."""
    paths = sorted(BUNDLED.glob("*/states/*.yaml" if states else "*/*.yaml"))
    return {path.stem: path for path in paths if "." not in path.stem}


def in_folder(name: str, folder: Path) -> Path | None:
    candidates = (folder / f"{name}{suffix}" for suffix in ("", *SUFFIXES))
    return next((path for path in candidates if os.path.isfile(path)), None)


def beside(name: str, folder: Path) -> Path | None:
    """What `call`, `extends` and `game` mean: a file in the folder, else a bundled one."""
    return in_folder(name, folder) or bundled().get(name)


def names_near(folder: Path) -> list[str]:
    local = [path.stem for path in sorted(folder.glob("*.y*ml")) if "." not in path.stem]
    return list(dict.fromkeys([*local, *bundled()]))


def locate(given: str | os.PathLike[str], *, state: bool = False) -> Path:
    """What a name or path on the command line means."""
    if not isinstance(given, str):
        return Path(given)
    local, packed = in_folder(given, Path()), bundled(state).get(given)
    if local and packed and not local.samefile(packed):
        message = (
            f"'{given}' could mean your file ./{local} or the bundled {packed}; "
            "give the path of the one you want"
        )
        raise InputError(Finding("ambiguous-name", message))
    if found := local or packed:
        return found
    if os.path.exists(given):
        return Path(given)
    known = list(bundled(True)) if state else names_near(Path())
    what = "example" if state else "flow"
    raise InputError(
        Finding("not-found", f"there is no file or bundled {what} '{given}'{hint(given, known)}")
    )


def files_under(folder: Path) -> Iterator[Path]:
    """The YAML and JSON files in a folder and below it, without hidden ones and schemas."""
    for here, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__", "node_modules")))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith(".") and ".schema." not in name:
                yield Path(here, name)


def head_of(tree: Tree) -> Span:
    """Where to point when a whole file is meant."""
    return Span.at(tree.span.source, tree.span.line, tree.span.column)
