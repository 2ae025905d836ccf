"""`trampel render`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

import click

from trampel.engine.api import Finding, InputError
from trampel.render import SUFFIXES

from ..packs import flow_files, locate_all
from .common import Loaded, check_output, format_of, write_file
from .console import DONE, echo, print_findings, print_json


def perform(
    flows: tuple[str, ...],
    output: str | None,
    format: str | None,
    page: str | None,
    conditions: bool,
    as_json: bool,
    **rules: Any,
) -> int:
    charts = [Loaded(path, **rules) for path in flow_files(locate_all(flows))]
    where = Path(output or "")
    is_folder = output != "-" and (where.is_dir() or not where.suffix or str(output).endswith(("/", os.sep)))
    if not is_folder and charts[1:]:
        raise click.UsageError(f"-o names one file, but there are {len(charts)} charts; name a folder")
    if not is_folder and output != "-":
        check_output(where, charts[0].inputs)
        if format and format != format_of(where):
            raise click.UsageError(f"--format {format} does not go with '{where}'")
        format = format_of(where)
    format = format or ("pdf" if page else "svg")
    if page and format != "pdf":
        raise click.UsageError(f"--page makes a PDF, not {format.upper()}; name a .pdf file")
    suffix = next(suffix for suffix, name in SUFFIXES.items() if name == format)
    targets = [where / f"{chart.flow.name}{suffix}" if is_folder else where for chart in charts]
    for target in targets:
        check_output(target, [path for chart in charts for path in chart.inputs])
        if targets.count(target) > 1:
            raise InputError(
                Finding("would-overwrite", f"two flows would be drawn to '{target}'; draw them one by one")
            )
    drawings = [
        chart.flow.render(format, settings=chart.settings, conditions=conditions, page=page)
        for chart in charts
    ]
    warnings = [warning for drawing in drawings for warning in drawing.warnings]
    print_findings(warnings, err=True)
    if output == "-":
        sys.stdout.buffer.write(drawings[0].data)
        sys.stdout.buffer.flush()
        return DONE
    for target, drawing in zip(targets, drawings, strict=True):
        write_file(target, drawing.data)
    if as_json:
        print_json(
            {"files": list(map(str, targets)), "warnings": [warning.as_dict() for warning in warnings]}
        )
    else:
        echo(*map(str, targets))
    return DONE
