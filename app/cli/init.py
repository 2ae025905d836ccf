"""`trampel init`."""

from __future__ import annotations

import os
from pathlib import Path

from trampel.engine.messages import language

from ..catalogue import Message
from ..scaffold import scaffold
from .console import Console
from .exit_codes import ExitCode
from .options import InitOptions
from .shell import command_line


def perform(options: InitOptions) -> ExitCode:
    console = Console(language(options.lang))
    console.print(*map(str, scaffold(options.folder, options.pack, console.lang)))
    console.print("", Message("init-what-next"))
    for command in ("validate", "test", "serve"):
        words = ["trampel", command, _as_argument(options.folder)]
        if options.lang:
            words += ["--lang", options.lang]
        console.print(command_line(words), indent=2)
    if options.pack:
        console.print(Message("init-name-your-copies"))
    return ExitCode.DONE


def _as_argument(folder: Path) -> str:
    looks_like_option = str(folder).startswith("-")
    if looks_like_option:
        return os.path.join(os.curdir, folder)
    return str(folder)
