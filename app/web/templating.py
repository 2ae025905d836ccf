"""Fills the templates. Whatever they print is worded in the page's language, be it a message or a finding."""

from __future__ import annotations

from flask import Flask, render_template
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context

from trampel.engine.api import Finding, assumption_lines
from trampel.engine.messages import Joined, Text

from ..catalogue import Message, translate
from ..formatting import percent
from . import commands
from .contexts import Content, Frame


def set_up_templates(app: Flask) -> None:
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": StrictUndefined,
        "finalize": _as_text,
    }
    app.jinja_env.globals.update(
        Message=Message, commands=commands, percent=percent, assumption_lines=assumption_lines
    )


def render(frame: Frame, content: Content) -> str:
    return render_template(content.template, frame=frame, content=content)


@pass_context
def _as_text(context: Context, printed: object) -> object:
    frame: Frame = context["frame"]
    if isinstance(printed, Message | Text | Joined):
        return translate(printed, frame.lang)
    if isinstance(printed, Finding):
        return str(printed.in_language(frame.lang))
    if isinstance(printed, commands.Command):
        return commands.command_text(printed)
    return printed
