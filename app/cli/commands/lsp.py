"""`trampel lsp` runs the language server on standard input and output."""

from __future__ import annotations

from ...lsp.features import language_server
from ..exit_codes import ExitCode
from ..options import LspOptions


def perform(options: LspOptions) -> ExitCode:
    server = language_server(options.lang, works_by_itself=True)
    server.start_io()
    return ExitCode.DONE
