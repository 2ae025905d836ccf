"""Adds the request `trampel/chart` to a language server, for an editor that shows the chart."""

from __future__ import annotations

import asyncio
from pathlib import Path
from typing import Protocol

from trampel.engine.api import InputError

from ..lsp.documents import path_of
from ..lsp.server import RulesServer
from .charts import FolderCharts
from .preview import Preview, preview


class _Params(Protocol):
    """These are the request's parameters."""

    uri: str


def add_chart_request(server: RulesServer) -> None:
    """The result is the chart that a document is about, or null if there is none or it has errors."""

    async def chart(params: _Params) -> Preview | None:
        path = path_of(params.uri)
        if path is None:
            return None
        workspace = server.workspace_of(path)
        # Findings do not wait for the layout.
        return await asyncio.to_thread(
            _preview, FolderCharts(workspace.root, workspace.finder, {}), path, server.lang
        )

    server.feature("trampel/chart")(chart)


def _preview(charts: FolderCharts, path: Path, lang: str) -> Preview | None:
    flow = charts.flow_for(path)
    try:
        return preview(charts, charts.load(flow), lang) if flow else None
    except InputError:
        return None
