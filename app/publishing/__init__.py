"""Makes a static site of the page, with Pyodide to run it."""

from __future__ import annotations

from pathlib import Path

from trampel.engine.api import InputError

from ..page import BrokenFlow, Library
from .node import find_node
from .python_archive import python_archive
from .runtime import runtime_folder
from .site_files import site_files
from .site_folder import SiteFolder


def publish(
    library: Library, folder: Path, lang: str, *, fixes_lang: bool, runtime: Path | None
) -> list[Path]:
    """Nothing is written until all is ready. `lang` is that of what is shown before scripts run."""
    errors = [
        error for flow in library.flows.values() if isinstance(flow, BrokenFlow) for error in flow.errors
    ]
    if errors:
        raise InputError(*dict.fromkeys(errors))
    target = SiteFolder(folder)
    node = find_node()
    runtime = runtime_folder(runtime, node)
    files = site_files(library, lang, fixes_lang, runtime, python_archive(runtime, node))
    return target.replace_with(files)
