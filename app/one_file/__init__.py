"""Writes the interview of some flows as one HTML file, which needs no script and fetches nothing."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from trampel.engine.api import Data, Procedure, assumption_lines

from .. import page
from ..page.registry import title_of
from ..page.templating import fill
from .cards import CardBuilder
from .instances import instances_of

#: A browser reads a file that begins with this as UTF-8, even if a web space names another encoding.
BYTE_ORDER_MARK = "\ufeff"
_STYLES = ("colours.css", "page.css", "play.css", "chart.css", "one_file.css")


def one_file(
    flows: Sequence[tuple[Procedure, Data]], lang: str, *, conditions: bool = False, site_url: str = ""
) -> str:
    """Returns the HTML for these flows, each with its settings. `site_url` leads back to a published site."""
    used_names = {name for procedure, _ in flows for name in procedure.rules.used_names}
    cards = CardBuilder(lang, conditions, used_names)
    first_cards = [cards.card_for(procedure, settings) for procedure, settings in flows]
    called = {chart.path for procedure, _ in flows for chart in procedure.rules.sub_flows}
    instances = instances_of(first_cards)
    starts = instances[: len(first_cards)]
    static = Path(page.__file__).with_name("static")
    html = fill(
        "one_file.html",
        lang,
        title=title_of([procedure for procedure, _ in flows], lang),
        style=Markup("".join((static / name).read_text(encoding="utf-8") for name in _STYLES)),
        starts=[instance for instance in starts if instance.card.path not in called],
        sub_flow_starts=[instance for instance in starts if instance.card.path in called],
        instances=instances,
        site_url=site_url,
        assumption_lines=assumption_lines,
        appendices=cards.appendices,
    )
    return BYTE_ORDER_MARK + html.lstrip()
