"""Fetches and caches Pyodide's files. They come from its npm package, and each must have its pinned hash."""

from __future__ import annotations

import hashlib
import io
import os
import tarfile
from pathlib import Path

import platformdirs

from trampel.engine.api import Finding, InputError

from ..i18n import Message
from ..writing import replace_files
from .node import CommandFailed, NodeJs, missing_node, run

VERSION = "314.0.8"
PACKAGE = f"pyodide@{VERSION}"
#: This has the SHA-256 of each file that is used.
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}


def cache_folder() -> Path:
    """Returns an absolute path, as Node.js is started in another folder."""
    folder = os.environ.get("TRAMPEL_CACHE") or platformdirs.user_cache_dir("trampel", appauthor=False)
    return Path(folder).absolute()


def runtime_folder(given: Path | None, node: NodeJs) -> Path:
    """Returns the folder that is given, or else the cached one, which is fetched if need be."""
    if given:
        return _checked(given / "package" if (given / "package").is_dir() else given)
    folder = cache_folder() / f"pyodide-{VERSION}"
    if _first_wrong_file(folder):
        replace_files({folder / name: data for name, data in _fetched(node).items()})
    return folder


def _checked(folder: Path) -> Path:
    if name := _first_wrong_file(folder):
        message = Message("publish-wrong-runtime", path=str(folder), name=name, package=PACKAGE)
        raise InputError(Finding("bad-value", message))
    return folder.resolve()


def _is_pinned(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == HASHES[name]


def _first_wrong_file(folder: Path) -> str | None:
    for name in HASHES:
        path = folder / name
        if not path.is_file() or not _is_pinned(name, path.read_bytes()):
            return name
    return None


def _fetched(node: NodeJs) -> dict[str, bytes]:
    """Downloads the files with npm, which knows the registry and the proxy that this machine uses."""
    if not node.npm:
        raise missing_node()
    command = [*node.npm, "pack", PACKAGE, "--ignore-scripts", "--fetch-retries=0", "--loglevel=error"]
    try:
        files = _files_in(run(command, {}, f"pyodide-{VERSION}.tgz"))
    except (CommandFailed, OSError, EOFError, KeyError, tarfile.TarError) as error:
        message = Message("publish-cannot-fetch", package=PACKAGE, cause=str(error))
        raise InputError(Finding("system", message)) from None
    if not all(_is_pinned(name, data) for name, data in files.items()):
        message = Message("publish-cannot-fetch", package=PACKAGE, cause=Message("publish-other-hash"))
        raise InputError(Finding("system", message))
    return files


def _files_in(package: bytes) -> dict[str, bytes]:
    files = {}
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        for name in HASHES:
            file = archive.extractfile(f"package/{name}")
            files[name] = file.read() if file else b""
    return files
