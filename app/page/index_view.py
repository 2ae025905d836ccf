"""The start page: the charts on offer, and where the evening stands."""

from __future__ import annotations

from dataclasses import dataclass

from trampel.engine.api import TrampelError, setting_facts
from trampel.engine.messages import Joined, Wordable

from ..catalogue import Message
from .address import Evening, arrival_url, index_url
from .contexts import Content
from .evening import on_arrival
from .library import BrokenFlow, Library, ServedFlow
from .restoring import partial_state_at


@dataclass(frozen=True, kw_only=True)
class IndexItem:
    name: str
    url: str
    title: Wordable
    #: None for a flow that has errors.
    note: Wordable | None = None
    is_sub_flow: bool = False


@dataclass(frozen=True, kw_only=True)
class IndexContent(Content):
    template = "index.html"
    items: list[IndexItem]
    #: A line for each game that has something to keep.
    left_off: list[Wordable]
    new_evening_url: str


def index_content(library: Library, evening: Evening, lang: str) -> IndexContent:
    items = [_item(flow, evening, lang) for flow in library.flows.values()]
    left_off: list[Wordable] = []
    for address in evening.values():
        flow = library.served.get(address.flow)
        if flow and (kept := _what_is_kept(flow, evening, lang, library)):
            rules = flow.procedure.rules
            left_off.append(Joined((rules.pack or rules.chart.title, Joined(tuple(kept), " · ")), ": "))
    return IndexContent(
        items=sorted(items, key=lambda item: item.is_sub_flow),
        left_off=left_off,
        new_evening_url=index_url(lang, {}),
    )


def _item(flow: ServedFlow | BrokenFlow, evening: Evening, lang: str) -> IndexItem:
    url = arrival_url(flow.name, lang, evening)
    if isinstance(flow, BrokenFlow):
        return IndexItem(name=flow.name, url=url, title=flow.name)
    rules = flow.procedure.rules
    note: Wordable = rules.pack or ""
    if flow.is_sub_flow:
        note = Message("page-sub-flow-of", pack=rules.pack) if rules.pack else Message("page-sub-flow")
    return IndexItem(
        name=flow.name, url=url, title=rules.chart.title, note=note, is_sub_flow=flow.is_sub_flow
    )


def _what_is_kept(flow: ServedFlow, evening: Evening, lang: str, library: Library) -> list[Wordable]:
    address = on_arrival(flow, evening, lang, library)
    try:
        partial = partial_state_at(flow.procedure, address)
        changed = flow.procedure.tidy_settings(address.settings)
    except TrampelError:
        return [Message("page-kept-unreadable")]
    first = on_arrival(flow, {}, lang, library)
    kept: list[Wordable] = []
    if address.answers:
        kept.append(Message("page-kept-game", title=flow.procedure.rules.chart.title))
    if address.state != first.state:
        kept += partial.summary() or [Message("page-kept-field")]
    facts = zip(flow.procedure.rules.settings, setting_facts(partial.presenter), strict=True)
    kept += [f"{fact.label} = {fact.value}" for name, fact in facts if name in changed]
    return kept + list(address.players)
