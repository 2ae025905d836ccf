"""The names that an expression can see while it is checked."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from ...errors import FindingLog
from ...messages import Text
from ...model.declarations import FIRST_FREE_SLOT, Declaration, RecordList, Variable
from ...model.formulas import Formula, Term
from ...model.own_dice import OwnDie
from ...model.tables import Table
from ...model.types import QuotedWord, RecordType, Type
from ...number_sets import NumberSet
from ...reading.tree import Scalar


@dataclass(frozen=True)
class TermSource:
    """A term as written. It is checked where it is used, with the types of its arguments there."""

    name: Scalar
    parameters: tuple[str, ...]
    body: Scalar | None
    explain: Text | None
    means: Text | None
    ruling: str | None


@dataclass
class SymbolTable:
    """The names that all flows of one run share, and what the checker has learnt of their use."""

    log: FindingLog
    state: dict[str, Variable] = field(default_factory=dict)
    settings: dict[str, Declaration] = field(default_factory=dict)
    terms: dict[str, TermSource] = field(default_factory=dict)
    #: None for a die or a table that has an error.
    dice: dict[str, OwnDie | None] = field(default_factory=dict)
    tables: dict[str, Table | None] = field(default_factory=dict)
    free_slots: Iterator[int] = field(default_factory=lambda: count(FIRST_FREE_SLOT))
    #: None for a term that has an error.
    checked_terms: dict[Hashable, Term | None] = field(default_factory=dict)
    #: The terms that are being checked, from the outermost.
    open_terms: list[str] = field(default_factory=list)
    #: The quoted words that stand for players.
    named_players: set[QuotedWord] = field(default_factory=set)
    #: Every name that an `as` has given.
    temporary_names: set[str] = field(default_factory=set)
    #: Every name that an expression or a step has used.
    used: set[str] = field(default_factory=set)
    #: A file or section could not be read, so an unknown name may well be declared there.
    incomplete: bool = False

    def scratch_copy(self) -> SymbolTable:
        """The same names, for checking something whose findings and uses are not to count."""
        return replace(
            self,
            log=FindingLog(),
            checked_terms=dict(self.checked_terms),
            open_terms=[],
            named_players=set(),
            used=set(),
        )

    def knows(self, name: str) -> bool:
        return any(
            name in section for section in (self.state, self.settings, self.terms, self.dice, self.tables)
        )

    def record_list(self, name: str) -> RecordList | None:
        variable = self.state.get(name)
        if variable and isinstance(variable.declaration, RecordList):
            return variable.declaration
        return None

    def record_list_of(self, type: Type) -> RecordList | None:
        if isinstance(type, RecordType):
            return self.record_list(type.record_list)
        return None

    @property
    def record_lists(self) -> dict[str, Variable]:
        return {name: variable for name, variable in self.state.items() if self.record_list(name)}

    @property
    def declarations(self) -> list[Declaration]:
        """Those of the state and of its records' fields."""
        found = []
        for variable in self.state.values():
            found.append(variable.declaration)
            if isinstance(variable.declaration, RecordList):
                found += variable.declaration.fields.values()
        return found


@dataclass(frozen=True)
class Scope:
    symbols: SymbolTable
    #: The flow's vars.
    vars: dict[str, Variable] = field(default_factory=dict)
    #: Names given by `as`, which last to the end of a box.
    temporaries: dict[str, Variable] = field(default_factory=dict)
    #: The numbers that the steps of a box can have left in variables.
    known_numbers: dict[Variable, NumberSet] = field(default_factory=dict)
    #: The type of `outcome`. It is set for measures and `ensure`, which look back on a finished run.
    outcome: Type | None = None
    measures: dict[str, Formula] = field(default_factory=dict)

    def for_box(self) -> Scope:
        return replace(self, temporaries=dict(self.temporaries), known_numbers={})

    def variable(self, name: str) -> Variable | None:
        return self.temporaries.get(name) or self.vars.get(name) or self.symbols.state.get(name)

    @property
    def names(self) -> list[str]:
        symbols = self.symbols
        return [
            *self.temporaries,
            *self.vars,
            *symbols.state,
            *symbols.settings,
            *symbols.terms,
            *self.measures,
        ]
