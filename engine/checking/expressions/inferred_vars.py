"""Infers the vars that a flow uses without declaring them.

A name becomes a var if a step stores a value under it, and something reads it where that step's own name
does not reach. Its type is the common type of all that is stored.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...messages import Text
from ...model.declarations import Declaration, Variable
from ...model.types import NoneType, TextType, Type, common_type
from ...reading.tree import Scalar


class InferredVars:
    """InferredVars add to a flow's vars while its nodes are checked.

    The nodes that were checked before did not know a new var, so all are checked again until none is added.
    """

    def __init__(self, vars: dict[str, Variable], free_slots: Iterator[int]) -> None:
        self._vars = vars
        self._free_slots = free_slots
        self.variables: dict[str, Variable] = {}
        #: Each name is kept as its first step wrote it. Its type is None once two steps disagree.
        self._stored: dict[str, tuple[Scalar, Type | None]] = {}
        self._wanted: set[str] = set()
        self._has_changed = False

    def note_stored(self, name: Scalar, type: Type) -> None:
        """Notes that a step stores a value of this type under the name. After an error, it is unknown."""
        if isinstance(type, TextType):
            type = replace(type, words=())
        first, known = self._stored.get(name, (name, type))
        self._stored[name] = (first, known and common_type(known, type))

    def has_conflicting_types(self, name: str) -> bool:
        return name in self._stored and self._stored[name][1] is None

    def want(self, name: str) -> Variable | None:
        """Returns the var for a name that is read and not known, if a step has stored a value under it."""
        self._wanted.add(name)
        if name not in self._vars:
            self._update(name)
        return self.variables.get(name)

    def settle(self) -> bool:
        """Brings all vars up to date, and returns whether any has changed since the last call."""
        for name in sorted(self._wanted):
            if name in self.variables or name not in self._vars:
                self._update(name)
        has_changed, self._has_changed = self._has_changed, False
        return has_changed

    def _update(self, name: str) -> None:
        written, type = self._stored.get(name, (None, None))
        known = self.variables.get(name)
        if isinstance(type, NoneType) or type == (known and known.declaration.type):
            return
        self._has_changed = True
        if written is None or type is None:
            del self._vars[name], self.variables[name]
            return
        label = Text.plain(name.replace("_", " "))
        declaration = Declaration(name=str(name), label=label, span=written.span, type=type)
        slot = known.slot if known else next(self._free_slots)
        self._vars[str(name)] = self.variables[str(name)] = Variable(slot, declaration, "var")
