"""`trampel list` names the bundled flows and their example states."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

from trampel.engine.api import Procedure
from trampel.engine.messages import language

from ...i18n import Message
from ...packs import FINDER, bundled_packs, files_of_kind, states_for, sub_flows
from ..exit_codes import ExitCode
from ..options import Options
from ..terminal.console import Console


@dataclass(frozen=True)
class ListedFlow:
    """Describes one bundled flow. Its attributes are the keys of `trampel list --json`."""

    name: str
    pack: str
    title: str
    sub_flow: bool
    examples: list[str]


def perform(options: Options) -> ExitCode:
    console = Console(language(options.lang))
    flows = [flow for folder in bundled_packs().values() for flow in _flows_of_pack(folder, console.lang)]
    if options.as_json:
        console.print_json([asdict(flow) for flow in flows])
        return ExitCode.DONE
    name_width = max(len(flow.name) for flow in flows)
    for pack, its_flows in groupby(flows, lambda flow: flow.pack):
        console.print_heading(pack)
        for flow in its_flows:
            _print_flow(console, flow, name_width)
    return ExitCode.DONE


def _flows_of_pack(folder: Path, lang: str) -> list[ListedFlow]:
    procedures = [Procedure.load(path, FINDER) for path in files_of_kind(folder, "flow")]
    called = sub_flows(procedures)
    states = sorted(folder.glob("states/*.yaml"))
    flows = []
    for procedure in procedures:
        chart = procedure.rules.chart
        title = chart.title(procedure.rules.language(lang))
        is_sub_flow = chart.path.resolve() in called
        examples = [] if is_sub_flow else [path.stem for path in states_for(procedure, states)]
        flows.append(ListedFlow(chart.name, folder.name, title, is_sub_flow, examples))
    return sorted(flows, key=lambda flow: (flow.sub_flow, flow.name))


def _print_flow(console: Console, flow: ListedFlow, name_width: int) -> None:
    title = flow.title
    if flow.sub_flow:
        title = console.words(Message("list-sub-flow", title=title))
    console.print(f"{flow.name:{name_width}}  {title}", indent=2)
    if flow.examples:
        console.print(Message("list-example-states", names=", ".join(flow.examples)), indent=name_width + 6)
