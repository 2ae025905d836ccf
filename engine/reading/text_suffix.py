"""Finds files that Notepad has saved with `.txt` after their suffix, which Windows then hides."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from ..messages import Message, Translatable

TEXT_SUFFIX = ".txt"


def renaming_advice(paths: Iterable[Path]) -> Translatable:
    """Returns the end of a message about missing files, which is empty unless one is there as a text file."""
    for path in paths:
        saved_as = f"{path}{TEXT_SUFFIX}"
        if os.path.isfile(saved_as):
            return Message("advice-remove-txt", found=saved_as, name=path.name)
    return ""
