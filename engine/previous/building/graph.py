"""Checks on a chart as a graph. They use reachability and components, so they take linear time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...errors import Report
from ...source import Span
from ..graphs import reachable
from ..model import Node


def check_graph(
    nodes: Mapping[str, Node], start: str | None, report: Report, is_own: Callable[[Span], bool]
) -> dict[str, Node]:
    """Reports faults, and drops the inherited nodes that a house rule has routed around."""
    targets = {id: [exit.target for exit in node.exits if exit.target] for id, node in nodes.items()}
    sources = defaultdict(list)
    for id, found in targets.items():
        for target in found:
            sources[target].append(id)
    # An arrow that has been reported might lead anywhere.
    loose = {id for id, node in nodes.items() if len(targets[id]) < len(node.exits)}
    reached = set(nodes) if start is None or loose else reachable([start], targets.__getitem__)
    ending = reachable([*loose, *(id for id in nodes if not targets[id])], sources.__getitem__)
    kept = {id: node for id, node in nodes.items() if id in reached or is_own(node.span)}
    for names in _outermost({id: targets[id] for id in kept if id not in reached}, first=True):
        message = f"no arrow leads from the start to '{names[0]}'; point one to it, or delete it"
        report.add("unreachable", nodes[names[0]].span, message)
    for names in _outermost(
        {id: targets[id] for id in kept if id in reached and id not in ending}, first=False
    ):
        message = f"no arrow leads out of this loop ({', '.join(names[:6])}); point one to an end"
        report.add("no-exit", nodes[names[0]].span, message)
    _check_numbers(kept, report)
    return kept


def _outermost(faulty: dict[str, list[str]], *, first: bool) -> Iterator[list[str]]:
    """The components that come first, or last, among faulty nodes. The other nodes only suffer from these."""
    if not faulty:
        return
    import networkx as nx

    graph: Any = nx.DiGraph(
        {id: [target for target in found if target in faulty] for id, found in faulty.items()}
    )
    components: Any = nx.condensation(graph)
    places = {id: place for place, id in enumerate(faulty)}
    for number, degree in components.in_degree if first else components.out_degree:
        if degree == 0:
            yield sorted(components.nodes[number]["members"], key=places.__getitem__)


def _check_numbers(nodes: Mapping[str, Node], report: Report) -> None:
    seen: dict[str, Span] = {}
    for node in nodes.values():
        for number, span in [(node.number, node.span), *((exit.number, exit.span) for exit in node.exits)]:
            if number and (first := seen.setdefault(number, span)) is not span:
                message = (
                    f"step {number} is also on line {first.line}; "
                    "renumber one, or accept this if it is so in print"
                )
                report.add("duplicate-number", span, message)
