"""Takes the place of the editor's server in a web worker. The folder lies in that worker's memory."""

from __future__ import annotations

import base64
import gc
import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..writing import create_files
from .folder import rule_files_in

if TYPE_CHECKING:
    from ..lsp.channel import Channel
    from .desk import Desk

_ROOT = Path("/rules")


class Bridge:
    """JavaScript calls these methods. One worker runs the language server, and another the desk."""

    def __init__(self) -> None:
        self._channel: Channel | None = None
        # Checking makes many objects and little garbage; looking for it less often saves time.
        gc.set_threshold(50_000)

    def unpack(self, zipped: str) -> None:
        """Replaces the folder's files with those of a zip in base64."""
        shutil.rmtree(_ROOT, ignore_errors=True)
        _ROOT.mkdir()
        create_files({_ROOT / name: data for name, data in rule_files_in(base64.b64decode(zipped)).items()})

    def exchange(self, messages: str, anew: bool) -> str:
        # Each worker imports only its own half, and so starts sooner.
        from ..lsp.channel import Channel

        if anew or self._channel is None:
            self._channel = Channel()
        return self._channel.exchange(messages)

    def answer(self, request: str, is_cancelled: Callable[[], bool]) -> str:
        return self._desk.answer(request, is_cancelled)

    @cached_property
    def _desk(self) -> Desk:
        from .desk import Desk

        return Desk(_ROOT)
