"""Checks a chart as a graph, by reachability and strongly connected components."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from ...errors import FindingLog
from ...messages import Message
from ...model.charts import Case, Node
from ...reachability import reachable
from ...source import Span
from ...spelling import first_few

#: A graph has the neighbours of each node.
_Graph = Mapping[str, Sequence[str]]


def check_graph(
    nodes: Mapping[str, Node], start: str | None, log: FindingLog, is_own: Callable[[Span], bool]
) -> dict[str, Node]:
    """Reports faults, and drops the inherited nodes that a house rule has routed around."""
    graph = {id: [exit.target for exit in node.exits if exit.target] for id, node in nodes.items()}
    # An arrow whose error has been reported might lead anywhere.
    loose = [id for id, node in nodes.items() if any(exit.target is None for exit in node.exits)]
    reached = set(nodes)
    if start is not None and not loose:
        reached = set(reachable([start], graph.__getitem__))
    kept = {id: node for id, node in nodes.items() if id in reached or is_own(node.span)}
    _check_reached(kept, reached, graph, log)
    _check_loops({id: node for id, node in kept.items() if id in reached}, loose, graph, log)
    _check_numbers(kept.values(), log)
    return kept


def _check_reached(nodes: Mapping[str, Node], reached: set[str], graph: _Graph, log: FindingLog) -> None:
    unreached = [id for id in nodes if id not in reached]
    for ids in _first_components(graph, unreached):
        log.add("unreachable", nodes[ids[0]].span, Message("node-not-reached", node=ids[0]))


def _check_loops(nodes: Mapping[str, Node], loose: list[str], graph: _Graph, log: FindingLog) -> None:
    backwards: dict[str, list[str]] = {id: [] for id in graph}
    for id, targets in graph.items():
        for target in targets:
            backwards[target].append(id)
    ends = [id for id, node in nodes.items() if not node.exits]
    leading_to_an_end = set(reachable([*ends, *loose], backwards.__getitem__))
    trapped = [id for id in nodes if id not in leading_to_an_end]
    for ids in _first_components(backwards, trapped):
        log.add("no-exit", nodes[ids[0]].span, Message("loop-has-no-exit", nodes=first_few(ids, 6)))


def _first_components(graph: _Graph, faulty: list[str]) -> Iterator[list[str]]:
    """Yields the components of faulty nodes that no other leads to. The rest only suffer from these."""
    if not faulty:
        return
    # Importing networkx takes as long as checking several charts, and a sound chart has no use for it.
    import networkx as nx

    places = {id: place for place, id in enumerate(faulty)}
    whole: nx.DiGraph[str] = nx.DiGraph(graph)
    components = nx.condensation(whole.subgraph(faulty))
    for component in components:
        if components.in_degree(component) == 0:
            yield sorted(components.nodes[component]["members"], key=places.__getitem__)


def _check_numbers(nodes: Collection[Node], log: FindingLog) -> None:
    first_places: dict[str, Span] = {}
    for node in nodes:
        boxes: list[Node | Case] = [node, *(exit for exit in node.exits if isinstance(exit, Case))]
        for box in boxes:
            if box.number in first_places:
                message = Message("number-twice", number=box.number, line=first_places[box.number].line)
                log.add("duplicate-number", box.span, message)
            elif box.number:
                first_places[box.number] = box.span
