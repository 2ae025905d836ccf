"""Finds the sub-flows that a flow calls, directly or not."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from .. import limits
from ..messages import Message
from ..reading.documents import Document, Library
from ..reading.tree import Map, Scalar, walk
from ..source import Span
from .expressions.scope import World


class CallGraph:
    def __init__(self, library: Library, world: World, replacements: Mapping[Scalar, Scalar | None]) -> None:
        self._library = library
        self._world = world
        self._replacements = replacements
        #: By real path, each sub-flow before its callers.
        self.flows: dict[Path, Document] = {}
        #: For the name after each `call`, the flow that it leads to.
        self.callees: dict[Span, Path] = {}
        self.called_names: set[str] = set()
        #: How deep calls are nested below each flow.
        self._depths: dict[Path, int] = {}

    def add(self, flow: Document, callers: tuple[Document, ...] = ()) -> None:
        depth = 0
        for name in _names_called(flow):
            self.called_names.add(name)
            if path := self._follow(name, (*callers, flow)):
                self.callees[name.span] = path
                depth = max(depth, self._depths[path] + 1)
        self.flows[flow.path.resolve()] = flow
        self._depths[flow.path.resolve()] = depth

    def _follow(self, name: Scalar, callers: tuple[Document, ...]) -> Path | None:
        callee = self._library.follow(self._replacements.get(name) or name, "flow")
        if callee is None:
            self._world.incomplete = True
            return None
        if any(callee is caller for caller in callers):
            circle = " → ".join(document.name for document in (*callers, callee))
            self._world.report.add("call-cycle", name.span, Message("flow-calls-itself", circle=circle))
            return None
        path = callee.path.resolve()
        if len(callers) + self._depths.get(path, 0) > limits.CALLS:
            self._world.report.add("limit", name.span, Message("calls-too-deep", limit=limits.CALLS))
            return None
        if path not in self.flows:
            self.add(callee, callers)
        return path


def _names_called(flow: Document) -> list[Scalar]:
    names = []
    for holder in walk(flow.tree.map("nodes")):
        steps = holder.seq("do") if isinstance(holder, Map) else []
        names += [name for step in steps if isinstance(step, Map) and (name := step.scalar("call"))]
    return names
