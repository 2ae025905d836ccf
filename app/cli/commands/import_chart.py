"""`trampel import` makes a flow of a Mermaid, DOT or draw.io flowchart."""

from __future__ import annotations

import os
from pathlib import Path

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import language

from ...api import import_chart
from ...i18n import Message
from ...writing import create_files
from ..exit_codes import ExitCode
from ..options import ImportOptions
from ..terminal import streams
from ..terminal.console import Console

_STANDARD_OUTPUT = "-"


def perform(options: ImportOptions) -> ExitCode:
    console = Console(language(options.lang))
    imported = import_chart(options.file, lang=options.lang)
    if options.output == _STANDARD_OUTPUT:
        console.print_findings_aside(imported.warnings)
        streams.write_bytes(imported.text.encode())
        return ExitCode.DONE

    path = _free_path(options)
    console.print_findings_aside(imported.warnings)
    create_files({path: imported.text.encode()})
    if options.as_json:
        console.print_json(
            {"files": [str(path)], "warnings": [found.as_dict() for found in imported.warnings]}
        )
    else:
        console.print(str(path))
    return ExitCode.DONE


def _free_path(options: ImportOptions) -> Path:
    path = Path(options.output or "")
    if path.is_dir() or (options.output or "").endswith(("/", os.sep)):
        path /= f"{options.file.name.lstrip('.').partition('.')[0]}.yaml"
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(Finding("bad-value", Message("import-into-no-yaml", path=str(path))))
    if os.path.lexists(path):
        raise InputError(Finding("would-overwrite", Message("import-in-the-way", path=str(path))))
    return path
