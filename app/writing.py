"""Writes several files as one transaction: a failure half-way leaves no part of a file, and no new folder."""

from __future__ import annotations

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import cause_of

from .i18n import Message

#: Systems give these numbers for a file that is write-protected, or that another program holds.
_HELD = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY)


def create_files(contents: Mapping[Path, bytes]) -> None:
    """Writes files of which none may exist yet."""
    with ExitStack() as undo:
        for path, data in contents.items():
            with _blaming(path):
                _create(path, data, undo)
        undo.pop_all()


def replace_files(contents: Mapping[Path, bytes]) -> None:
    """Writes all of these files or none. One that exists keeps its permissions, and a link is followed."""
    with ExitStack() as tidy_up, ExitStack() as undo:
        drafts = {}
        for number, (path, data) in enumerate(contents.items()):
            with _blaming(path):
                if path.exists() and not path.is_file():
                    # A pipe or a device must stay what it is, and a folder refuses.
                    path.write_bytes(data)
                else:
                    drafts[path] = _target(path).with_name(f".{os.getpid()}.{number}.trampel.tmp")
                    _create(drafts[path], data, undo, like=path if path.exists() else None)
        for path, draft in drafts.items():
            with _blaming(path, may_be_held=path.exists()):
                _put_in_place(draft, _target(path), undo, tidy_up)
        undo.pop_all()


def _put_in_place(draft: Path, target: Path, undo: ExitStack, tidy_up: ExitStack) -> None:
    take_back: Callable[[], object] = target.unlink
    if target.exists():
        # Renaming would pass over the protection of the file itself.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        backup = draft.with_suffix(".old")
        _create(backup, target.read_bytes(), tidy_up, like=target)
        take_back = partial(backup.replace, target)
    draft.replace(target)
    undo.callback(_quietly, take_back)


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _create(path: Path, data: bytes, undo: ExitStack, like: Path | None = None) -> None:
    """Creates a file and its folders. It gets the owner and permissions of `like` before it gets its data."""
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(_quietly, folder.rmdir)
    with path.open("xb") as file:
        undo.callback(_quietly, path.unlink)
        if like:
            _copy_permissions(like, path)
        file.write(data)


def _copy_permissions(source: Path, target: Path) -> None:
    """Copies as much as the system allows. On Windows, a file gets its permissions from its folder."""
    if sys.platform != "win32":
        status = source.stat()
        _quietly(partial(os.chown, target, -1, status.st_gid))
        _quietly(partial(os.chown, target, status.st_uid, -1))
        _quietly(partial(shutil.copymode, source, target))


def _quietly(action: Callable[[], object]) -> None:
    """Ignores a failure, which while tidying up would hide the failure that called for it."""
    with suppress(OSError):
        action()


@contextmanager
def _blaming(path: Path, *, may_be_held: bool = False) -> Iterator[None]:
    """Turns an `OSError` into an `InputError` that names this path."""
    try:
        yield
    except OSError as error:
        cause = Message("refused-held") if may_be_held and error.errno in _HELD else cause_of(error)
        problem = Message("cannot-write-path", path=str(path), cause=cause)
        raise InputError(Finding("system", problem)) from None
