"""The loads of one validation, each made once."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...checking.loader import Loader
from ...reading.files import Finder
from ..procedure import Procedure


@dataclass(frozen=True)
class Load:
    loader: Loader
    #: Whether it got as far as checking names and expressions.
    is_checked: bool
    #: None if there is an error.
    procedure: Procedure | None

    def has_read(self, path: Path) -> bool:
        return any(tree.span.source.name == str(path) for tree in self.loader.library.trees)


class Loads:
    def __init__(self, finder: Finder, game: Path | None) -> None:
        self.finder = finder
        self._game = game
        self._loads: dict[tuple[Path, str], Load] = {}
        self._flows: dict[Path, list[Path]] = {}

    def load(self, path: Path, kind: Literal["flow", "game"] = "flow") -> Load:
        if (path, kind) not in self._loads:
            loader = Loader(self.finder)
            loaded = loader.load(path, kind, self._game)
            procedure = None
            if loaded and not loader.report.error_count:
                procedure = Procedure(loaded, self.finder, self._game)
            self._loads[path, kind] = Load(loader, loaded is not None, procedure)
        return self._loads[path, kind]

    def flows_in(self, folder: Path) -> list[Path]:
        if folder not in self._flows:
            paths = sorted(folder.glob("*.y*ml"))
            self._flows[folder] = [path for path in paths if self.finder.peek_kind(path) == "flow"]
        return self._flows[folder]
