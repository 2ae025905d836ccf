"""Builds the call graph: the sub-flows that a flow calls, directly or not."""

from __future__ import annotations

from pathlib import Path

from .. import limits
from ..messages import Message
from ..reading.documents import DocumentStore, RuleDocument
from ..reading.tree import Map, Scalar, walk
from ..source import Span
from ..spelling import suggestion
from .expressions.scope import SymbolTable
from .replacements import Replacement, applying_to, holding_inside, replacements_in

_InForce = tuple[Replacement, ...]


class CallGraph:
    """A CallGraph has the flows of one load, and where each `call` leads once `replace` is applied."""

    def __init__(self, store: DocumentStore, symbols: SymbolTable) -> None:
        self._store = store
        self._symbols = symbols
        #: This has the flows by real path, each sub-flow before its callers.
        self.flows: dict[Path, RuleDocument] = {}
        #: This maps the real path of a flow and the place of a `call` to the flow that is called.
        self.callees: dict[tuple[Path, Span], Path] = {}
        self._called_names: set[str] = set()
        self._used: set[Span] = set()
        self._followed: set[tuple[Path, frozenset[Span]]] = set()
        #: This says how deep calls are nested below each flow.
        self._depths: dict[Path, int] = {}

    def add(self, flow: RuleDocument, inherited: _InForce, callers: tuple[RuleDocument, ...] = ()) -> None:
        """Adds a flow with all that it calls."""
        own = replacements_in(flow, self._store.finder)
        real_path = flow.path.resolve()
        depth = 0
        for name in _names_called(flow):
            self._called_names.add(name)
            if path := self._follow(name, (*inherited, *own), (*callers, flow)):
                if self.callees.setdefault((real_path, name.span), path) != path:
                    self._symbols.log.add("ambiguous-name", name.span, Message("replaced-in-part", name=name))
                depth = max(depth, self._depths[path] + 1)
        self.flows[real_path] = flow
        self._depths[real_path] = depth

    def report_unused(self, of_game: _InForce) -> None:
        """Reports the `replace` entries that no call has met. A game's may be meant for its other charts."""
        for name, paths, _ in of_game:
            if not paths and name.span not in self._used:
                self._store.find(name)
        for flow in self.flows.values():
            for name in flow.tree.map("replace"):
                if name.span not in self._used and name not in self._called_names:
                    advice = suggestion(name, sorted(self._called_names))
                    message = Message("nothing-calls", name=name, suggestion=advice)
                    self._symbols.log.add("unknown-name", name.span, message)

    def _follow(self, name: Scalar, in_force: _InForce, callers: tuple[RuleDocument, ...]) -> Path | None:
        finder = self._store.finder
        chain = applying_to(name, finder.named_by(name), in_force, finder)
        self._used.update(replacement.name.span for replacement in chain)
        callee = self._store.follow(chain[-1].substitute if chain else name, "flow")
        if callee is None:
            self._symbols.incomplete = True
            return None
        if any(callee is caller for caller in callers):
            circle = " → ".join(document.name for document in (*callers, callee))
            self._symbols.log.add("call-cycle", name.span, Message("flow-calls-itself", circle=circle))
            return None
        path = callee.path.resolve()
        if len(callers) + self._depths.get(path, 0) > limits.CALLS:
            self._symbols.log.add("limit", name.span, Message("calls-too-deep", limit=limits.CALLS))
            return None
        below = holding_inside(callee, in_force, finder)
        visit = (path, frozenset(replacement.name.span for replacement in below))
        if visit not in self._followed:
            self._followed.add(visit)
            self.add(callee, below, callers)
        return path


def _names_called(flow: RuleDocument) -> list[Scalar]:
    names = []
    for holder in walk(flow.tree.map("nodes")):
        steps = holder.maps("do") if isinstance(holder, Map) else []
        names += [name for step in steps if isinstance(step, Map) and (name := step.scalar("call"))]
    return names
