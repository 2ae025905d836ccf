"""Builds the views "Play" and "Just ask". Each is one card that says what has happened and what to do."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from trampel.engine.api import (
    Chart,
    Procedure,
    Recap,
    Request,
    Run,
    TraceStep,
    presenter_of,
    recap_of,
    reference_numbers,
    report_of,
    trace_of,
)
from trampel.engine.messages import Translatable

from ...i18n import Message
from ..forms.answer_pad import AnswerPad, answer_pad
from ..forms.commands import GoOn
from ..forms.controls import Button, SettingRow
from ..registry import FlowRegistry
from ..state.records import Verdict, chosen_next_state, verdict_of
from ..state.restoring import called_by_name, interviewed
from ..state.url_state import SubFlowCall, UrlState
from .base import Hyperlink, ViewModel
from .chart_panel import chart_of
from .log import Log
from .setup import prominent_settings

_MOST_STEPS = 2_000


@dataclass(frozen=True)
class AfterwardsPanel:
    """Leads from a verdict to the next game."""

    #: If several entries of `afterwards` apply, these are their links and the key of the chosen one.
    ways: list[Hyperlink]
    chosen: str | None
    #: The lines sum up the next state. Until one is chosen, they sum up the state at the end.
    lines: list[str]
    #: Once the next state is chosen, these buttons lead to the charts that can take it over.
    charts: list[Button]


@dataclass(frozen=True, kw_only=True)
class PlayView(ViewModel):
    """Shows a run. With its defaults it shows a game that cannot be replayed, as its rules are gone."""

    template = "play.html"
    recap: Recap | None = None
    steps: list[TraceStep] = field(default_factory=list)
    can_undo: bool = False
    #: The request, its pad and its player are None once the run has ended.
    request: Request | None = None
    pad: AnswerPad | None = None
    player: str | None = None
    #: The verdict is None while the run waits.
    verdict: Verdict | None = None
    #: Only "Play" has these three.
    afterwards: AfterwardsPanel | None = None
    settings: list[SettingRow] = field(default_factory=list)
    log: Log | None = None
    #: Only "Just ask" has the links into sub-flows and back out, and the numbers in force.
    sub_flows: dict[Chart, str] = field(default_factory=dict)
    link_to_caller: Hyperlink | None = None
    facts: list[str] = field(default_factory=list)
    sub_flow_title: Translatable | None = None


def play_view(
    registry: FlowRegistry, url_state: UrlState, run: Run | None, recorded: Verdict | None
) -> PlayView:
    """Builds the view of a game. `run` is None if it cannot be replayed, and a `recorded` verdict stands."""
    procedure = registry.flow_for(url_state).procedure
    if url_state.view == "ask" and run:
        return _interview(interviewed(procedure, url_state), url_state, run)
    content = _card(procedure, url_state, run) if run else PlayView()
    # Only a change of language has the verdict worded again, and only from the very same game.
    verdict = recorded if recorded and (recorded.lang == url_state.lang or not run) else content.verdict
    afterwards = _afterwards_panel(registry, url_state, verdict) if verdict and verdict.ways else None
    return replace(
        content, verdict=verdict, afterwards=afterwards, settings=prominent_settings(procedure, url_state)
    )


def _card(procedure: Procedure, url_state: UrlState, run: Run) -> PlayView:
    recap = recap_of(run)
    request = run.request and run.request.at_the_table
    return PlayView(
        recap=recap,
        steps=report_of(run).steps[-_MOST_STEPS:],
        can_undo=bool(run.answers or (url_state.dice and url_state.view != "ask")),
        request=request,
        pad=answer_pad(request, url_state) if request else None,
        player=presenter_of(run).player(request.player) if request and request.player else None,
        verdict=None if request else verdict_of(procedure, url_state, run),
        sub_flow_title=recap.sub_flow,
        chart=chart_of(procedure, url_state, trace_of(run)),
    )


def _interview(procedures: list[Procedure], url_state: UrlState, run: Run) -> PlayView:
    *callers, procedure = procedures
    chart = procedure.rules.chart
    sub_flows = {
        called: replace(url_state, inside=(*url_state.inside, SubFlowCall(name))).url()
        for name, called in called_by_name(chart).items()
    }
    content = replace(
        _card(procedure, url_state, run),
        sub_flows=sub_flows,
        facts=reference_numbers(chart, presenter_of(run)),
    )
    if not callers:
        return content
    label = Message("page-back-to", title=callers[-1].rules.chart.title)
    url = replace(url_state, inside=url_state.inside[:-1]).url()
    return replace(
        content, link_to_caller=Hyperlink(label, url, f"out of {chart.name}"), sub_flow_title=chart.title
    )


def _afterwards_panel(registry: FlowRegistry, url_state: UrlState, verdict: Verdict) -> AfterwardsPanel:
    ways = verdict.ways
    links = [Hyperlink(way.label, replace(url_state, way=way.id).url(), f"way {way.id}") for way in ways]
    chosen = chosen_next_state(verdict, url_state)
    if chosen is None:
        return AfterwardsPanel(links, None, verdict.afterwards, [])
    charts = [
        Button(other.procedure.rules.chart.title, GoOn(other.name), f"on {other.name}")
        for other in registry.charts_beside(registry.served[url_state.flow])
    ]
    if len(ways) > 1:
        return AfterwardsPanel(links, f"way {chosen.id}", chosen.lines, charts)
    return AfterwardsPanel([], None, [*filter(None, [chosen.label]), *chosen.lines], charts)
