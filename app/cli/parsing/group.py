"""Runs the command line as a click group, from its words to an exit code."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

import click

from trampel.engine.messages import Translatable, cause_of, language

from ...i18n import Message, translate
from ..exit_codes import ExitCode
from ..options import Options
from ..terminal import streams
from .parameters import FinalFlag, Flag, Option, UsageError
from .usage import help_page, no_such_command, usage_error_text

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class TranslatedCommand(click.Command):
    """This click command has help that is made of messages. Its context's `obj` is the user's language."""

    def __init__(
        self,
        name: str,
        description: Sequence[Translatable],
        parameters: Sequence[click.Parameter],
        callback: Callable[..., ExitCode | None],
    ) -> None:
        help_flag = FinalFlag(["-h", "--help"], Message("help-help"), self._print_help)
        super().__init__(name, params=[*parameters, help_flag], callback=callback, add_help_option=False)
        #: The description is a list of paragraphs, of which the first is a summary.
        self.description = description
        # Left to click, surplus arguments would be refused in English.
        self.allow_extra_args = True

    def get_help(self, ctx: click.Context) -> str:
        return help_page(ctx, self.description, {}, ctx.obj)

    def _print_help(self, context: click.Context) -> None:
        streams.write(self.get_help(context))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            surplus = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = ctx
            raise
        if surplus and not isinstance(self, click.Group) and not ctx.resilient_parsing:
            raise UsageError(Message("usage-surplus", count=len(surplus), words=" ".join(surplus)), ctx)
        return surplus

    def get_short_help_str(self, limit: int = 45) -> str:
        """Returns the summary, for shells that describe the commands that they complete."""
        return translate(self.description[0], language())

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        for option in self.params:
            if isinstance(option, Option | Flag):
                option.help = translate(option.description, language())
        return super().shell_complete(ctx, incomplete)


class TranslatedGroup(TranslatedCommand, click.Group):
    """This click group is the `trampel` program itself, which hands over to one of its commands."""

    def __init__(self, description: Sequence[Translatable], parameters: Sequence[click.Parameter]) -> None:
        super().__init__("trampel", description, parameters, self._before_command)
        self.invoke_without_command = True
        self.no_args_is_help = False

    def declare(
        self,
        name: str,
        description: Sequence[Translatable],
        options_class: type[Options],
        parameters: Sequence[click.Parameter],
        module: str | None = None,
    ) -> None:
        """Adds a command. Its work is `perform` in `commands/NAME.py`, unless `module` names another."""

        def callback(**values: Any) -> ExitCode:
            return _perform(module or name, options_class(**values))

        self.add_command(TranslatedCommand(name, description, parameters, callback))

    def get_help(self, ctx: click.Context) -> str:
        summaries = {
            name: command.description[0]
            for name, command in self.commands.items()
            if isinstance(command, TranslatedCommand)
        }
        return help_page(ctx, self.description, summaries, ctx.obj)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            raise UsageError(no_such_command(args[0], self.commands), ctx)
        return super().resolve_command(ctx, args)

    def _before_command(self, lang: str | None) -> None:
        context = click.get_current_context()
        if context.invoked_subcommand is None:
            streams.write_aside(self.get_help(context))
            context.exit(ExitCode.WRONG_USAGE)
        if lang:
            context.default_map = {context.invoked_subcommand: {"lang": lang}}

    def main(  # type: ignore[override]
        self, args: Sequence[str] | None = None, prog_name: str | None = None
    ) -> NoReturn:
        lang = _language_of(sys.argv[1:] if args is None else args)
        try:
            streams.prepare()
            code = super().main(args, prog_name, standalone_mode=False, obj=lang)
        except click.UsageError as error:
            streams.write_aside(usage_error_text(error, lang))
            code = ExitCode.WRONG_USAGE
        except streams.OutputError as error:
            _report_lost_output(error, lang)
            code = ExitCode.FAILED
        except (click.Abort, KeyboardInterrupt):
            code = ExitCode.INTERRUPTED
        sys.exit(int(code))


def _language_of(words: Sequence[str]) -> str:
    """Finds `--lang` in the words, as help and usage errors need it even if the line cannot be parsed."""
    code = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word == "--":
            break
        if word == "--lang":
            code = following
        elif word.startswith("--lang="):
            code = word.removeprefix("--lang=")
    return language(code)


def _perform(module: str, options: Options) -> ExitCode:
    """Imports a command only now that it runs, so that help and usage errors come at once."""
    # Importing and loading make many objects and little garbage; looking for it less often saves time.
    gc.set_threshold(50_000)
    # Nor need it be looked for when the process ends.
    atexit.register(gc.freeze)

    from ..failures import reporting_failures

    return reporting_failures(
        lambda: import_module(f"trampel.cli.commands.{module}").perform(options), options
    )


def _report_lost_output(error: streams.OutputError, lang: str) -> None:
    # A reader such as `head` has merely seen enough.
    if isinstance(error.cause, BrokenPipeError):
        return
    problem = Message("cannot-write-output", cause=cause_of(error.cause))
    streams.write_aside(f"{translate(Message('error'), lang)}: {translate(problem, lang)} [system]")
