"""Starts a site once, in the Python that phones will run, before any of it is written."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from trampel.engine.api import Finding, InputError

from ..fetching.node import CommandFailed, NodeJs, run
from ..i18n import Message

_SCRIPT = Path(__file__).with_name("trial.mjs")


def check_site_starts(
    modules: bytes, rules: bytes, flows: Iterable[str], runtime: Path, node: NodeJs
) -> None:
    """Raises `InputError` unless Pyodide loads these modules and rules, and opens each of the flows."""
    inputs = {"modules.zip": modules, "rules.bin": rules, "flows.json": json.dumps(list(flows)).encode()}
    try:
        run([node.program, _SCRIPT, runtime], inputs)
    except CommandFailed as error:
        raise InputError(Finding("system", Message("publish-does-not-start", cause=str(error)))) from None
