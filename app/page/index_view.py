"""The start page: the charts on offer, and where the evening stands."""

from __future__ import annotations

from dataclasses import dataclass

from trampel.engine.api import TrampelError, setting_facts
from trampel.engine.messages import Joined, Translatable

from ..i18n import Message
from .address import PlainLinks
from .contexts import Content
from .evening.keeper import Keeper
from .evening.model import Evening, Table
from .evening.session import Session
from .evening.tables import arrival_at
from .library import BrokenFlow, Library, ServedFlow
from .log_view import Log, count_of_games, log_of
from .restoring import partial_state_at


@dataclass(frozen=True, kw_only=True)
class IndexItem:
    name: str
    url: str
    title: Translatable
    #: None for a flow that has errors.
    note: Translatable | None = None
    is_sub_flow: bool = False


@dataclass(frozen=True)
class OtherEvening:
    """An evening in words, and the address that makes it this device's."""

    lines: list[Translatable]
    url: str


@dataclass(frozen=True, kw_only=True)
class IndexContent(Content):
    template = "index.html"
    items: list[IndexItem]
    #: A line for each game that has something to keep.
    left_off: list[Translatable]
    log: Log
    new_evening_url: str
    offered: OtherEvening | None
    replaced: list[OtherEvening]


def index_content(library: Library, session: Session, lang: str) -> IndexContent:
    evening = session.keeper.evening
    links = session.links
    items = [_item(flow, links) for flow in library.flows.values()]
    offered = None
    if session.offered:
        offered = OtherEvening(
            _in_words(session.offered, library, lang), session.links_to_offer.evening("keep")
        )
    return IndexContent(
        items=sorted(items, key=lambda item: item.is_sub_flow),
        left_off=_in_words(evening, library, lang),
        log=log_of(evening.log, lang, links.log()),
        new_evening_url=links.evening("new"),
        offered=offered,
        replaced=[
            OtherEvening(_in_words(earlier, library, lang), links.evening(f"back {earlier.name}"))
            for earlier in evening.earlier
        ],
    )


def _in_words(evening: Evening, library: Library, lang: str) -> list[Translatable]:
    lines: list[Translatable] = []
    for game, table in evening.tables.items():
        charts = [flow for flow in library.served.values() if flow.game == game]
        flow = next((flow for flow in charts if flow.name == table.flow), charts[0] if charts else None)
        if flow is None:
            lines.append(Message("page-kept-unreadable"))
        elif kept := _what_is_kept(flow, table, Keeper(evening, library, lang), lang):
            rules = flow.procedure.rules
            lines.append(Joined((rules.pack or rules.chart.title, Joined(tuple(kept), " · ")), ": "))
    return [*lines, Message("page-kept-log", count=count_of_games(evening.log))] if evening.log else lines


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


def _what_is_kept(flow: ServedFlow, table: Table, keeper: Keeper, lang: str) -> list[Translatable]:
    library = keeper.library
    try:
        address = arrival_at(flow, table, library, lang).address
        procedure = library.flow_for(address).procedure
        partial = partial_state_at(procedure, address)
    except TrampelError:
        return [Message("page-kept-unreadable")]
    first = arrival_at(flow, None, library, lang).address
    kept: list[Translatable] = []
    if address.answers:
        # This makes the record of a game that has ended and has none, as in an evening that was set aside.
        address = keeper.settled(address)
        title = flow.procedure.rules.chart.title
        if keeper.evening.record_of(address):
            kept.append(Message("page-kept-finished-game", title=title))
        else:
            kept.append(Message("page-kept-open-game", title=title))
    if address.state != first.state:
        kept += partial.summary() or [Message("page-kept-field")]
    facts = zip(procedure.rules.settings, setting_facts(partial.presenter), strict=True)
    kept += [f"{fact.label} = {fact.value}" for name, fact in facts if name in address.settings]
    return kept + list(address.players)
