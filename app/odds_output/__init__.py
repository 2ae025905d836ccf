"""Presents odds as tables for the terminal and the page, as a CSV file, or as plots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import alternatives

from ..i18n import Message

if TYPE_CHECKING:
    from trampel.engine.api.odds import Odds
    from trampel.engine.api.tools import Sweep
    from trampel.render import Drawing

FORMATS = ("csv", "svg", "png", "pdf")
MOST_PLOTTED_AXES = 2


def export(odds: Odds | Sweep, format: str, title: str, lang: str) -> Drawing:
    # Most odds are only printed, and start sooner without these.
    from trampel.render import Drawing
    from trampel.render.plots import draw_plot

    from .plotting import plot_of
    from .spreadsheet import spreadsheet_of

    if format not in FORMATS:
        message = Message("odds-unknown-format", name=str(format), formats=alternatives(FORMATS))
        raise InputError(Finding("bad-value", message))
    if format == "csv":
        return Drawing(spreadsheet_of(odds, lang))
    return draw_plot(plot_of(odds, title, lang), format)
