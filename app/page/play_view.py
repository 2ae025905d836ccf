"""The views Play and Just ask: one card that says what has happened and what to do."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from trampel.engine.api import (
    Briefing,
    Chart,
    Procedure,
    Request,
    Run,
    TraceStep,
    briefing_of,
    facts_of_card,
    presenter_of,
    report_of,
    trace_of,
)
from trampel.engine.messages import Translatable

from ..i18n import Message
from .address import Address, Visit
from .answer_pad import AnswerPad, answer_pad
from .chart_panel import chart_of
from .commands import GoOn
from .contexts import Content, Link
from .controls import Button, SettingRow
from .evening.records import Verdict, chosen_way, verdict_of
from .field_view import prominent_settings
from .library import Library
from .log_view import Log
from .restoring import called_by_name, interviewed

_MOST_STEPS = 2_000


@dataclass(frozen=True)
class GoingOn:
    """From a ruling to the next move."""

    #: The ways to choose from, if there are several, and the key of the chosen one.
    ways: list[Link]
    chosen: str | None
    #: The state that it goes on with. Until a way is chosen, it is the state at the end.
    lines: list[str]
    #: The charts in which it can go on, once a way is chosen.
    charts: list[Button]


@dataclass(frozen=True, kw_only=True)
class PlayContent(Content):
    """By itself, the card of a game that cannot be replayed: it has a verdict, or its rules are gone."""

    template = "play.html"
    briefing: Briefing | None = None
    steps: list[TraceStep] = field(default_factory=list)
    can_undo: bool = False
    #: These are None once the run has ended.
    request: Request | None = None
    pad: AnswerPad | None = None
    player: str | None = None
    #: It is None while the run waits.
    verdict: Verdict | None = None
    #: Only in Play.
    going_on: GoingOn | None = None
    settings: list[SettingRow] = field(default_factory=list)
    log: Log | None = None
    #: Only in Just ask: the ways into sub-flows and out of this one, and the numbers in force.
    sub_flows: dict[Chart, str] = field(default_factory=dict)
    way_back: Link | None = None
    facts: list[str] = field(default_factory=list)
    sub_flow_title: Translatable | None = None


def play_content(
    library: Library, address: Address, run: Run | None, recorded: Verdict | None
) -> PlayContent:
    """`run` is None if the game cannot be replayed as it was. A `recorded` verdict stands as it is."""
    procedure = library.flow_for(address).procedure
    if address.view == "ask" and run:
        return _interview(interviewed(procedure, address), address, run)
    content = _card(procedure, address, run) if run else PlayContent()
    # Only a change of language has the verdict worded again, and only from the very same game.
    verdict = recorded if recorded and (recorded.lang == address.lang or not run) else content.verdict
    going_on = _going_on(library, address, verdict) if verdict and verdict.ways else None
    return replace(
        content, verdict=verdict, going_on=going_on, settings=prominent_settings(procedure, address)
    )


def _card(procedure: Procedure, address: Address, run: Run) -> PlayContent:
    briefing = briefing_of(run)
    request = run.request and run.request.at_the_table
    return PlayContent(
        briefing=briefing,
        steps=report_of(run).steps[-_MOST_STEPS:],
        can_undo=bool(run.answers or (address.dice and address.view != "ask")),
        request=request,
        pad=answer_pad(request, address) if request else None,
        player=presenter_of(run).player(request.player) if request and request.player else None,
        verdict=None if request else verdict_of(procedure, address, run),
        sub_flow_title=briefing.sub_flow,
        chart=chart_of(procedure, address, trace_of(run)),
    )


def _interview(procedures: list[Procedure], address: Address, run: Run) -> PlayContent:
    *callers, procedure = procedures
    chart = procedure.rules.chart
    sub_flows = {
        called: replace(address, inside=(*address.inside, Visit(name))).url()
        for name, called in called_by_name(chart).items()
    }
    content = replace(
        _card(procedure, address, run), sub_flows=sub_flows, facts=facts_of_card(chart, presenter_of(run))
    )
    if not callers:
        return content
    label = Message("page-back-to", title=callers[-1].rules.chart.title)
    url = replace(address, inside=address.inside[:-1]).url()
    return replace(content, way_back=Link(label, url, f"out of {chart.name}"), sub_flow_title=chart.title)


def _going_on(library: Library, address: Address, verdict: Verdict) -> GoingOn:
    ways = verdict.ways
    links = [Link(way.label, replace(address, way=way.id).url(), f"way {way.id}") for way in ways]
    chosen = chosen_way(verdict, address)
    if chosen is None:
        return GoingOn(links, None, verdict.afterwards, [])
    charts = [
        Button(other.procedure.rules.chart.title, GoOn(other.name), f"on {other.name}")
        for other in library.charts_beside(library.served[address.flow])
    ]
    if len(ways) > 1:
        return GoingOn(links, f"way {chosen.id}", chosen.lines, charts)
    return GoingOn([], None, [*filter(None, [chosen.label]), *chosen.lines], charts)
