"""The def-use sets of an op: which slots it reads and writes, summed up from its formulas."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from ..model.declarations import ROSTER, ROWS, Variable
from ..model.effects import Origin
from ..model.formulas import Formula, Template
from ..model.types import ListType, holds_records


class Access:
    """The slots that one op uses. Each method adds to them and returns the same object, so calls can be
    chained.

    Naming too much only costs speed. Naming too little makes records pass for alike that are not.
    """

    def __init__(self) -> None:
        self.reads: set[int] = set()
        #: The slots that are overwritten whichever way the op goes.
        self.writes: set[int] = set()
        #: The slots that are read only for texts, which decide nothing.
        self.shows: set[int] = set()
        #: The lists of records whose order decides something.
        self.needs_order_of: set[int] = set()
        #: For each list of records that is stored, the lists whose order it takes over.
        self.hands_on_order: dict[int, set[int]] = {}
        #: The vars among all these that can hold records.
        self.record_vars: set[int] = set()
        #: All formulas that the op evaluates, apart from those in texts.
        self.formulas: list[Formula] = []

    def evaluating(self, *formulas: Formula | None) -> Self:
        """Adds formulas whose values are used at once, in whatever order their items stand."""
        for formula in filter(None, formulas):
            self.formulas.append(formula)
            effects = formula.effects
            for variable in effects.reads:
                self._note_read(variable)
            self.shows.update(variable.slot for variable in effects.shows)
            self._needing_order_of(effects.needs_order_of)
            if effects.fields:
                self.reads.add(ROWS)
            if effects.sees_ids:
                self.reads.add(ROSTER)
        return self

    def evaluating_in_order(self, formula: Formula) -> Self:
        """Adds a formula whose value, if it is a list, counts with its order."""
        self._needing_order_of(formula.effects.keeps_order_of)
        return self.evaluating(formula)

    def storing(self, target: Variable, formula: Formula) -> Self:
        self.writing(target)
        if not holds_records(target.declaration.type):
            # Order is followed only through lists of records, so it counts as needed where it leaves them.
            return self.evaluating_in_order(formula)
        self._handing_on_order(target, formula)
        return self.evaluating(formula)

    def appending(self, target: Variable, records: Formula | None = None) -> Self:
        """Adds a list of records that keeps what it holds, and takes these records over in their order."""
        self._note_read(target)
        if records:
            self._handing_on_order(target, records)
        return self.evaluating(records)

    def showing(self, *wording: Formula | Template | None) -> Self:
        for part in filter(None, wording):
            for formula in part.formulas if isinstance(part, Template) else [part]:
                variables = formula.effects.reads | formula.effects.shows
                self.shows.update(variable.slot for variable in variables)
        return self

    def reading(self, *variables: Variable | None) -> Self:
        """Adds variables that the op reads by itself. A list of records counts with its order."""
        for variable in filter(None, variables):
            self._note_read(variable)
            if isinstance(variable.declaration.type, ListType) and holds_records(variable.declaration.type):
                self.needs_order_of.add(variable.slot)
        return self

    def writing(self, *variables: Variable | None) -> Self:
        for variable in filter(None, variables):
            self.writes.add(variable.slot)
            self._note_record_var(variable)
        return self

    def _note_read(self, variable: Variable) -> None:
        self.reads.add(variable.slot)
        self._note_record_var(variable)

    def _note_record_var(self, variable: Variable) -> None:
        if variable.role != "state" and holds_records(variable.declaration.type):
            self.record_vars.add(variable.slot)

    def _handing_on_order(self, target: Variable, formula: Formula) -> None:
        origins = formula.effects.keeps_order_of
        self.hands_on_order[target.slot] = {origin.slot for origin in origins if isinstance(origin, Variable)}

    def _needing_order_of(self, origins: Iterable[Origin]) -> None:
        for origin in origins:
            if isinstance(origin, Variable):
                self.needs_order_of.add(origin.slot)
            elif origin == "state file":
                # Only its number tells where a record stood there, which sets it apart as an id does.
                self.reads.add(ROSTER)
