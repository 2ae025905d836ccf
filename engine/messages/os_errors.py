"""Says in the user's language why the operating system refused. Its own words are always English."""

from __future__ import annotations

import errno

from .translatable import Message

_CAUSES: dict[int | None, Message] = {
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
    errno.EIO: Message("refused-device-fault"),
    errno.EMFILE: Message("refused-too-many-files"),
    errno.ENFILE: Message("refused-too-many-files"),
}


def cause_of(error: OSError) -> Message:
    # Sockets and pipes give this number for other reasons.
    if error.errno == errno.EINVAL and error.filename:
        return Message("refused-bad-name")
    return _CAUSES.get(error.errno) or Message("refused-other", text=error.strerror or str(error))
