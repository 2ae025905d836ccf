"""`trampel init` writes a folder of rules to start from."""

from __future__ import annotations

from trampel.engine.messages import language

from ...i18n import Message
from ...scaffold import scaffold, scaffold_edition
from ..exit_codes import ExitCode
from ..options import InitOptions
from ..parsing.parameters import UsageError
from ..terminal.console import Console
from ..terminal.shell import as_argument, command_line


def perform(options: InitOptions) -> ExitCode:
    console = Console(language(options.lang))
    if options.pack and options.extends:
        raise UsageError(Message("usage-from-and-extends"))
    folder = as_argument(options.folder)
    if options.extends:
        files = scaffold_edition(options.folder, options.extends, console.lang)
        commands = [["validate", folder], ["diff", folder], ["render", folder, "-o", f"{files[0].stem}.pdf"]]
    else:
        files = scaffold(options.folder, options.pack, console.lang)
        commands = [["validate", folder], ["test", folder]]
    console.print(*map(str, files))
    console.print("", Message("init-what-next"))
    language_option = ["--lang", options.lang] if options.lang else []
    for words in (*commands, ["serve", folder]):
        console.print(command_line(["trampel", *words, *language_option]), indent=2)
    if options.pack:
        console.print(Message("init-name-your-copies"))
    return ExitCode.DONE
