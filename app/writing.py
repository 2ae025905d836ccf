"""Writes several files so that a failure half-way leaves nothing behind: no part of a file, and no folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from trampel.engine.api import Finding, InputError

from .catalogue import Message
from .system_errors import cause_of


def create_files(contents: Mapping[Path, bytes]) -> None:
    """None of them may exist yet."""
    with ExitStack() as undo:
        for path, data in contents.items():
            with _blaming(path):
                _create(path, data, undo)
        undo.pop_all()


def replace_files(contents: Mapping[Path, bytes]) -> None:
    """Files that exist are replaced only when all the new ones are complete. A link is followed."""
    with ExitStack() as undo:
        drafts = {}
        for number, (path, data) in enumerate(contents.items()):
            with _blaming(path):
                if path.exists() and not path.is_file():
                    # A pipe or a device must stay what it is, and a folder refuses.
                    path.write_bytes(data)
                else:
                    drafts[path] = _target(path).with_name(f".{os.getpid()}.{number}.trampel.tmp")
                    _create(drafts[path], data, undo)
        for path, draft in drafts.items():
            with _blaming(path):
                draft.replace(_target(path))
        undo.pop_all()


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _create(path: Path, data: bytes, undo: ExitStack) -> None:
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(_remove, folder.rmdir)
    with path.open("xb") as file:
        undo.callback(_remove, path.unlink)
        file.write(data)


def _remove(removal: Callable[[], None]) -> None:
    """A failure to tidy up must not hide the failure that called for it."""
    with suppress(OSError):
        removal()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = Message("cannot-write-path", path=str(path), cause=cause_of(error))
        raise InputError(Finding("system", problem)) from None
