"""Fetches and caches Pyodide's files. They come from its npm package, and each must have its pinned hash."""

from __future__ import annotations

from pathlib import Path

from trampel.engine.api import Finding, InputError

from ..fetching.pinned import Pin, cached_folder, first_wrong_file, from_npm
from ..i18n import Message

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
_PINS = {name: Pin(PACKAGE, name, hash) for name, hash in HASHES.items()}


def runtime_folder(given: Path | None) -> Path:
    """Returns the folder that is given, or else the cached one, which is fetched if need be."""
    if given is None:
        return cached_folder(
            f"pyodide-{VERSION}",
            _PINS,
            from_npm,
            lambda cause: Message("publish-cannot-fetch", package=PACKAGE, cause=cause),
        )
    folder = given / "package" if (given / "package").is_dir() else given
    if name := first_wrong_file(folder, _PINS):
        message = Message("publish-wrong-runtime", path=str(folder), name=name, package=PACKAGE)
        raise InputError(Finding("bad-value", message))
    return folder.resolve()
