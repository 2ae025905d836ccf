"""Builds a site's one archive of Python modules, from the standard library, the libraries and trampel."""

from __future__ import annotations

import hashlib
import io
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from trampel.engine.api import Finding, InputError

from ..fetching.node import CommandFailed, NodeJs, command_to_install_node, run
from ..fetching.pinned import cache_folder
from ..i18n import Message
from ..page.templating import write_templates_as_modules
from ..writing import replace_files
from .runtime import VERSION

#: These libraries are pure Python, or have a pure twin for each part that is not.
LIBRARIES = {
    "charset_normalizer": "charset-normalizer",
    "jinja2": "Jinja2",
    "markupsafe": "MarkupSafe",
    "yaml": "PyYAML",
}
_OWN_PACKAGES = ("trampel", "trampel.engine", "trampel.render")
_SCRIPT = Path(__file__).with_name("precompile.mjs")


def python_archive(runtime: Path, node: NodeJs) -> bytes:
    """Returns the archive of compiled modules. Compiling takes some seconds, so the last one is cached."""
    sources = dict(_sources())
    digest = hashlib.sha256(
        repr((VERSION, _SCRIPT.read_bytes(), sorted(sources.items()))).encode()
    ).hexdigest()
    cached = cache_folder() / f"modules-{digest[:16]}.zip"
    with suppress(OSError):
        data = cached.read_bytes()
        if zipfile.is_zipfile(io.BytesIO(data)):
            return data
    data = _compiled(sources, runtime, node)
    with suppress(OSError, InputError):
        for older in cached.parent.glob("modules-*.zip"):
            older.unlink()
        replace_files({cached: data})
    return data


def _sources() -> Iterator[tuple[str, bytes]]:
    """Yields the source of each module, with its path in the archive."""
    for package in (*_OWN_PACKAGES, *LIBRARIES):
        folder = Path(import_module(package).__path__[0])
        for path in folder.rglob("*.py"):
            yield f"{package.replace('.', '/')}/{path.relative_to(folder).as_posix()}", path.read_bytes()
    with tempfile.TemporaryDirectory() as name:
        write_templates_as_modules(Path(name))
        for path in Path(name).iterdir():
            yield f"templates/{path.name}", path.read_bytes()


def _compiled(sources: dict[str, bytes], runtime: Path, node: NodeJs) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path, source in sorted(sources.items()):
            archive.writestr(path, source)
    command: list[str | Path] = [node.program, _SCRIPT, runtime, "sources.zip", "modules.zip"]
    try:
        return run(command, {"sources.zip": zipped.getvalue()})["modules.zip"]
    except CommandFailed as error:
        problem = Message("publish-cannot-compile", cause=str(error), command=command_to_install_node())
        raise InputError(Finding("system", problem)) from None
