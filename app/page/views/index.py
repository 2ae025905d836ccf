"""Builds the start page, which lists the charts and says where the session stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trampel.engine.api import TrampelError, setting_values
from trampel.engine.api.changes import ChangeGroup
from trampel.engine.messages import Joined, Translatable, pick_language

from ...i18n import Message
from ..registry import BrokenFlow, FlowRegistry, ServedFlow
from ..state.editor import SessionEditor
from ..state.resolver import SessionResolver
from ..state.restoring import partial_state_at
from ..state.session import Session, Workspace
from ..state.url_state import PlainLinks
from ..state.workspaces import open_chart_in
from .base import ViewModel
from .log import Log, count_of_games, log_of


@dataclass(frozen=True, kw_only=True)
class IndexItem:
    """Describes the link to one chart."""

    name: str
    url: str
    title: Translatable
    #: The note is None for a flow that has errors.
    note: Translatable | None = None
    is_sub_flow: bool = False


@dataclass(frozen=True)
class SessionSummary:
    """Describes another session in words, with the URL that makes it this device's own."""

    lines: list[Translatable]
    url: str


@dataclass(frozen=True, kw_only=True)
class IndexView(ViewModel):
    """Shows the charts, the log, and the sessions that are stored, offered or set aside."""

    template = "index.html"
    items: list[IndexItem]
    #: The summary has a line for each game that has something to keep.
    summary: list[Translatable]
    log: Log
    house_rules: Sequence[ChangeGroup]
    new_session_url: str
    offered: SessionSummary | None
    replaced: list[SessionSummary]


def index_view(resolver: SessionResolver, lang: str) -> IndexView:
    registry = resolver.editor.registry
    session = resolver.editor.session
    links = resolver.links
    flows = [
        flow for flow in registry.flows.values() if isinstance(flow, BrokenFlow) or not flow.is_duplicate
    ]
    items = [_item(flow, links) for flow in flows]
    offered = None
    if resolver.offered:
        offered = SessionSummary(
            _in_words(resolver.offered, registry, lang), resolver.links_to_offer.to("/evening", do="keep")
        )
    return IndexView(
        items=sorted(items, key=lambda item: item.is_sub_flow),
        summary=_in_words(session, registry, lang),
        log=log_of(session.log, lang, links.to("/log")),
        house_rules=pick_language(registry.house_rules, lang, ()),
        new_session_url=links.to("/evening", do="new"),
        offered=offered,
        replaced=[
            SessionSummary(
                _in_words(earlier, registry, lang), links.to("/evening", do=f"back {earlier.name}")
            )
            for earlier in session.earlier
        ],
    )


def _in_words(session: Session, registry: FlowRegistry, lang: str) -> list[Translatable]:
    lines: list[Translatable] = []
    for game, workspace in session.workspaces.items():
        charts = [flow for flow in registry.served.values() if flow.game == game]
        flow = next((flow for flow in charts if flow.name == workspace.flow), charts[0] if charts else None)
        if flow is None:
            lines.append(Message("page-kept-unreadable"))
        elif kept := _what_is_kept(flow, workspace, SessionEditor(session, registry, lang), lang):
            rules = flow.procedure.rules
            lines.append(Joined((rules.pack or rules.chart.title, Joined(tuple(kept), " · ")), ": "))
    return [*lines, Message("page-kept-log", count=count_of_games(session.log))] if session.log else lines


def _item(flow: ServedFlow | BrokenFlow, links: PlainLinks) -> IndexItem:
    url = links.chart(flow.name)
    if isinstance(flow, BrokenFlow):
        return IndexItem(name=flow.name, url=url, title=flow.name)
    rules = flow.procedure.rules
    note: Translatable = rules.pack or ""
    if flow.is_sub_flow:
        note = Message("page-sub-flow-of", pack=rules.pack) if rules.pack else Message("page-sub-flow")
    return IndexItem(
        name=flow.name, url=url, title=rules.chart.title, note=note, is_sub_flow=flow.is_sub_flow
    )


def _what_is_kept(
    flow: ServedFlow, workspace: Workspace, editor: SessionEditor, lang: str
) -> list[Translatable]:
    registry = editor.registry
    try:
        url_state = open_chart_in(flow, workspace, registry, lang).url_state
        procedure = registry.flow_for(url_state).procedure
        partial = partial_state_at(procedure, url_state)
    except TrampelError:
        return [Message("page-kept-unreadable")]
    first = open_chart_in(flow, None, registry, lang).url_state
    kept: list[Translatable] = []
    if url_state.answers:
        # This makes the record of a game that has ended and has none, as in a session that was set aside.
        url_state = editor.register_game(url_state)
        title = flow.procedure.rules.chart.title
        if editor.session.record_of(url_state):
            kept.append(Message("page-kept-finished-game", title=title))
        else:
            kept.append(Message("page-kept-open-game", title=title))
    if url_state.state != first.state:
        kept += partial.summary() or [Message("page-kept-field")]
    kept += [f"{fact.label} = {fact.value}" for fact in setting_values(partial.presenter, url_state.settings)]
    return kept + list(url_state.players)
