"""`trampel init`."""

from __future__ import annotations

import shlex
from pathlib import Path

from ..scaffold import scaffold
from .console import DONE, echo


def perform(folder: Path, pack: str | None) -> int:
    echo(*map(str, scaffold(folder, pack)))
    name = shlex.quote(str(folder))
    echo(
        "",
        "Edit these files, then try:",
        *(f"  trampel {command} {name}" for command in ("validate", "test", "serve")),
    )
    if pack:
        echo("Name your copies with their .yaml ending; without it, a name means the bundled file.")
    return DONE
