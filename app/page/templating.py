"""Fills the Jinja templates. Each message or finding that they print is put into the page's language."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, ModuleLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from trampel.engine.api import Finding
from trampel.engine.messages import Joined, Text

from ..formatting import percent
from ..i18n import Message, translate
from .forms import commands
from .http_messages import UPLOAD_KILOBYTES
from .views.base import PageContext, ViewModel, other_language


def render(context: PageContext, content: ViewModel) -> str:
    return fill(content.template, context.lang, page=context, content=content)


def fill(template: str, lang: str, **values: object) -> str:
    return _environment().get_template(template).render(lang=lang, **values)


def write_templates_as_modules(folder: Path) -> None:
    _environment().compile_templates(folder, zip=None, ignore_errors=False)


def use_templates_as_modules(folder: str) -> None:
    """Loads the templates from now on as `write_templates_as_modules` has compiled them."""
    _environment().loader = ModuleLoader(folder)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        finalize=_as_text,
    )
    environment.globals.update(
        Message=Message,
        commands=commands,
        PlainCommand=commands.PlainCommand,
        percent=percent,
        other_language=other_language,
        upload_bytes=UPLOAD_KILOBYTES * 1024,
    )
    return environment


@pass_context
def _as_text(context: Context, printed: object) -> object:
    lang: str = context["lang"]
    if isinstance(printed, Message | Text | Joined):
        return translate(printed, lang)
    if isinstance(printed, Finding):
        return str(printed.in_language(lang))
    if isinstance(printed, commands.Command):
        return commands.command_text(printed)
    return printed
