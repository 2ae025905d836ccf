"""`trampel publish` writes the web page as a static site."""

from __future__ import annotations

from trampel.engine.api import open_data
from trampel.engine.messages import language

from ...i18n import Message
from ...packs import FINDER, locate_all
from ...publishing import publish
from ...web import Catalog
from ..exit_codes import ExitCode
from ..options import PublishOptions
from ..parsing.parameters import UsageError
from ..terminal.console import Console
from ..terminal.shell import as_argument, command_line


def perform(options: PublishOptions) -> ExitCode:
    if options.output is None:
        raise UsageError(Message("usage-publish-without-output"))
    console = Console(language(options.lang))
    folder = locate_all([options.path])[0] if options.path else None
    game = FINDER.locate(options.game) if options.game else None
    registry = Catalog(
        folder, game, [open_data(options.settings_file, FINDER), options.set_values]
    ).registry()
    warnings = dict.fromkeys(
        warning for flow in registry.served.values() for warning in flow.procedure.rules.warnings
    )
    console.print_findings_aside(warnings)
    left_out = dict.fromkeys(error for flow in registry.served.values() for error in flow.example_errors)
    if left_out and not options.as_json:
        console.print_aside(Message("form-example-has-errors"))
    console.print_findings_aside(left_out)
    if not options.as_json:
        console.print_aside(Message("publish-begins"))
    files = publish(
        registry,
        options.output,
        console.lang,
        fixes_lang=bool(options.lang),
        runtime=options.runtime,
        editor=options.editor,
    )
    if options.as_json:
        worded = [console.for_user(warning).as_dict() for warning in (*warnings, *left_out)]
        console.print_json({"files": list(map(str, files)), "warnings": worded})
    else:
        console.print_wrapped(Message("publish-done", path=str(options.output)))
        console.print(command_line(["trampel", "serve", as_argument(options.output)]), indent=2)
        if options.editor:
            console.print_wrapped(Message("publish-editor"))
    return ExitCode.DONE
