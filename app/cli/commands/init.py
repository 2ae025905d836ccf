"""`trampel init` writes a folder of rules to start from."""

from __future__ import annotations

from trampel.engine.messages import language

from ...i18n import Message
from ...scaffold import scaffold
from ..exit_codes import ExitCode
from ..options import InitOptions
from ..terminal.console import Console
from ..terminal.shell import as_argument, command_line


def perform(options: InitOptions) -> ExitCode:
    console = Console(language(options.lang))
    console.print(*map(str, scaffold(options.folder, options.pack, console.lang)))
    console.print("", Message("init-what-next"))
    for command in ("validate", "test", "serve"):
        words = ["trampel", command, as_argument(options.folder)]
        if options.lang:
            words += ["--lang", options.lang]
        console.print(command_line(words), indent=2)
    if options.pack:
        console.print(Message("init-name-your-copies"))
    return ExitCode.DONE
