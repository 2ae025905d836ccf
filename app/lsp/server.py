"""Keeps the open documents, and publishes the findings of their folders after each change."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from trampel.engine.api import Finding, files_under
from trampel.engine.api.assistance import FindingsByFile, Workspace, place_of
from trampel.engine.messages import language

from ..packs import FINDER
from .documents import Documents, path_of

#: A client's folder with more YAML and JSON files than this is not checked as a whole.
_MOST_FILES = 500
#: This pause between two steps of a check lets the client's messages through.
_SECONDS_BETWEEN_STEPS = 0.005

# A refused request is no fault of the server, and the client is told of every other.
logging.getLogger("pygls").setLevel(logging.CRITICAL)


class RulesServer(LanguageServer):
    """The RulesServer checks a folder one file at a time, so that no request waits for the whole folder."""

    def __init__(self, lang: str | None, *, works_by_itself: bool) -> None:
        """Makes a server. Unless it `works_by_itself` on an event loop, its owner calls `check_next_file`."""
        super().__init__("trampel", "1", text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.given_lang = lang
        self.lang = language(lang)
        self.opened: dict[Path, types.TextDocumentItem] = {}
        self.findings: FindingsByFile = {}
        self._works_by_itself = works_by_itself
        self._workspaces: dict[Path, Workspace] = {}
        self._roots: dict[Path, Path] = {}
        self._checks: dict[Path, Iterator[FindingsByFile]] = {}
        #: The client has yet to get the findings for the latest text of these documents.
        self._unanswered: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._checks)

    def documents(self) -> Documents:
        return Documents(dict(self.opened), self.workspace.position_codec)

    def workspace_of(self, path: Path) -> Workspace:
        if path.parent not in self._roots:
            self._roots[path.parent] = self._root_for(path.parent)
        root = self._roots[path.parent]
        workspace = self._workspaces.setdefault(root, Workspace(root, FINDER, self.lang))
        workspace.set_buffers(
            {file: item.text.encode(errors="replace") for file, item in self.opened.items()}
        )
        return workspace

    def _root_for(self, folder: Path) -> Path:
        """Returns the client's folder around this one, or else the folder itself."""
        uris = [*self.workspace.folders, self.workspace.root_uri or ""]
        around = [root for root in map(path_of, uris) if root and folder.is_relative_to(root)]
        root = max(around, default=None)
        if root and next(islice(files_under(root), _MOST_FILES, None), None) is None:
            return root
        return folder.parent if folder.name == "states" else folder

    def note_change(self, path: Path) -> None:
        """Begins the check of each workspace again. That of the changed file comes first."""
        self._unanswered.add(path)
        own = self.workspace_of(path)
        for root, workspace in self._workspaces.items():
            workspace.set_buffers(own.finder.buffers)
            self._checks[root] = workspace.check_in_steps(path)
        self._checks = {own.root: self._checks[own.root], **self._checks}
        self._go_on_soon()

    def findings_in(self, path: Path) -> list[Finding]:
        """Returns the findings in the latest text of a document."""
        while path in self._unanswered and self.is_busy:
            self.check_next_file()
        return self.findings.get(path, [])

    def check_next_file(self) -> None:
        root, steps = next(iter(self._checks.items()))
        try:
            found = next(steps)
        except StopIteration:
            del self._checks[root]
            return
        finally:
            self._go_on_soon()
        for path, findings in found.items():
            self._publish(path, findings)

    def _go_on_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._works_by_itself and self.is_busy:
            self._timer = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_STEPS, self._go_on)

    def _go_on(self) -> None:
        if self.is_busy:
            self.check_next_file()

    def _publish(self, path: Path, findings: list[Finding]) -> None:
        opened = self.opened.get(path)
        # Another program's file is nobody's concern until it is opened.
        findings = [found for found in findings if opened or found.id != "not-checked"]
        if findings == self.findings.get(path, []) and path not in self._unanswered:
            return
        self._unanswered.discard(path)
        self.findings[path] = findings
        documents = self.documents()
        diagnostics = [diagnostic_of(finding, documents) for finding in findings]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(
                documents.uri_of(path), diagnostics, opened.version if opened else None
            )
        )


def diagnostic_of(finding: Finding, documents: Documents) -> types.Diagnostic:
    severity = types.DiagnosticSeverity.Error
    if finding.id == "not-checked":
        severity = types.DiagnosticSeverity.Hint
    elif finding.severity == "warning":
        severity = types.DiagnosticSeverity.Warning
    place = documents.range_of(place_of(finding))
    return types.Diagnostic(place, finding.message, severity, code=finding.id, source="trampel")
