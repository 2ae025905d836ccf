"""Keeps the checked game files and sub-flows of a flow, for other flows and for its next edit.

All files of a load share one set of names. So what lies below a flow is checked apart from it only where
that cannot change any result.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..model.charts import Chart
from ..reading.documents import RuleDocument
from ..reading.files import Finder
from ..reading.house_rules import section_of
from ..reading.tree import Map, Scalar, walk
from ..source import Source, Span
from .call_graph import CallGraph
from .context import Context
from .expressions.names import BRACES
from .sections.gathering import without_parameters
from .sections.shared import SharedSections

_MOST_KEPT = 32
_NAMING_SECTIONS = ("settings", "dice", "tables", "terms")
#: A house rule may change anything, the state is checked as a whole, and all modifiers come before all terms.
_ENTANGLING_KEYS = ("extends", "state", "modifiers")


@dataclass(frozen=True)
class Foundation:
    """A Foundation is the result of checking a flow's game files and sub-flows without the flow."""

    documents: Sequence[RuleDocument]
    context: Context
    shared: SharedSections
    #: These keep their `vars` alive, by whose `id` the context remembers terms and slots.
    charts: Mapping[Path, Chart]
    sheets: Sequence[Source]

    def bears(self, flow: RuleDocument) -> bool:
        """Tells whether it would be the same if it had been checked together with this flow."""
        context = self.context
        # The flow's names could mend a finding or change its advice, or make plain braces look like a typo.
        # A section that cannot be read would hide the flow's own errors.
        if context.log.findings or context.symbols.incomplete or context.has_plain_braces:
            return False
        # A house rule's new settings are held against the labels of those in all files.
        entangled = {*_ENTANGLING_KEYS, *(["settings"] if context.house_rules else [])}
        # Its `drop` takes entries away from all files.
        entangled.update(section_of(path) for layer in self._layers for path in layer.scalars("drop"))
        keys = [key for section in _NAMING_SECTIONS for key in flow.tree.map(section)]
        return (
            entangled.isdisjoint(flow.tree)
            and self._words.isdisjoint(map(without_parameters, keys))
            and context.rulings.keys().isdisjoint(flow.tree.map("rulings"))
        )

    @property
    def _layers(self) -> list[Map]:
        return [layer for document in self.documents for layer in document.layers]

    @cached_property
    def _words(self) -> set[str]:
        """Returns all words in the files that could be names. In a text, only those in braces could."""
        written: list[str] = []
        for part in chain.from_iterable(map(walk, self._layers)):
            if isinstance(part, Map):
                written += part
            elif isinstance(part, Scalar):
                written += BRACES.findall(part) if part.span in self.context.prose else [part]
        return set(re.findall(r"\w+", " ".join(written)))


class FoundationKey(NamedTuple):
    """A FoundationKey is all that a foundation is made from, apart from the files of its tables."""

    #: This has the real path of each document, with the texts of its layers.
    texts: tuple[tuple[Path, tuple[Source, ...]], ...]
    #: This says where each `call` in them leads.
    callees: frozenset[tuple[Span, Path]]

    @classmethod
    def of(cls, documents: Sequence[RuleDocument], calls: CallGraph) -> FoundationKey:
        texts = {
            document.path.resolve(): tuple(layer.span.source for layer in document.layers)
            for document in documents
        }
        callees = [(place, callee) for (caller, place), callee in calls.callees.items() if caller in texts]
        return cls(tuple(texts.items()), frozenset(callees))


class Foundations:
    """Foundations are a cache, which holds the most recently used ones."""

    def __init__(self) -> None:
        self._known: dict[FoundationKey, Foundation] = {}

    def get(self, key: FoundationKey, finder: Finder, check: Callable[[], Foundation]) -> Foundation:
        """Returns the one for this key. If there is none, or a table's file has changed, `check` makes it."""
        foundation = self._known.pop(key, None)
        if foundation is None or not all(map(finder.still_reads, foundation.sheets)):
            foundation = check()
        if len(self._known) >= _MOST_KEPT:
            del self._known[next(iter(self._known))]
        self._known[key] = foundation
        return foundation
