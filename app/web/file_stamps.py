"""Tells whether files have changed, also on disks that keep times only to the second."""

from __future__ import annotations

import time
from pathlib import Path
from zlib import crc32

from trampel.engine.api import limits

#: FAT keeps times to two seconds. A file that is older than this cannot change without its time.
_SECONDS_TO_SETTLE = 3


class FileStamps:
    """Caches the checksums of files, so that only a file that may have changed is read again."""

    def __init__(self) -> None:
        #: For each file that has settled, this has its times and size, and its checksum.
        self._known: dict[Path, tuple[tuple[int, int, int], int]] = {}

    def of(self, path: Path) -> int | None:
        """Returns a checksum of the file's content, or None if it cannot be read."""
        try:
            status = path.stat()
            version = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
            if (known := self._known.get(path)) and known[0] == version:
                return known[1]
            is_settled = time.time() - max(status.st_mtime, status.st_ctime) > _SECONDS_TO_SETTLE
            if not path.is_file():
                return None
            with path.open("rb") as file:
                checksum = crc32(file.read(limits.FILE_BYTES + 1))
        except OSError:
            return None
        if is_settled:
            self._known[path] = (version, checksum)
        return checksum
