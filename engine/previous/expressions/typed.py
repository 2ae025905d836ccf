"""Typed expressions, and what they read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ...source import Span
from .codegen import compile_expression
from .nodes import Expr
from .runtime import Compiled
from .types import Type


@dataclass
class Uses:
    """What an expression depends on, through all its terms."""

    #: A bit for each slot of the memory.
    slots: int = 0
    #: The state, settings, terms and vars that it names.
    names: set[str] = field(default_factory=set)
    fields: list[str] = field(default_factory=list)
    #: It reads something of the starting state that no slot shows, such as `players`.
    start: bool = False
    before: bool = False
    #: It reads vars, so its meaning is tied to one flow.
    local: bool = False
    term_depth: int = 0

    def add(self, other: Uses) -> None:
        self.slots |= other.slots
        self.names |= other.names
        self.fields = list(dict.fromkeys(self.fields + other.fields))
        self.start |= other.start
        self.before |= other.before
        self.local |= other.local
        self.term_depth = max(self.term_depth, other.term_depth)


@dataclass(frozen=True, eq=False)
class Formula:
    """A whole expression as its author wrote it, checked and ready to run."""

    expr: Expr
    source: str
    span: Span
    uses: Uses
    #: How many arguments follow `m` and `k`.
    arity: int = 0

    @property
    def type(self) -> Type:
        return self.expr.type

    @cached_property
    def fn(self) -> Compiled:
        return compile_expression(self.expr, self.arity)


@dataclass(frozen=True, eq=False)
class Template:
    """A text with expressions in it, by language."""

    versions: Mapping[str, tuple[str | Formula, ...]]

    @property
    def formulas(self) -> list[Formula]:
        return [part for parts in self.versions.values() for part in parts if isinstance(part, Formula)]

    @property
    def as_written(self) -> dict[str, str]:
        return {
            lang: "".join(part if isinstance(part, str) else f"{{{part.source}}}" for part in parts)
            for lang, parts in self.versions.items()
        }


@dataclass(frozen=True, eq=False)
class Term:
    """A term, checked for one set of argument types."""

    name: str
    body: Formula
    explain: Template | None
    #: The key in `k` of the ruling that it rests on. Reading the key is how a trace notices.
    ruling_key: int | None

    @cached_property
    def fn(self) -> Compiled:
        return compile_expression(self.body.expr, self.body.arity, touch=self.ruling_key)
