"""Reads and writes the rule files of one folder. The editor reaches the disk through nothing else."""

from __future__ import annotations

import hashlib
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from trampel.engine.api import SHEET_SUFFIXES, SUFFIXES, Finding, InputError, files_under, limits
from trampel.engine.api.assistance import LINE_END, read_bytes, text_in

from ..i18n import Message
from ..writing import create_files, replace_files

_SUFFIXES = (*SUFFIXES, ".csv", ".tsv")
#: A zip also carries the other files that can hold a table, though the editor does not show them.
_CARRIED = (*SUFFIXES, *SHEET_SUFFIXES)
#: No part of a name is hidden, or holds a character that some system reads as more than a letter.
_PART_OF_A_NAME = re.compile(r'(?!\.|__)[^\x00-\x1f\\:*?"<>|]+')
_MOST_FILES = 500
#: A fixed date makes the same files give the same zip.
_NO_DATE = (1980, 1, 1, 0, 0, 0)


class SavedFile(NamedTuple):
    """A SavedFile is the text of a file, with plain line ends, and a stamp that changes with the file."""

    text: str
    stamp: str


#: A file that does not exist reads like this.
_MISSING = SavedFile("", "")


def is_a_rule_file(name: str, suffixes: tuple[str, ...] = _SUFFIXES) -> bool:
    """Tells whether a relative path with slashes may name a rule file, a state or a table."""
    return name.lower().endswith(suffixes) and all(map(_PART_OF_A_NAME.fullmatch, name.split("/")))


class RuleFolder:
    """A RuleFolder knows its files by their relative paths, and refuses every name that leads elsewhere."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def path_of(self, name: str) -> Path:
        """Returns the real path of a rule file. Raises `InputError` for any other name or link."""
        path = (self.root / name).resolve() if is_a_rule_file(name) else self.root
        if not is_a_rule_file(self.name_of(path) or ""):
            raise InputError(Finding("bad-name", Message("edit-no-rule-file", name=name)))
        return path

    def name_of(self, path: Path) -> str | None:
        """Returns the name of a file, or None if it lies outside the folder."""
        real_path = path.resolve()
        return real_path.relative_to(self.root).as_posix() if real_path.is_relative_to(self.root) else None

    def names(self) -> list[str]:
        names = dict.fromkeys(map(self.name_of, files_under(self.root, _SUFFIXES)))
        listed = [name for name in names if name and is_a_rule_file(name)]
        if len(listed) > _MOST_FILES:
            raise InputError(Finding("limit", Message("edit-too-many-files", limit=_MOST_FILES)))
        return listed

    def files(self) -> dict[str, SavedFile]:
        """Returns the files that hold text. The findings name those that cannot be read."""
        files = {}
        for name in self.names():
            with suppress(InputError):
                files[name] = self.read(name)
        return files

    def read(self, name: str) -> SavedFile:
        path = self.path_of(name)
        if not path.exists():
            return _MISSING
        data = read_bytes(path)
        return SavedFile(LINE_END.sub("\n", text_in(data, name)), hashlib.sha256(data).hexdigest())

    def save(self, name: str, text: str) -> None:
        replace_files({self.path_of(name): self._content(name, text)})

    def create(self, contents: Mapping[str, bytes]) -> None:
        """Writes new files, all or none."""
        for name in contents:
            if self.path_of(name).exists():
                raise InputError(Finding("would-overwrite", Message("edit-name-is-taken", name=name)))
        create_files({self.path_of(name): data for name, data in contents.items()})

    def set_aside(self, name: str, draft: str | None) -> None:
        """Takes a file out of the rules, by giving it a free name that ends in `.bak`. So does its draft."""
        path = self.path_of(name)
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        backups = (backup for backup in names if not backup.exists())
        if draft is not None:
            create_files({next(backups): self._content(name, draft)})
        if path.exists():
            path.rename(next(backups))

    def zipped(self, drafts: Mapping[str, str]) -> bytes:
        """Returns a zip of the folder as it would be with these drafts saved."""
        names = filter(None, map(self.name_of, files_under(self.root, _CARRIED)))
        saved = {name: read_bytes(self.root / name) for name in names if is_a_rule_file(name, _CARRIED)}
        return zip_of(saved | {name: self._content(name, text) for name, text in drafts.items()})

    def _content(self, name: str, text: str) -> bytes:
        """Returns a text in UTF-8, with the line ends that its file has now."""
        path = self.path_of(name)
        old = read_bytes(path) if path.exists() else b""
        old_text = text_in(old, name)
        line_end = LINE_END.search(old_text)
        # A program that has saved the file in another encoding knows UTF-8 only by the byte order mark.
        encoding = "utf-8" if old == old_text.encode() else "utf-8-sig"
        return LINE_END.sub(line_end[0] if line_end else "\n", text).encode(encoding, errors="replace")


def zip_of(contents: Mapping[str, bytes]) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, data in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name, _NO_DATE), data)
    return zipped.getvalue()


def rule_files_in(zipped: bytes) -> dict[str, bytes]:
    """Returns the rule files in a zip. Raises `InputError` if it is none."""
    try:
        with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
            names = [name for name in archive.namelist() if is_a_rule_file(name, _CARRIED)][: _MOST_FILES + 1]
            return {name: archive.open(name).read(limits.FILE_BYTES + 1) for name in names}
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError):
        raise InputError(Finding("unreadable", Message("edit-no-zip"))) from None


def without_common_folder(contents: Mapping[str, bytes]) -> dict[str, bytes]:
    """Returns the rule files among some files, without the folder that all of them lie in."""
    files = {PurePosixPath(name): data for name, data in contents.items() if is_a_rule_file(name, _CARRIED)}
    if not any(map(is_a_rule_file, contents)):
        raise InputError(Finding("not-found", Message("edit-no-rule-files")))
    if len(files) > _MOST_FILES:
        raise InputError(Finding("limit", Message("edit-too-many-files", limit=_MOST_FILES)))
    common = posixpath.commonpath([path.parent for path in files])
    return {str(path.relative_to(common)): data for path, data in files.items()}
