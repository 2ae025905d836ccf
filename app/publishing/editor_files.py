"""Makes the files of the editor on a site. It is a site of its own, so that no player's phone fetches it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from trampel.engine.api import source_of
from trampel.engine.api.assistance import flow_of_examples, states_of_examples

from ..editor.assets import index_page, static_files
from ..editor.folder import zip_of
from ..fetching.node import NodeJs
from ..fetching.pinned import Pin, cached_folder, from_pip
from ..i18n import Message
from ..one_file import BYTE_ORDER_MARK
from ..packs import BUNDLED, FINDER, files_of_kind
from ..page import FlowRegistry
from .python_archive import LIBRARIES_OF_THE_EDITOR, python_archive
from .site_files import Files, edition_of, folder_names, in_their_folders, python_files, with_listing

_HERE = Path(__file__).parent
_OF_THE_PLAYERS_SITE = ("edition.js", "python.js", "store.js")
_PLATFORM = "pyemscripten_2026_0_wasm32"
_PYTHON = "3.14"
#: These libraries are not pure Python. jsonschema needs the first, and printing the second.
_WHEELS = {
    "rpds.zip": Pin(
        "rpds-py==2026.12.2",
        f"rpds_py-2026.12.2-cp314-cp314-{_PLATFORM}.whl",
        "6fc6708368acfc35278c267228c1276ad9de9e00dcc4900771984c2a4bf6f7fd",
    ),
    "typst.zip": Pin(
        "typst==0.15.2",
        f"typst-0.15.2-cp39-abi3-{_PLATFORM}.whl",
        "39f9320f7a07623e90b0a53cc5e913649cf381d2ff7e9293a5bc327831811a36",
    ),
}


def editor_files(registry: FlowRegistry, runtime: Path, node: NodeJs) -> Files:
    fetch = partial(from_pip, platform=_PLATFORM, python_version=_PYTHON)
    wheels = cached_folder("wheels", _WHEELS, fetch, lambda cause: Message("edit-cannot-fetch", cause=cause))
    scripts = [*(_HERE / "static" / name for name in _OF_THE_PLAYERS_SITE), *(_HERE / "editor").iterdir()]
    page = static_files() | {path.name: path.read_bytes() for path in scripts}
    modules = python_archive(runtime, node, "editor")
    folders = {
        "page": {name: _in_ascii(script) for name, script in page.items()},
        "rules": {"rules.zip": zip_of(_rule_files(registry))},
        "python": python_files(runtime, modules, LIBRARIES_OF_THE_EDITOR.values())
        | {name: (wheels / name).read_bytes() for name in _WHEELS},
    }
    names = folder_names(folders)
    edition = edition_of(names)
    head = f'<script type="application/json" id="edition">{json.dumps(edition)}</script>'
    files = in_their_folders(folders, names)
    files["offline.js"] = (_HERE / "static" / "offline.js").read_bytes()
    files["index.html"] = (BYTE_ORDER_MARK + index_page(names["page"], head)).encode()
    return with_listing(files, edition)


def _in_ascii(script: bytes) -> bytes:
    """Escapes all other characters as JavaScript does, since some hosts name another encoding than UTF-8."""
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], script.decode()).encode()


def _rule_files(registry: FlowRegistry) -> dict[str, bytes]:
    """Returns the files that the published flows read, with their states and examples, and no others."""
    flows = registry.served.values()
    sources = [source for flow in flows for source in flow.procedure.rules.sources]
    sources += [source for flow in flows for state in flow.examples.values() if (source := source_of(state))]
    paths = _own({Path(source.name).resolve() for source in sources})
    played = paths | {flow.procedure.path.resolve() for flow in flows}
    paths = _own({*paths, *_examples_files({path.parent for path in paths}, played)})
    root = os.path.commonpath([path.parent for path in paths])
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _own(paths: set[Path]) -> set[Path]:
    """Leaves out the bundled files, which the editor has, unless there are no others."""
    return {path for path in paths if not path.is_relative_to(BUNDLED.resolve())} or paths


def _examples_files(folders: set[Path], flows: set[Path]) -> Iterator[Path]:
    """Yields the examples files in these folders that test these flows, and the states that they name."""
    for folder in folders:
        for path in files_of_kind(folder, "examples"):
            if (flow := flow_of_examples(path, FINDER)) and flow.resolve() in flows:
                yield path
                yield from states_of_examples(path, FINDER)
