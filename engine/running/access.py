"""What an op does with the memory, summed up from the formulas that it evaluates."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ..model.declarations import ROSTER, ROWS, Variable
from ..model.effects import Origin
from ..model.formulas import Formula, Template
from ..model.types import holds_records


@dataclass
class Access:
    """Sets of slots. Each method adds to them and returns the same object, so that calls can be chained."""

    reads: set[int] = field(default_factory=set)
    #: Always overwritten.
    writes: set[int] = field(default_factory=set)
    #: Read only for words, which decide nothing.
    shows: set[int] = field(default_factory=set)
    #: The lists of records whose order decides something.
    needs_order_of: set[int] = field(default_factory=set)
    #: For each list of records that is stored, those whose order it takes over.
    hands_on_order: dict[int, set[int]] = field(default_factory=dict)
    #: The slots of the vars met that can hold records.
    holders: set[int] = field(default_factory=set)

    def evaluating(self, *formulas: Formula | None) -> Self:
        """Formulas whose values are used at once, in whatever order their items stand."""
        for formula in filter(None, formulas):
            effects = formula.effects
            self.reading(*effects.reads)
            self.shows.update(variable.slot for variable in effects.shows)
            self._needing_order_of(effects.needs_order_of)
            if effects.fields:
                self.reads.add(ROWS)
            if effects.sees_ids:
                self.reads.add(ROSTER)
        return self

    def evaluating_in_order(self, formula: Formula) -> Self:
        """A formula whose value, if it is a list, counts with its order."""
        self._needing_order_of(formula.effects.keeps_order_of)
        return self.evaluating(formula)

    def storing(self, target: Variable, formula: Formula) -> Self:
        origins = formula.effects.keeps_order_of
        self.writing(target)
        if not holds_records(target.declaration.type):
            return self.evaluating_in_order(formula)
        self.hands_on_order[target.slot] = {origin.slot for origin in origins if isinstance(origin, Variable)}
        return self.evaluating(formula)

    def showing(self, *wording: Formula | Template | None) -> Self:
        for part in filter(None, wording):
            for formula in part.formulas if isinstance(part, Template) else [part]:
                variables = formula.effects.reads | formula.effects.shows
                self.shows.update(variable.slot for variable in variables)
        return self

    def reading(self, *variables: Variable | None) -> Self:
        for variable in filter(None, variables):
            self.reads.add(variable.slot)
            self._note_holder(variable)
        return self

    def reading_in_order(self, variable: Variable) -> Self:
        self.needs_order_of.add(variable.slot)
        return self.reading(variable)

    def writing(self, *variables: Variable | None) -> Self:
        for variable in filter(None, variables):
            self.writes.add(variable.slot)
            self._note_holder(variable)
        return self

    def _note_holder(self, variable: Variable) -> None:
        if variable.role != "state" and holds_records(variable.declaration.type):
            self.holders.add(variable.slot)

    def _needing_order_of(self, origins: Iterable[Origin]) -> None:
        for origin in origins:
            if isinstance(origin, Variable):
                self.needs_order_of.add(origin.slot)
            elif origin == "state file":
                # Only its number tells where a record stood there, which sets it apart as an id does.
                self.reads.add(ROSTER)
