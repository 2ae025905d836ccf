"""The folder that a site is written to. Only files that an earlier `publish` has written are replaced."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from trampel.engine.api import Finding, InputError

from ..catalogue import Message
from ..writing import replace_files
from .site_files import EDITION

#: A list that names anything else is not followed.
_OWN_NAME = re.compile(r"((python|page|rules)-[0-9a-f]{12}/)?\w[\w.-]*")


class SiteFolder:
    def __init__(self, path: Path) -> None:
        """Raises `InputError` unless it is new, holds only hidden files, or is a site."""
        self._path = path
        self._own = self._own_files()
        is_empty = not path.exists() or (
            path.is_dir() and all(file.name.startswith(".") for file in path.iterdir())
        )
        if not is_empty and not self._own:
            raise self._refusal()

    def _own_files(self) -> set[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            listed = json.loads((self._path / EDITION).read_bytes())["files"]
            return {EDITION, *filter(_OWN_NAME.fullmatch, listed)}
        return set()

    def _refusal(self) -> InputError:
        return InputError(Finding("would-overwrite", Message("publish-not-a-site", path=str(self._path))))

    def replace_with(self, files: Mapping[str, bytes]) -> list[Path]:
        if any((self._path / name).exists() for name in files.keys() - self._own):
            raise self._refusal()
        replace_files({self._path / name: data for name, data in files.items()})
        for name in self._own - files.keys():
            path = self._path / name
            with suppress(OSError):
                path.unlink()
                # This fails for as long as the folder holds more.
                path.parent.rmdir()
        return [self._path / name for name in files]
