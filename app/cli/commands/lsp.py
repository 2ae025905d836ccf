"""`trampel lsp` runs the language server on standard input and output."""

from __future__ import annotations

from ...editor.chart_request import add_chart_request
from ...lsp.features import language_server
from ..exit_codes import ExitCode
from ..options import LspOptions


def perform(options: LspOptions) -> ExitCode:
    server = language_server(options.lang, works_by_itself=True)
    add_chart_request(server)
    server.start_io()
    return ExitCode.DONE
