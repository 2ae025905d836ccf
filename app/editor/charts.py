"""Finds and loads the charts of a folder, with or without the editor's drafts."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from trampel.engine.api import Finder, FolderGames, InputError, Procedure, files_under
from trampel.engine.api.assistance import flow_of_examples, games_in, just_checked

#: A loaded flow is kept under its file, its game file, and whether drafts were read.
Loaded = MutableMapping[tuple[Path, Path | None, bool], Procedure]


class FolderCharts:
    """FolderCharts are the flows of a folder and of its edition, as one finder reads them."""

    def __init__(self, root: Path, finder: Finder, loaded: Loaded) -> None:
        self.root = root
        self.finder = finder
        self._loaded = loaded
        self._needing_a_caller: set[Path] = set()

    @cached_property
    def games(self) -> FolderGames:
        return games_in(self.root, self.finder)

    def flows(self) -> list[Path]:
        own = [path for path in files_under(self.root) if self.finder.peek_kind(path) == "flow"]
        return list(dict.fromkeys(path.resolve() for path in (*self.games.edition_flows(), *own)))

    def played(self) -> list[Procedure]:
        """Returns each chart once, though a replaced flow and its substitute are the same."""
        by_chart: dict[Path, Procedure] = {}
        for flow in map(self.games.played_for, self.flows()):
            procedure = self.load(flow)
            if flow not in self._needing_a_caller:
                by_chart.setdefault(procedure.rules.chart.path.resolve(), procedure)
        return sorted(by_chart.values(), key=lambda procedure: procedure.path.stem)

    def flow_for(self, file: Path) -> Path | None:
        """Returns the flow that a file is or has the examples of. A file of any other kind has none."""
        match self.finder.peek_kind(file):
            case "flow":
                return file
            case "examples":
                flow = flow_of_examples(file, self.finder)
                return flow and flow.resolve()
        return None

    def load(self, flow: Path) -> Procedure:
        """Returns a flow under the folder's edition. Raises `InputError`.

        A sub-flow that uses the names of its caller is returned as that caller has it.
        """
        try:
            return self._alone(flow)
        except InputError as error:
            lacks_only_names = all(finding.id == "unknown-name" for finding in error.findings)
            called = next(self._as_called(flow), None) if lacks_only_names else None
            if called is None:
                raise
        self._needing_a_caller.add(flow)
        return called

    def _as_called(self, flow: Path) -> Iterator[Procedure]:
        for other in self.flows():
            if other != flow and other.parent == flow.parent:
                with suppress(InputError):
                    caller = self._alone(other)
                    yield from (caller.called(chart) for chart in caller.rules.charts if chart.path == flow)

    def _alone(self, flow: Path) -> Procedure:
        game = self.games.game_for(flow, flow if flow.is_relative_to(self.root) else self.root / flow.name)
        key = (flow, game, bool(self.finder.buffers))
        known = self._loaded.get(key)
        if known is None or not known.is_current(self.finder):
            known = self._loaded[key] = just_checked(flow, game, self.finder) or Procedure.load(
                flow, self.finder, game
            )
        return known
