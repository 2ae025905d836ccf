"""Builds a site's one archive of Python modules, from the standard library, the libraries and trampel."""

from __future__ import annotations

import hashlib
import io
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from trampel.engine.api import Finding, InputError

from ..fetching.node import CommandFailed, NodeJs, command_to_install_node, run
from ..fetching.pinned import cache_folder
from ..i18n import Message
from ..page.templating import write_templates_as_modules
from ..writing import replace_files
from .runtime import VERSION

#: An archive is for the players' page, or for the editor.
Purpose = Literal["page", "editor"]

#: These libraries are pure Python, or have a pure twin for each part that is not.
LIBRARIES = {
    "charset_normalizer": "charset-normalizer",
    "jinja2": "Jinja2",
    "markupsafe": "MarkupSafe",
    "yaml": "PyYAML",
}
#: The editor also checks, draws and imports, and runs the language server.
LIBRARIES_OF_THE_EDITOR = LIBRARIES | {
    **{
        name: name
        for name in ("attrs", "cattrs", "graphviz", "jsonschema", "lsprotocol", "mdurl", "networkx")
    },
    **{name: name for name in ("polib", "pygls", "referencing", "typing_extensions")},
    "attr": "attrs",
    "fontTools": "fonttools",
    "jsonschema_specifications": "jsonschema-specifications",
    "markdown_it": "markdown-it-py",
}
_OWN_PACKAGES = ("trampel", "trampel.engine", "trampel.render", "trampel.schemas")
_PACKAGES_WITH_DATA = (*_OWN_PACKAGES, "trampel.flows", "jsonschema_specifications")
#: Python in a browser reads nothing in these folders, and no script.
_FOLDERS_LEFT_OUT = {"__pycache__", "publishing", "tests", "vscode"}
_SCRIPT = Path(__file__).with_name("precompile.mjs")


def python_archive(runtime: Path, node: NodeJs, purpose: Purpose = "page") -> bytes:
    """Returns the archive of compiled modules. Compiling takes some seconds, so the last one is cached."""
    sources = dict(_sources_of_the_editor() if purpose == "editor" else _sources_of_the_page())
    digest = hashlib.sha256(
        repr((VERSION, _SCRIPT.read_bytes(), sorted(sources.items()))).encode()
    ).hexdigest()
    cached = cache_folder() / f"{purpose}-{digest[:16]}.zip"
    with suppress(OSError):
        data = cached.read_bytes()
        if zipfile.is_zipfile(io.BytesIO(data)):
            return data
    data = _compiled(sources, runtime, node, purpose)
    with suppress(OSError, InputError):
        for older in cached.parent.glob(f"{purpose}-*.zip"):
            older.unlink()
        replace_files({cached: data})
    return data


def _files_of(package: str, *, with_data: bool = False) -> Iterator[tuple[str, bytes]]:
    """Yields each source file of a package or module, with its path in the archive."""
    spec = find_spec(package)
    assert spec and spec.origin
    origin = Path(spec.origin)
    if origin.stem != "__init__":
        yield origin.name, origin.read_bytes()
        return
    for path in origin.parent.rglob("*" if with_data else "*.py"):
        name = path.relative_to(origin.parent)
        if path.is_file() and path.suffix != ".js" and _FOLDERS_LEFT_OUT.isdisjoint(name.parts):
            yield f"{package.replace('.', '/')}/{name.as_posix()}", path.read_bytes()


def _sources_of_the_editor() -> Iterator[tuple[str, bytes]]:
    for package in dict.fromkeys([*_PACKAGES_WITH_DATA, *LIBRARIES_OF_THE_EDITOR]):
        yield from _files_of(package, with_data=package in _PACKAGES_WITH_DATA)


def _sources_of_the_page() -> Iterator[tuple[str, bytes]]:
    for package in (*_OWN_PACKAGES, *LIBRARIES):
        yield from _files_of(package)
    with tempfile.TemporaryDirectory() as name:
        write_templates_as_modules(Path(name))
        for path in Path(name).iterdir():
            yield f"templates/{path.name}", path.read_bytes()


def _compiled(sources: dict[str, bytes], runtime: Path, node: NodeJs, purpose: Purpose) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path, source in sorted(sources.items()):
            archive.writestr(path, source)
    command: list[str | Path] = [node.program, _SCRIPT, runtime, "sources.zip", "modules.zip", purpose]
    try:
        return run(command, {"sources.zip": zipped.getvalue()})["modules.zip"]
    except CommandFailed as error:
        problem = Message("publish-cannot-compile", cause=str(error), command=command_to_install_node())
        raise InputError(Finding("system", problem)) from None
