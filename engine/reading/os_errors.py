"""Words for what the operating system refuses. Its own are English, whatever the user speaks."""

from __future__ import annotations

import errno

from ..messages import Message

_CAUSES: dict[int | None, Message] = {
    errno.ENOENT: Message("read-cause-missing"),
    errno.EACCES: Message("read-cause-permission"),
    errno.EPERM: Message("read-cause-permission"),
    errno.ENOTDIR: Message("read-cause-not-a-folder"),
    errno.ELOOP: Message("read-cause-link-circle"),
    errno.ENAMETOOLONG: Message("read-cause-long-name"),
    errno.EINVAL: Message("read-cause-bad-name"),
    errno.EIO: Message("read-cause-device"),
    errno.EMFILE: Message("read-cause-too-many-files"),
    errno.ENFILE: Message("read-cause-too-many-files"),
}


def cause_of(error: OSError) -> Message:
    if error.errno in _CAUSES:
        return _CAUSES[error.errno]
    return Message("read-cause-other", text=error.strerror or str(error))
