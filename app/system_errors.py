"""Why the operating system refused, in the user's language. Its own words are English."""

from __future__ import annotations

import errno

from trampel.engine.messages import Translatable

from .i18n import Message

_CAUSES = {
    errno.EACCES: Message("refused-no-permission"),
    errno.EPERM: Message("refused-no-permission"),
    errno.EBADF: Message("refused-closed"),
    errno.EDQUOT: Message("refused-no-space"),
    errno.ENOSPC: Message("refused-no-space"),
    errno.EEXIST: Message("refused-file-in-the-way"),
    errno.ENOTDIR: Message("refused-file-in-the-way"),
    errno.EFBIG: Message("refused-too-large"),
    errno.EISDIR: Message("refused-is-a-folder"),
    errno.ELOOP: Message("refused-link-loop"),
    errno.ENAMETOOLONG: Message("refused-name-too-long"),
    errno.ENOENT: Message("refused-not-there"),
    errno.EROFS: Message("refused-read-only"),
}


def cause_of(error: OSError) -> Translatable:
    if error.errno in _CAUSES:
        return _CAUSES[error.errno]
    return error.strerror or str(error)
