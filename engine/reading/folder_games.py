"""Finds the game file that holds for a folder's charts, such as a club's edition of a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import FindingLog, InputError
from ..findings import Finding
from ..messages import Message
from .files import Finder, files_in, read_tree
from .tree import Map


class FolderGames:
    """FolderGames choose the game file for each flow of a command that was given folders."""

    def __init__(self, paths: Iterable[Path], finder: Finder, given: Path | None = None) -> None:
        """Takes the command's files and folders. A game file that is `given` holds for every flow."""
        self._folders = [path.resolve() for path in paths if path.is_dir()]
        self._finder = finder
        self._given = given
        self._trees: dict[Path, Map | None] = {}

    def game_for(self, flow: Path, found_at: Path | None = None) -> Path | None:
        """Returns the game file that stands in for the one that the flow names, if any.

        It lies beside the flow or above it. For examples, `found_at` is their file, and counts as that place.
        Raises `InputError` if there are several.
        """
        if self._given:
            return self._given
        games = [game for game in self._files_around(found_at or flow) if self._is_a_game(game)]
        named = self.game_named_by(flow) if games else None
        if named is None:
            return None
        editions = [game for game in games if named in self.lineage(game)[1:]]
        if len(editions) > 1:
            files = ", ".join(game.name for game in editions)
            raise InputError(Finding("ambiguous-name", Message("rival-games", game=named.stem, files=files)))
        return next(iter(editions), None)

    def game_named_by(self, flow: Path) -> Path | None:
        """Returns the real path of the game file that a flow names or inherits."""
        names = [tree.scalar("game") for tree in map(self._tree, self.lineage(flow)) if tree]
        name = next(filter(None, names), None)
        path = self._finder.named_by(name) if name else None
        return path and path.resolve()

    def lineage(self, path: Path) -> list[Path]:
        """Returns the real paths of a file and of those that it extends, nearest first."""
        found: list[Path] = []
        parent: Path | None = path
        while parent and parent.resolve() not in found:
            found.append(parent.resolve())
            tree = self._tree(parent)
            name = tree.scalar("extends") if tree else None
            parent = self._finder.named_by(name) if name else None
        return found

    def _files_around(self, file: Path) -> Iterator[Path]:
        for folder in file.parents:
            if any(folder.resolve().is_relative_to(given) for given in self._folders):
                yield from files_in(folder)

    def _is_a_game(self, path: Path) -> bool:
        tree = self._tree(path)
        return tree is not None and self._finder.kind_of(tree, path) == "game"

    def _tree(self, path: Path) -> Map | None:
        real_path = path.resolve()
        if real_path not in self._trees:
            tree = read_tree(path, FindingLog())
            self._trees[real_path] = tree if isinstance(tree, Map) else None
        return self._trees[real_path]
