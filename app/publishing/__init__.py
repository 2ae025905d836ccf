"""Makes a static site of the page, with Pyodide to run it."""

from __future__ import annotations

from pathlib import Path

from trampel.engine.api import InputError
from trampel.engine.messages import LANGUAGES

from ..fetching.node import find_node
from ..page import BrokenFlow, FlowRegistry
from .bundling import bundle_of, pickled
from .editor_files import editor_files
from .python_archive import python_archive
from .runtime import runtime_folder
from .site_files import site_files
from .site_folder import EDITOR, SiteFolder
from .trial import check_site_starts


def publish(
    registry: FlowRegistry,
    folder: Path,
    lang: str,
    *,
    fixes_lang: bool,
    runtime: Path | None,
    editor: bool = False,
) -> list[Path]:
    """Writes the site once all of it is ready. `lang` is the language that is shown before scripts run."""
    errors = [
        error for flow in registry.flows.values() if isinstance(flow, BrokenFlow) for error in flow.errors
    ]
    if errors:
        raise InputError(*dict.fromkeys(errors))
    target = SiteFolder(folder)
    node = find_node()
    runtime = runtime_folder(runtime)
    modules = python_archive(runtime, node)
    bundle = bundle_of(registry, [lang] if fixes_lang else list(dict.fromkeys([lang, *LANGUAGES])))
    rules = pickled(bundle)
    check_site_starts(modules, rules, bundle.flows, runtime, node)
    files = site_files(registry, bundle, rules, runtime, modules)
    if editor:
        files |= {f"{EDITOR}/{name}": data for name, data in editor_files(registry, runtime, node).items()}
    return target.replace_with(files)
