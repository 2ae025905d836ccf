"""Loads the flows and games of one validation, each only once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal
from weakref import WeakValueDictionary

from ..checking.foundations import Foundations
from ..checking.loader import Loader
from ..errors import FindingLog, InputError
from ..findings import Finding
from ..playing.procedure import Procedure
from ..reading.documents import DocumentStore
from ..reading.files import Finder
from ..reading.folder_games import FolderGames

#: These flows can be played as a validation has loaded them, for as long as that keeps them.
_playable: WeakValueDictionary[tuple[Path, Path | None], Procedure] = WeakValueDictionary()


def just_checked(flow: Path, game: Path | None, finder: Finder) -> Procedure | None:
    """Returns a flow that a validation has loaded from the same texts, which spares loading it again."""
    procedure = _playable.get((flow, game))
    return procedure if procedure and procedure.is_current(finder) else None


@dataclass(frozen=True)
class Load:
    """The result of loading one file, however far that got."""

    loader: Loader
    #: This is true if the load got as far as checking names and expressions.
    is_checked: bool
    #: The procedure is None if there is an error.
    procedure: Procedure | None

    def has_read(self, path: Path) -> bool:
        return any(tree.span.source.name == str(path) for tree in self.loader.store.trees)


class LoadCache:
    """A cache of loads, by their file and the game that they were made under."""

    def __init__(self, finder: Finder, games: FolderGames) -> None:
        self.finder = finder
        self._games = games
        self._loads: dict[tuple[Path, str, Path | None], Load] = {}
        self._flows: dict[Path, list[Path]] = {}
        #: These pay only where files are checked again and again.
        self._foundations: Foundations | None = None

    def take_over(self, earlier: LoadCache) -> None:
        """Takes over each load that has no error, and whose files have not changed."""
        self._foundations = earlier._foundations or Foundations()
        is_current = cache(self.finder.still_reads)
        for key, load in earlier._loads.items():
            if load.procedure and all(map(is_current, load.procedure.rules.sources)):
                self._loads[key] = load

    def load(self, path: Path, kind: Literal["flow", "game"] = "flow") -> Load:
        return self._load_under(self._game_for(path, path) if kind == "flow" else None, path, kind)

    def load_for(self, file: Path, flow: Path) -> Load:
        """Loads the flow that a state or an examples file is checked against."""
        return self._load_under(self._game_for(flow, file), flow)

    def _game_for(self, flow: Path, found_at: Path) -> Path | None:
        try:
            return self._games.game_for(flow, found_at)
        except InputError:
            # The folder has several editions of the game, and each is checked by itself.
            return None

    def _load_under(self, game: Path | None, path: Path, kind: Literal["flow", "game"] = "flow") -> Load:
        if (path, kind, game) not in self._loads:
            loader = Loader(
                DocumentStore(FindingLog(), self.finder), as_named=True, foundations=self._foundations
            )
            loaded = loader.load(path, kind, game)
            procedure = None
            if loaded and not loader.log.error_count:
                procedure = Procedure(loaded.rules, self.finder, game, loaded.check_measure)
                # A validation neither marks house rules, nor puts another flow in the place of this one.
                is_plain = not any("extends" in tree or "replace" in tree for tree in loader.store.trees)
                if is_plain and kind == "flow":
                    _playable[path, game] = procedure
            self._loads[path, kind, game] = Load(loader, loaded is not None, procedure)
        return self._loads[path, kind, game]

    def flows_in(self, folder: Path) -> list[Path]:
        if folder not in self._flows:
            paths = sorted(folder.glob("*.y*ml"))
            self._flows[folder] = [path for path in paths if self._is_meant_as_a_flow(path)]
        return self._flows[folder]

    def _is_meant_as_a_flow(self, path: Path) -> bool:
        kind = self.finder.peek_kind(path)
        if kind is not None:
            return kind == "flow"
        try:
            return "nodes:" in self.finder.read(path).lines
        except InputError:
            return False

    def depends_on_a_caller(self, path: Path) -> bool:
        """Tells whether a flow lacks only names, and a flow beside it that calls it has them."""
        if {error.id for error in self.load(path).loader.log.errors} != {"unknown-name"}:
            return False
        callers = [self.load(flow).procedure for flow in self.flows_in(path.parent)]
        return any(chart.path == path for caller in callers if caller for chart in caller.rules.charts)

    def users_of(self, game: Path) -> list[Load]:
        """Returns the flows beside a game file that use it, or none if one of them cannot be read."""
        beside = [self.load(flow) for flow in self.flows_in(game.parent)]
        if not all(load.is_checked for load in beside):
            return []
        return [load for load in beside if load.has_read(game)]

    def charts_under(self, house_rule: Path) -> dict[Path, Load]:
        """Loads under a game's house rule each chart of that game."""
        changed_games = self._games.lineage(house_rule)[1:]
        folders = [house_rule.parent] if changed_games else []
        folders += [game.parent for game in changed_games if game.parent != house_rule.parent.resolve()]
        flows = [flow for folder in dict.fromkeys(folders) for flow in self.flows_in(folder)]
        of_game = [flow for flow in flows if self._games.game_named_by(flow) in changed_games]
        # The edition leaves out the inherited variants of a flow that it replaces.
        played = {flow.resolve() for flow in self._games.flows_of(house_rule)}
        in_edition = [
            flow for flow in of_game if flow.parent == house_rule.parent or flow.resolve() in played
        ]
        return {flow: self._load_under(house_rule, flow) for flow in in_edition}

    def new_findings(self, flow: Path, load: Load) -> list[Finding]:
        """Returns the findings of a load that the flow does not have under its own game."""
        findings = load.loader.log.findings
        return [found for found in findings if found not in self._load_under(None, flow).loader.log.findings]
