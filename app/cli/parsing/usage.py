"""Words help pages and usage errors.

click would word these through the gettext domain of the whole process, which cannot follow `--lang`, and by
English texts that change with its version. So it parses, and the words are ours.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

import click

from trampel.engine.messages import Joined, Translatable, alternatives, without_controls

from ...i18n import Message, translate
from .parameters import Argument, Flag, Option, UsageError


def help_page(
    context: click.Context, paragraphs: Sequence[Translatable], commands: dict[str, Translatable], lang: str
) -> str:
    page = context.make_formatter()
    _write_usage(page, context, lang)
    for paragraph in paragraphs:
        page.write_paragraph()
        with page.indentation():
            page.write_text(translate(paragraph, lang))
    options = [(option.usage, option.description) for option in _options_of(context)]
    _write_section(page, Message("help-options"), options, lang)
    if commands:
        _write_section(page, Message("help-commands"), sorted(commands.items()), lang)
    return page.getvalue().rstrip()


def _write_usage(page: click.HelpFormatter, context: click.Context, lang: str) -> None:
    pieces: list[Translatable] = [Message("placeholder-options")]
    pieces += [argument.usage for argument in context.command.params if isinstance(argument, Argument)]
    if isinstance(context.command, click.Group):
        pieces.append(Message("placeholder-command"))
    prefix = translate(Message("help-usage"), lang)
    page.write_usage(context.command_path, translate(Joined(tuple(pieces), " "), lang), f"{prefix} ")


def _write_section(
    page: click.HelpFormatter,
    heading: Translatable,
    rows: Iterable[tuple[Translatable, Translatable]],
    lang: str,
) -> None:
    with page.section(translate(heading, lang)):
        page.write_dl([(translate(name, lang), translate(text, lang)) for name, text in rows])


def _options_of(context: click.Context) -> list[Option | Flag]:
    return [option for option in context.command.params if isinstance(option, Option | Flag)]


def usage_error_text(error: click.UsageError, lang: str) -> str:
    page = click.HelpFormatter()
    if error.ctx:
        _write_usage(page, error.ctx, lang)
        page.write(translate(Message("usage-try-help", command=error.ctx.command_path), lang) + "\n\n")
    page.write(translate(Message("usage-error", problem=_problem(error)), lang))
    return without_controls(page.getvalue())


def _problem(error: click.UsageError) -> Translatable:
    match error:
        case UsageError():
            return error.content
        case click.NoSuchOption():
            unknown = Message("usage-no-such-option", name=error.option_name)
            return _with_guesses(unknown, error.possibilities or [])
        case click.MissingParameter(param=Argument() as argument):
            return Message("usage-missing-argument", name=argument.placeholder)
        case click.BadOptionUsage(ctx=click.Context() as context):
            return _misused_option(error.option_name, context)
        case _:
            return error.format_message()


def _misused_option(name: str, context: click.Context) -> Message:
    if any(name in option.opts and option.is_flag for option in _options_of(context)):
        return Message("usage-takes-no-value", name=name)
    return Message("usage-needs-a-value", name=name)


def no_such_command(name: str, known: Iterable[str]) -> Translatable:
    return _with_guesses(Message("usage-no-such-command", name=name), get_close_matches(name, list(known)))


def _with_guesses(problem: Message, guesses: Sequence[str]) -> Translatable:
    if not guesses:
        return problem
    quoted = alternatives(f"'{guess}'" for guess in guesses)
    return Joined((problem, Message("usage-did-you-mean", guesses=quoted)), " ")
