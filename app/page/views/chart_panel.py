"""Draws the chart that stands beside a view."""

from __future__ import annotations

from markupsafe import Markup

from trampel.engine.api import Procedure, Trace
from trampel.render import diagram_of, draw

from ..state.url_state import UrlState


def chart_of(procedure: Procedure, url_state: UrlState, trace: Trace | None = None) -> Markup:
    """Returns the flow's chart as SVG.

    During a run it is the innermost chart that is a card of its own, and the run's box is marked in it.
    """
    current = None
    if trace:
        started, *inner = trace.whereabouts
        cards = [where for where in inner if where.chart not in procedure.rules.sub_flows]
        current = cards[-1].node if cards else started.node
        if cards:
            procedure = procedure.called(cards[-1].chart)
    presenter = procedure.presenter(url_state.settings, url_state.lang)
    return Markup(draw(diagram_of(presenter, trace=trace, current=current), "svg").data.decode())
