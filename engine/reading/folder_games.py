"""Finds which game file holds for a flow, and which flows belong to a club's edition of a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import FindingLog, InputError
from ..findings import Finding
from ..messages import Message
from .files import Finder, files_in
from .kinds import FileKind
from .tree import Map, Scalar


class FolderGames:
    """FolderGames choose the game file for each flow of a command that was given folders."""

    def __init__(self, paths: Iterable[Path], finder: Finder, given: Path | None = None) -> None:
        """Takes the command's files and folders. A game file that is `given` holds for every flow."""
        self._paths = list(paths)
        self._folders = [path.resolve() for path in self._paths if path.is_dir()]
        self._finder = finder
        self._given = given
        self._trees: dict[Path, Map | None] = {}
        self._editions: dict[Path, list[Path]] = {}

    def game_for(self, flow: Path, found_at: Path | None = None) -> Path | None:
        """Returns the game file that stands in for the one that the flow names, if any.

        It lies beside the flow or above it. For examples, `found_at` is their file, and counts as that place.
        Raises `InputError` if there are several.
        """
        if self._given:
            return self._given
        games = list(self._editions_around(found_at or flow))
        named = self.game_named_by(flow) if games else None
        if named is None:
            return None
        return self._only_one([game for game in games if named in self.lineage(game)[1:]], named)

    def _only_one(self, games: list[Path], changed: Path) -> Path | None:
        """Returns the one of these game files that extends all the others. Raises `InputError` for rivals."""
        extended = {parent for game in games for parent in self.lineage(game)[1:]}
        last = [game for game in games if game.resolve() not in extended]
        if len(last) > 1:
            files = ", ".join(game.name for game in last)
            raise InputError(
                Finding("ambiguous-name", Message("rival-games", game=changed.stem, files=files))
            )
        return next(iter(last), None)

    def edition_flows(self) -> dict[Path, Path]:
        """Returns the flows that the command's editions stand for, each with the game file that holds for it.

        An edition is a game file, or a folder with one that extends another. Raises `InputError` for rivals.
        """
        games = [path for path in self._paths if not path.is_dir() and self._is_a_game(path)]
        for folder in self._paths:
            beside = self._editions_in(folder)
            chosen = [file for file in beside if self._given and self._given.resolve() == file.resolve()]
            games += chosen if self._given else beside
        by_original: dict[Path, dict[Path, Path]] = {}
        for game in games:
            by_original.setdefault(self.lineage(game)[-1], {})[game.resolve()] = game
        editions = [
            self._only_one(list(rivals.values()), original) for original, rivals in by_original.items()
        ]
        return {flow: self._given or game for game in filter(None, editions) for flow in self.flows_of(game)}

    def flows_of(self, game: Path) -> list[Path]:
        """Returns the flows beside a game file and its parents that name them, and then their substitutes.

        A variant of a flow is left out if the game replaces that flow. So is the substitute of a flow that
        is not one of this game.
        """
        lineage = [game, *self.lineage(game)[1:]]
        replacements = list(self._replacements_in(game))
        replaced = {flow for flow, _ in replacements}
        flows = [
            flow
            for parent in reversed(lineage)
            for flow in files_in(parent.parent)
            if self._kind(flow) == "flow"
            and self.game_named_by(flow) == parent.resolve()
            and replaced.isdisjoint(self.lineage(flow)[1:])
        ]
        substitutes = [substitute for flow, substitute in replacements if self._belongs_to(flow, game)]
        return list(dict.fromkeys([*flows, *substitutes]))

    def played_for(self, flow: Path) -> Path:
        """Returns a folder's flow, or its substitute if an edition replaces it though it is not of that game.

        A flow of that game is replaced when it is loaded.
        """
        substitutes = (
            substitute
            for game in self._editions_around(flow)
            for replaced, substitute in self._replacements_in(game)
            if replaced == flow.resolve() and not self._belongs_to(flow, game)
        )
        return next(substitutes, flow)

    def _belongs_to(self, flow: Path, game: Path) -> bool:
        return self._given is not None or self.game_named_by(flow) in self.lineage(game)

    def _replacements_in(self, game: Path) -> Iterator[tuple[Path, Path]]:
        """Yields the real path of each flow that a game file or a parent replaces, with its substitute."""
        for tree in filter(None, map(self._tree, [game, *self.lineage(game)[1:]])):
            for name in tree.map("replace"):
                written = tree.map("replace").scalar(name)
                if substitute := written and self._finder.named_by(written):
                    yield from ((flow.resolve(), substitute) for flow in self._meant_by(name))

    def _meant_by(self, name: Scalar) -> list[Path]:
        """Returns the files that a name under `replace` can mean: one beside it, and a bundled one."""
        return list(filter(None, [self._finder.named_by(name), self._finder.flows().get(name)]))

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
        while parent and (real_path := parent.resolve()) not in found:
            found.append(real_path)
            tree = self._tree(parent)
            name = tree.scalar("extends") if tree else None
            parent = self._finder.named_by(name) if name else None
        return found

    def _editions_around(self, file: Path) -> Iterator[Path]:
        for folder in file.parents:
            yield from self._editions_in(folder)

    def _editions_in(self, folder: Path) -> list[Path]:
        """Returns a folder's game files that extend another. Only the command's own folders have any."""
        if folder not in self._editions:
            real_folder = folder.resolve()
            files = files_in(folder) if any(map(real_folder.is_relative_to, self._folders)) else []
            self._editions[folder] = list(filter(self._is_an_edition, files))
        return self._editions[folder]

    def _is_an_edition(self, path: Path) -> bool:
        return "extends" in (self._tree(path) or ()) and self._is_a_game(path) and len(self.lineage(path)) > 1

    def _is_a_game(self, path: Path) -> bool:
        return self._kind(path) == "game"

    def _kind(self, path: Path) -> FileKind | None:
        tree = self._tree(path)
        return None if tree is None else self._finder.kind_of(tree, path)

    def _tree(self, path: Path) -> Map | None:
        if path not in self._trees:
            tree = self._finder.read_tree(path, FindingLog())
            self._trees[path] = tree if isinstance(tree, Map) else None
        return self._trees[path]
