"""Fetches files whose hashes are pinned, with npm or pip, which know this machine's registry and proxy."""

from __future__ import annotations

import hashlib
import io
import os
import sys
import tarfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import platformdirs

from trampel.engine.api import Finding, InputError

from ..i18n import Message
from ..writing import replace_files
from .node import CommandFailed, find_node, missing_node, run


class Pin(NamedTuple):
    """A Pin names a package with its version, one file in it, and the SHA-256 of that file."""

    package: str
    file: str
    hash: str

    def fits(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.hash


#: These are pins by the names that their files get in the cache.
Pins = Mapping[str, Pin]


def cache_folder() -> Path:
    """Returns an absolute path, as Node.js is started in another folder."""
    folder = os.environ.get("TRAMPEL_CACHE") or platformdirs.user_cache_dir("trampel", appauthor=False)
    return Path(folder).absolute()


def cached_folder(
    name: str,
    pins: Pins,
    fetch: Callable[[Pins], dict[str, bytes]],
    failure: Callable[[str | Message], Message],
) -> Path:
    """Returns a folder of the cache with these files. `failure` words the cause if they cannot be fetched."""
    folder = cache_folder() / name
    if first_wrong_file(folder, pins) is None:
        return folder
    try:
        files = fetch(pins)
    except (CommandFailed, OSError, EOFError, KeyError, tarfile.TarError) as error:
        raise InputError(Finding("system", failure(str(error)))) from None
    if not all(pins[file].fits(data) for file, data in files.items()):
        raise InputError(Finding("system", failure(Message("publish-other-hash"))))
    replace_files({folder / file: data for file, data in files.items()})
    return folder


def first_wrong_file(folder: Path, pins: Pins) -> str | None:
    for name, pin in pins.items():
        path = folder / name
        if not path.is_file() or not pin.fits(path.read_bytes()):
            return name
    return None


def from_npm(pins: Pins) -> dict[str, bytes]:
    npm = find_node().npm
    if not npm:
        raise missing_node()
    packages = dict.fromkeys(pin.package for pin in pins.values())
    archives = run([*npm, "pack", *packages, "--ignore-scripts", "--fetch-retries=0", "--loglevel=error"], {})
    return {name: _file_in(archives, pin) for name, pin in pins.items()}


def _file_in(archives: Mapping[str, bytes], pin: Pin) -> bytes:
    name = pin.package.removeprefix("@").replace("/", "-").replace("@", "-")
    with tarfile.open(fileobj=io.BytesIO(archives[f"{name}.tgz"])) as archive:
        file = archive.extractfile(f"package/{pin.file}")
        return file.read() if file else b""


def from_pip(pins: Pins, platform: str, python_version: str) -> dict[str, bytes]:
    """Downloads whole wheels for another platform."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    command += [f"--platform={platform}", f"--python-version={python_version}"]
    wheels = run([*command, *(pin.package for pin in pins.values())], {})
    return {name: wheels[pin.file] for name, pin in pins.items()}
