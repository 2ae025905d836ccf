"""Gives the saved charts of a folder as the drafts are compared with them."""

from __future__ import annotations

from trampel.engine.api import Finder
from trampel.engine.api.assistance import EarlierVersion, Renamings, Workspace

from ..packs import FINDER
from .charts import FolderCharts, Loaded
from .folder import RuleFolder


class SavedCharts:
    """SavedCharts keep what they have worked out until a file of the folder changes."""

    def __init__(self, folder: RuleFolder, loaded: Loaded) -> None:
        self._folder = folder
        self._loaded = loaded
        self._loaded_under_new_names: Loaded = {}
        self._versions: dict[tuple[tuple[str, str], ...], EarlierVersion] = {}

    def in_the_names_of(
        self, drafts: Finder, renamings: Renamings
    ) -> tuple[FolderCharts, list[tuple[str, str]]]:
        """Returns the saved charts with the renamings that hold in the drafts, and those renamings."""
        root = self._folder.root
        stamps = tuple((name, file.stamp) for name, file in self._folder.files().items())
        version = self._versions.get(stamps) or EarlierVersion(Workspace(root, FINDER, "en"))
        self._versions = {stamps: version}
        finder, renamed = version.in_the_names_of(drafts, renamings)
        return FolderCharts(root, finder, self._loaded_under_new_names if renamed else self._loaded), renamed
