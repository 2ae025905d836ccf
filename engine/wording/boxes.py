"""The words of boxes and exits, as rulings, requests and charts all give them."""

from __future__ import annotations

from ..messages import Message, translate
from ..model.charts import Case, Exit
from .presenter import Presenter, yes_or_no


def numbered(number: str | None, text: str) -> str:
    if not number:
        return text
    return f"{number.rstrip('.')}. {text}"


def exit_label(exit: Exit, presenter: Presenter) -> str:
    """Of a case, of `otherwise`, or of a question's `yes` or `no`."""
    if isinstance(exit, Case):
        return numbered(exit.number, presenter.box(exit.text))
    if exit.id == "otherwise":
        return translate(Message("none-of-these"), presenter.lang)
    return translate(yes_or_no(exit.id == "yes"), presenter.lang)
