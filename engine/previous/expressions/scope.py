"""The names that an expression can see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from ...errors import Report
from ...messages import Text
from ...reading.tree import Scalar
from ...source import Span
from .runtime import FIRST_FREE_KEY, FIRST_FREE_SLOT
from .typed import Formula, Term
from .types import Declaration, Enum, Type


class Variable(NamedTuple):
    """State and vars are at a slot of `m`, settings at a key of `k`."""

    at: int
    declaration: Declaration


@dataclass(frozen=True)
class TermSource:
    """A term as written. It is checked where it is used, with the types of its arguments there."""

    name: Scalar
    parameters: tuple[str, ...]
    body: Scalar | None
    explain: Text | None
    ruling: str | None


@dataclass
class World:
    """The names that all flows of one run share."""

    report: Report
    state: dict[str, Variable] = field(default_factory=dict)
    settings: dict[str, Variable] = field(default_factory=dict)
    terms: dict[str, TermSource] = field(default_factory=dict)
    #: Keys of `k` that are handed out as expressions need them.
    attribute_keys: dict[tuple[Enum, str], int] = field(default_factory=dict)
    ruling_keys: dict[str, int] = field(default_factory=dict)
    free_slots: Iterator[int] = field(default_factory=lambda: count(FIRST_FREE_SLOT))
    free_keys: Iterator[int] = field(default_factory=lambda: count(FIRST_FREE_KEY))
    checked_terms: dict[tuple[object, ...], Term | None] = field(default_factory=dict)
    terms_in_check: list[str] = field(default_factory=list)
    #: Quoted words that stand for players, and every name that an `as` has given.
    named_players: set[tuple[str, Span]] = field(default_factory=set)
    passing_names: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    #: A file or section could not be read, so an unknown name may well be declared there.
    incomplete: bool = False

    def attribute_key(self, enum: Enum, name: str) -> int:
        return self.attribute_keys.setdefault((enum, name), next(self.free_keys))

    def ruling_key(self, id: str) -> int:
        return self.ruling_keys.setdefault(id, next(self.free_keys))

    def knows(self, name: str) -> bool:
        return name in self.state or name in self.settings or name in self.terms

    @property
    def declarations(self) -> list[Declaration]:
        """Those of the state and of its records' fields."""
        tops = [variable.declaration for variable in self.state.values()]
        return [found for top in tops for found in (top, *(top.fields or {}).values())]

    @property
    def tables(self) -> dict[str, Variable]:
        """The lists of records."""
        return {name: v for name, v in self.state.items() if v.declaration.fields is not None}


@dataclass(frozen=True)
class Scope:
    world: World
    #: The flow's vars.
    vars: dict[str, Variable] = field(default_factory=dict)
    #: Names given by `as`, which last to the end of a box.
    temporaries: dict[str, Variable] = field(default_factory=dict)
    #: Set for measures and `ensure`, which look back on a finished run.
    outcome: Type | None = None
    measures: dict[str, Formula] = field(default_factory=dict)

    def for_box(self) -> Scope:
        return replace(self, temporaries=dict(self.temporaries))

    def variable(self, name: str) -> Variable | None:
        return self.temporaries.get(name) or self.vars.get(name) or self.world.state.get(name)

    @property
    def names(self) -> list[str]:
        world = self.world
        return [*self.temporaries, *self.vars, *world.state, *world.settings, *world.terms, *self.measures]
