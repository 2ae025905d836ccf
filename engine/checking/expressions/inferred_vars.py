"""Infers the vars that a flow uses without declaring them.

A name becomes a var if a step stores a value under it, and something reads it where that step's own name
does not reach. Its type is the common type of all that is stored. An inferred var hides no field,
built-in name or declared name.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from ...messages import Text
from ...model.declarations import Declaration, Variable
from ...model.types import NoneType, TextType, Type, common_type
from ...reading.tree import Scalar


class InferredVars:
    """InferredVars grow while the nodes of a flow are checked.

    The nodes that were checked before did not know a new var, so all are checked again until none changes.
    """

    def __init__(self, free_slots: Iterator[int]) -> None:
        self._free_slots = free_slots
        self.variables: dict[str, Variable] = {}
        #: Each name is kept as its first step wrote it. Its type is None once two steps disagree.
        self._stored: dict[str, tuple[Scalar, Type | None]] = {}
        #: `set` or `results` stores into these names, which only a var allows.
        self.assigned_names: set[str] = set()
        self._wanted: set[str] = set()
        #: These names have been given these types. A type only widens, so none comes twice.
        self._settled: set[tuple[str, Type | None]] = set()
        self._has_changed = False

    @property
    def stored_names(self) -> Collection[str]:
        return self._stored

    def note_stored(self, name: Scalar, type: Type) -> None:
        """Notes that a step stores a value of this type under the name. After an error, it is unknown."""
        first, known = self._stored.get(name, (name, type))
        stored = known and common_type(known, type)
        if isinstance(stored, TextType):
            stored = replace(stored, words=())
        self._stored[name] = (first, stored)

    def has_conflicting_types(self, name: str) -> bool:
        return name in self._stored and self._stored[name][1] is None

    def want(self, name: str) -> Variable | None:
        """Returns the var for a name that is read and not known, if a step has stored a value under it."""
        self._wanted.add(name)
        self._update(name)
        return self.variables.get(name)

    def settle(self) -> bool:
        """Brings all vars up to date, and returns whether any has changed since the last call."""
        for name in sorted(self._wanted):
            self._update(name)
        has_changed, self._has_changed = self._has_changed, False
        return has_changed

    def closed(self) -> InferredVars:
        """Returns the same vars, for expressions that are checked when the steps can store no more."""
        closed = InferredVars(self._free_slots)
        closed.variables = self.variables
        return closed

    def _update(self, name: str) -> None:
        """Gives a var the type of all that is stored in it, or drops the var if there is no such type."""
        if name not in self._stored:
            return
        written, type = self._stored[name]
        if isinstance(type, NoneType) or (name, type) in self._settled:
            return
        self._settled.add((name, type))
        self._has_changed = True
        known = self.variables.pop(name, None)
        if type is None:
            return
        label = Text.plain(name.replace("_", " "))
        declaration = Declaration(name=str(name), label=label, span=written.span, type=type)
        slot = known.slot if known else next(self._free_slots)
        self.variables[str(name)] = Variable(slot, declaration, "var")
