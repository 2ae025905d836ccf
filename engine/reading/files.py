"""Finds files by name or path, and tells what kind each one is."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from ..errors import FindingLog, InputError
from ..findings import Finding
from ..messages import Message, Translatable
from ..source import Source, Span
from ..spelling import suggestion
from .decoding import FILES_REMEMBERED, decode, read_source
from .kinds import FileKind
from .parsing.parser import parse
from .resemblance import resembles_rules
from .text_suffix import TEXT_SUFFIX, renaming_advice
from .tree import Map, Scalar, Tree

SUFFIXES = (".yaml", ".yml", ".json")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".md")
#: At most this many `extends` are followed to learn a house rule's kind. They may form a circle.
_MOST_PARENTS = 8


@dataclass(frozen=True)
class Finder:
    """A Finder knows which file a name means, and reads it."""

    #: The flows, game files and example states of the packs in this folder can be named from anywhere.
    bundled: Path | None = None
    #: If there are any, a name in a file only leads into these folders and the bundled one.
    fence: tuple[Path, ...] = ()
    #: What an editor has not saved yet is read in place of the files at these real paths.
    buffers: Mapping[Path, bytes] = field(default_factory=dict)

    def read(self, path: Path) -> Source:
        """Returns a file's text. Raises `InputError`."""
        is_known = not self.buffers or path in self.buffers
        buffer = self.buffers.get(path if is_known else path.resolve())
        return read_source(path) if buffer is None else decode(buffer, str(path))

    def still_reads(self, source: Source) -> bool:
        """Tells whether a file has the text that it had when this source was read."""
        try:
            return self.read(Path(source.name)) is source
        except InputError:
            return False

    def read_tree(self, path: Path, log: FindingLog) -> Tree | None:
        """Returns a file's tree, or None if too little can be read. It is shared, and must not be changed."""
        try:
            tree, findings = parsed_source(self.read(path))
        except InputError as error:
            tree, findings = None, error.findings
        log.extend(findings)
        return tree

    def flows(self) -> Mapping[str, Path]:
        """Returns the bundled flows and game files, by name."""
        return _files_by_name(self.bundled, "*/*.yaml")

    def states(self) -> Mapping[str, Path]:
        """Returns the bundled example states, by name."""
        return _files_by_name(self.bundled, "*/states/*.yaml")

    def beside(self, name: str, folder: Path) -> Path | None:
        """Resolves a name under `call`, `extends` or `game`: to a file in the folder, else a bundled one."""
        path = in_folder(name, folder, self.buffers) or self.flows().get(name)
        if path and self._is_inside_fence(path):
            return path
        return None

    def named_by(self, name: Scalar) -> Path | None:
        """Returns the file that a name means, seen from the file that it was written in."""
        return self.beside(name.strip(), Path(name.span.source.name).parent)

    def sheet_beside(self, name: str, folder: Path) -> Path | None:
        """Returns the file that a table's `file` means, or None."""
        path = folder / name
        if os.path.isfile(path) and self._is_inside_fence(path):
            return path
        return None

    def names_near(self, folder: Path) -> list[str]:
        """Returns the names that `beside` knows in a folder, to suggest in place of a misspelt one."""
        local = [path.stem for path in sorted(folder.glob("*.y*ml")) if "." not in path.stem]
        return list(dict.fromkeys([*local, *self.flows()]))

    def locate(self, given: str | os.PathLike[str], state: bool = False) -> Path:
        """Resolves a name or path that the user gave for a flow or game file, or else for a `state`."""
        if not isinstance(given, str):
            return Path(given)
        local = in_folder(given, Path())
        packed = (self.states() if state else self.flows()).get(given)
        if local and packed and not local.samefile(packed):
            message = Message("file-name-ambiguous", name=given, local=str(local), bundled=str(packed))
            raise InputError(Finding("ambiguous-name", message))
        if found := local or packed:
            return found
        if os.path.exists(given):
            return Path(given)
        raise InputError(Finding("not-found", self._not_found(given, state)))

    def kind_of(self, tree: Tree, path: Path) -> FileKind:
        """Returns a file's kind. A house rule that shows none has that of the file which it extends."""
        for _ in range(_MOST_PARENTS):
            if kind := evident_kind(tree, path):
                return kind
            assert isinstance(tree, Map)
            parent_path = self.beside(tree.word("extends") or "", path.parent)
            if parent_path is None or (parent := self.read_tree(parent_path, FindingLog())) is None:
                break
            tree = parent
            path = parent_path
        return "flow"

    def peek_kind(self, path: Path) -> FileKind | None:
        """Returns a file's kind, or None if it cannot be read. Another program's file counts as data."""
        tree = self.read_tree(path, FindingLog())
        if tree is None:
            return None
        return self.kind_of(tree, path) if self.is_meant_as_rules(tree, path) else "data"

    def is_meant_as_rules(self, tree: Tree, path: Path) -> bool:
        """Tells a flow, game or examples file, with any slips, from a state and another program's file."""
        if not isinstance(tree, Map):
            return False
        parent = self.beside(tree.word("extends") or "", path.parent)
        return resembles_rules(tree) or ".examples." in path.name or parent is not None

    def _is_inside_fence(self, path: Path) -> bool:
        if not self.fence:
            return True
        folders = [folder.resolve() for folder in (*self.fence, self.bundled) if folder]
        return any(path.resolve().is_relative_to(folder) for folder in folders)

    def _not_found(self, name: str, state: bool) -> Message:
        if state:
            advice = advice_on_missing(name, [Path()], self.states())
            return Message("state-not-found", name=name, suggestion=advice)
        advice = advice_on_missing(name, [Path()], self.names_near(Path()))
        return Message("flow-not-found", name=name, suggestion=advice)


@cache
def _files_by_name(folder: Path | None, pattern: str) -> Mapping[str, Path]:
    if folder is None:
        return {}
    return {path.stem: path for path in sorted(folder.glob(pattern)) if "." not in path.stem}


def evident_kind(tree: Tree, path: Path) -> FileKind | None:
    """Returns the kind that a file's keys show, or None for a house rule that could be of either."""
    if not isinstance(tree, Map):
        return "data"
    has_format = "format" in tree
    if "examples" in tree and (has_format or ".examples." in path.name):
        return "examples"
    if _has_keys_of_a_flow(tree):
        return "flow"
    if "extends" in tree:
        return None
    if has_format or _declares_names(tree):
        return "game"
    return "data"


def _has_keys_of_a_flow(tree: Map) -> bool:
    if isinstance(tree.get("nodes"), Map):
        return True
    # Without `format`, these could as well be names in a state.
    return "format" in tree and not tree.keys().isdisjoint({"nodes", "start", "game"})


def _declares_names(tree: Map) -> bool:
    return any(isinstance(tree.get(section), Map) for section in ("state", "settings", "modifiers", "terms"))


@lru_cache(FILES_REMEMBERED)
def parsed_source(source: Source) -> tuple[Tree | None, Sequence[Finding]]:
    """Returns a source's tree and the faults in its YAML. The tree is shared, and must not be changed."""
    log = FindingLog()
    return parse(source, log), log.findings


def in_folder(name: str, folder: Path, unsaved: Container[Path] = ()) -> Path | None:
    """Returns the file of that name, which may leave out the suffix, or None. It may be an `unsaved` one."""
    for suffix in ("", *SUFFIXES):
        path = folder / f"{name}{suffix}"
        # Unlike `Path.is_file`, this does not raise for a name that is too long.
        if os.path.isfile(path) or path in unsaved:
            return path
    return None


def advice_on_missing(name: str, folders: Iterable[Path], known: Iterable[str]) -> Translatable:
    """Returns the end of a message about a file that is in none of the folders."""
    suffixes = ("", *SUFFIXES) if "." in name else SUFFIXES
    paths = [folder / f"{name.strip()}{suffix}" for folder in folders for suffix in suffixes]
    return renaming_advice(paths) or suggestion(name, known)


def saved_as_text(folder: Path) -> list[Path]:
    """Returns the paths that the rule files under a folder would have without `.txt` at their end."""
    suffixes = tuple(suffix + TEXT_SUFFIX for suffix in SUFFIXES)
    return [path.with_suffix("") for path in files_under(folder, suffixes)]


def files_under(folder: Path, suffixes: tuple[str, ...] = SUFFIXES) -> Iterator[Path]:
    """Yields the files with these suffixes in a folder and below it, without hidden ones and schemas."""
    for here, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__", "node_modules")))
        yield from (Path(here, name) for name in sorted(names) if _is_listed(name, suffixes))


def files_in(folder: Path) -> list[Path]:
    """Returns the YAML and JSON files in the folder itself."""
    # Without its suffix, a flow comes before its variants, such as `duel-short`.
    paths = sorted(folder.glob("*"), key=lambda path: (path.stem, path.suffix))
    return [path for path in paths if _is_listed(path.name, SUFFIXES)]


def _is_listed(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and not name.startswith(".") and ".schema." not in name


def sheets_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if path.suffix.lower() in SHEET_SUFFIXES]


def head_of(tree: Tree) -> Span:
    """Returns the place to point to when a whole file is meant."""
    return Span.at(tree.span.source, tree.span.line, tree.span.column)
