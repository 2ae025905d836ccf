"""Checks on a chart as a graph. They use reachability and components, so they take linear time."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ..errors import Report, Span
from ..model import Node


def check_graph(
    nodes: Mapping[str, Node], start: str | None, report: Report, is_own: Callable[[Span], bool]
) -> dict[str, Node]:
    """Reports faults, and drops the inherited nodes that a house rule has routed around."""
    import networkx as nx

    graph: Any = nx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from((id, e.target) for id, node in nodes.items() for e in node.exits if e.target)
    loose = {id for id, node in nodes.items() if any(e.target is None for e in node.exits)}
    # An arrow that has been reported might lead anywhere.
    reached = set(nodes) if start is None or loose else {start, *nx.descendants(graph, start)}
    components: Any = nx.condensation(graph)
    for number, members in components.nodes(data="members"):
        first = min(members, key=lambda id: nodes[id].span[1:3])
        if first not in reached:
            if components.in_degree(number) == 0 and is_own(nodes[first].span):
                message = f"no arrow leads from the start to '{first}'; point one to it, or delete it"
                report.add("unreachable", nodes[first].span, message)
        elif components.out_degree(number) == 0 and nodes[first].kind != "end" and not members & loose:
            names = ", ".join(sorted(members, key=lambda id: nodes[id].span[1:3])[:6])
            message = f"no arrow leads out of this loop ({names}); point one to an end"
            report.add("no-exit", nodes[first].span, message)
    kept = {id: node for id, node in nodes.items() if id in reached or is_own(node.span)}
    _check_numbers(kept, report)
    return kept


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
