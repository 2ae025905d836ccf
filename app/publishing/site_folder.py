"""Writes a site into its folder. Only files that are still as `publish` wrote them are replaced."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from trampel.engine.api import Finding, InputError

from ..i18n import Message
from ..writing import replace_files
from .site_files import EDITION, hash_of

#: The editor lies in this folder of a site, with a list of its own.
EDITOR = "edit"
#: A list that names anything else is not followed.
_OWN_NAME = re.compile(r"((python|page|rules)-[0-9a-f]{12}/)?\w[\w.-]*")


def published_files(folder: Path) -> dict[str, str | None]:
    """Returns the files that a site in this folder lists, each with its hash if that is known."""
    of_the_editor = {f"{EDITOR}/{name}": hash for name, hash in _listed_in(folder / EDITOR).items()}
    listed = _listed_in(folder)
    return listed and listed | of_the_editor


def _listed_in(folder: Path) -> dict[str, str | None]:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        edition = json.loads((folder / EDITION).read_bytes())
        listed = edition["files"] | edition.get("pages", {}) | edition.get("extras", {})
        return {EDITION: None} | {name: hash for name, hash in listed.items() if _OWN_NAME.fullmatch(name)}
    return {}


class SiteFolder:
    """Guards the folder that a site is written to against the loss of other files."""

    def __init__(self, path: Path) -> None:
        """Raises `InputError` unless the folder is new, holds only hidden files, or is a site."""
        self._path = path
        is_empty = not path.exists() or (
            path.is_dir() and all(file.name.startswith(".") for file in path.iterdir())
        )
        if not is_empty and not published_files(path):
            raise InputError(Finding("would-overwrite", Message("publish-not-a-site", path=str(path))))

    def replace_with(self, files: Mapping[str, bytes]) -> list[Path]:
        own = self._unchanged_files()
        for name in files:
            path = self._path / name
            if name not in own and path.exists() and not _has_hash(path, hash_of(name, files[name])):
                raise InputError(Finding("would-overwrite", Message("publish-changed-file", path=str(path))))
        replace_files({self._path / name: data for name, data in files.items()})
        for name in sorted(own - files.keys(), key=lambda name: -name.count("/")):
            path = self._path / name
            with suppress(OSError):
                path.unlink()
                # This fails for as long as the folder holds more.
                path.parent.rmdir()
        return [self._path / name for name in files]

    def _unchanged_files(self) -> set[str]:
        listed = published_files(self._path)
        return {name for name, hash in listed.items() if hash is None or _has_hash(self._path / name, hash)}


def _has_hash(path: Path, hash: str) -> bool:
    return path.is_file() and hash_of(path.name, path.read_bytes()) == hash
