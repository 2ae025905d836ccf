"""Defines the symbol table, and the scope of names that an expression can see."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from ...errors import FindingLog
from ...immutable import immutable
from ...messages import Text
from ...model.declarations import FIRST_FREE_SLOT, Declaration, RecordList, Variable, with_their_fields
from ...model.formulas import Formula, Term
from ...model.own_dice import OwnDie
from ...model.tables import Table
from ...model.types import QuotedWord, RecordType, Type
from ...number_sets import NumberSet
from ...reading.tree import Scalar
from ...source import Span
from .inferred_vars import InferredVars
from .modifiers import ModifiersSource


@dataclass(frozen=True)
class TermSource:
    """A TermSource is a term as written. It is checked where it is used, for the argument types there."""

    name: Scalar
    parameters: tuple[str, ...]
    body: Scalar | ModifiersSource | None
    explain: Text | None
    means: Text | None
    ruling: str | None

    @property
    def text(self) -> str:
        """Returns all expressions of the term as they are written."""
        if not isinstance(self.body, ModifiersSource):
            return self.body or ""
        return " ".join(f"{row.add} {row.condition or ''} {row.per or ''}" for row in self.body.rows.values())


@dataclass
class SymbolTable:
    """The SymbolTable has the names that all flows of one run share, and what is known of their use."""

    log: FindingLog
    state: dict[str, Variable] = field(default_factory=dict)
    settings: dict[str, Declaration] = field(default_factory=dict)
    #: Lists of modifiers are among the terms.
    terms: dict[str, TermSource] = field(default_factory=dict)
    #: A die or a table that has an error is None.
    dice: dict[str, OwnDie | None] = field(default_factory=dict)
    tables: dict[str, Table | None] = field(default_factory=dict)
    #: This has the key under which each of those names is defined.
    keys: dict[str, Scalar] = field(default_factory=dict)
    #: This says where a value of each name first stands among the values of an enum.
    enum_values: dict[str, Span] = field(default_factory=dict)
    #: Unlike `itertools.count`, this iterator can be copied.
    free_slots: Iterator[int] = field(default_factory=lambda: iter(range(FIRST_FREE_SLOT, sys.maxsize)))
    #: A term that has an error is None.
    checked_terms: dict[Hashable, Term | None] = field(default_factory=dict)
    #: These terms are being checked. The outermost comes first.
    open_terms: list[str] = field(default_factory=list)
    #: These quoted words stand for players.
    named_players: set[QuotedWord] = field(default_factory=set)
    #: This has every name that an `as` has given.
    temporary_names: set[str] = field(default_factory=set)
    #: This has every name that an expression or a step has used.
    used: set[str] = field(default_factory=set)
    #: These unknown names have been reported. Each is reported only once.
    unknown_names: set[str] = field(default_factory=set)
    #: This is true if a file or section could not be read, so an unknown name may be declared there.
    incomplete: bool = False

    def scratch_copy(self) -> SymbolTable:
        """Returns the same names, for checking something whose findings and uses are not to count."""
        return replace(
            self,
            log=FindingLog(),
            checked_terms=dict(self.checked_terms),
            open_terms=[],
            named_players=set(),
            used=set(),
            unknown_names=set(),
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
        """Returns the declarations of the state and of its records' fields."""
        return with_their_fields(self.state.values())


@immutable()
class Scope:
    """A Scope has all names that an expression can see in one place."""

    symbols: SymbolTable
    #: These are the flow's vars.
    vars: dict[str, Variable] = field(default_factory=dict)
    #: These names were given by `as`, and last to the end of a box.
    temporaries: dict[str, Variable] = field(default_factory=dict)
    #: A step of this box has stored a value of this type in an inferred var, which may also hold others.
    known_types: dict[Variable, Type] = field(default_factory=dict)
    #: The steps of a box can have left these numbers in variables.
    known_numbers: dict[Variable, NumberSet] = field(default_factory=dict)
    #: This is the type of `outcome`. It is set only where expressions look back on a finished run.
    outcome: Type | None = None
    measures: dict[str, Formula] = field(default_factory=dict)
    #: These are the flow's vars that are not declared.
    inferred: InferredVars | None = None

    def for_box(self) -> Scope:
        return replace(self, temporaries=dict(self.temporaries), known_types={}, known_numbers={})

    def variable(self, name: str) -> Variable | None:
        return self.temporaries.get(name) or self.vars.get(name) or self.symbols.state.get(name)

    @property
    def variables(self) -> dict[str, Variable]:
        inferred = self.inferred.variables if self.inferred else {}
        return {**inferred, **self.symbols.state, **self.vars, **self.temporaries}

    @property
    def definitions(self) -> dict[str, Variable | Scalar]:
        """Returns the variable or the key that defines each name."""
        return {**self.variables, **self.symbols.keys}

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
