"""Arrows that were never taken."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from typing import Any

from ..model import Chart, Exit


@dataclass(frozen=True)
class Arrow:
    flow: str
    node: str
    #: `yes`, `no`, `next`, `otherwise`, or the id of a case.
    exit: str
    target: str
    file: str
    line: int
    column: int

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.flow}: {self.node} ─{self.exit}→ {self.target}"


def untaken(charts: Iterable[Chart], taken: Collection[Exit]) -> list[Arrow]:
    return [
        Arrow(
            chart.name,
            node.id,
            exit.id,
            exit.target or "",
            exit.span.source.name,
            exit.span.line,
            exit.span.column,
        )
        for chart in charts
        for node in chart.nodes.values()
        for exit in node.exits
        if exit not in taken
    ]
