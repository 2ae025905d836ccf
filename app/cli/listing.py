"""`trampel list`."""

from __future__ import annotations

from typing import Any

from trampel.engine.api import Procedure, language, load_rules

from ..packs import bundled_packs, files_of_kind, states_for, sub_flows
from ..wording import tell
from .console import DONE, echo, heading, print_json


def perform(lang: str | None, as_json: bool) -> int:
    lang, flows = language(lang), list[dict[str, Any]]()
    for pack, folder in bundled_packs().items():
        procedures = [Procedure(load_rules(path)) for path in files_of_kind(folder, "flow")]
        called, states = sub_flows(procedures), sorted(folder.glob("states/*.yaml"))
        for procedure in sorted(
            procedures, key=lambda p: (p.rules.chart.path.resolve() in called, p.rules.chart.name)
        ):
            chart = procedure.rules.chart
            is_sub_flow = chart.path.resolve() in called
            examples = [] if is_sub_flow else [path.stem for path in states_for(procedure, states)]
            flows.append(
                {
                    "name": chart.name,
                    "pack": pack,
                    "title": chart.title(lang),
                    "sub_flow": is_sub_flow,
                    "examples": examples,
                }
            )
    if as_json:
        print_json(flows)
        return DONE
    width = max(len(flow["name"]) for flow in flows)
    for pack in bundled_packs():
        echo(heading(pack))
        for flow in [flow for flow in flows if flow["pack"] == pack]:
            echo(
                f"  {flow['name']:{width}}  {flow['title']}"
                + f" ({tell('sub_flow', lang)})" * flow["sub_flow"]
            )
            echo(
                *[f"  {'':{width}}    {tell('states', lang)}: {', '.join(flow['examples'])}"]
                * bool(flow["examples"])
            )
    return DONE
