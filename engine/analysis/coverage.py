"""Edge coverage: finds the exits of a chart that no run has taken."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import asdict, dataclass
from typing import Any

from ..model.charts import Chart, Exit


@dataclass(frozen=True)
class Edge:
    """An exit of a node, given by names that stay valid after the rules are unloaded."""

    flow: str
    node: str
    #: `yes`, `no`, `next`, `otherwise`, the id of a case, or the key of an answer.
    exit: str
    target: str
    file: str
    line: int
    column: int

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.flow}: {self.node} ─{self.exit}→ {self.target}"


def never_taken(charts: Iterable[Chart], taken: Container[Exit]) -> list[Edge]:
    edges = []
    for chart in charts:
        for node in chart.nodes.values():
            edges += [_edge(chart, node.id, exit) for exit in node.exits if exit not in taken]
    return edges


def _edge(chart: Chart, node: str, exit: Exit) -> Edge:
    span = exit.span
    return Edge(chart.name, node, exit.id, exit.target or "", span.source.name, span.line, span.column)
