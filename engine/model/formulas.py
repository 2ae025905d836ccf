"""Defines whole expressions as authors write them: formulas, templates and terms."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property

from ..immutable import immutable
from ..messages import Text
from ..reachability import reachable
from ..source import Span
from .effects import Effects, effects_of
from .expressions import INVALID, Expression, Local, size_of
from .types import Type


@immutable()
class Formula:
    """A Formula is a whole checked expression, with its source and its place."""

    expression: Expression
    #: This is the expression as it was written, on one line.
    source: str
    span: Span
    #: The formula has this many parameters.
    arity: int = 0

    @classmethod
    def invalid(cls, span: Span) -> Formula:
        """Returns the stand-in for a formula whose error has been reported."""
        return cls(INVALID, "", span)

    @property
    def type(self) -> Type:
        return self.expression.type

    @cached_property
    def effects(self) -> Effects:
        return effects_of(self.expression)


@immutable()
class Template:
    """A Template is a text with formulas in it, by language."""

    versions: Mapping[str, tuple[str | Formula, ...]]

    @property
    def formulas(self) -> list[Formula]:
        found = []
        for parts in self.versions.values():
            found += [part for part in parts if isinstance(part, Formula)]
        return found

    @property
    def needs_a_run(self) -> bool:
        """Returns False if the settings alone give every value that the text shows."""
        return any(formula.effects.needs_a_run for formula in self.formulas)

    def placeholders(self, describe: Callable[[Formula], object]) -> dict[str, tuple[object, ...]]:
        """Returns the description of each formula, for each language."""
        return {
            lang: tuple([describe(part) for part in parts if isinstance(part, Formula)])
            for lang, parts in self.versions.items()
        }

    @property
    def as_written(self) -> Text:
        return Text({lang: "".join(map(_as_written, parts)) for lang, parts in self.versions.items()})


def _as_written(part: str | Formula) -> str:
    if isinstance(part, Formula):
        return f"{{{part.source}}}"
    return part


@immutable()
class ModifierRow:
    """A ModifierRow is one row of a list of modifiers."""

    label: Template
    add: Formula
    condition: Formula | None
    #: This gives how many times the row counts.
    per: Formula | None
    ruling: str | None

    @property
    def source(self) -> str:
        formulas = {"add": self.add, "per": self.per, "if": self.condition}
        return ", ".join(f"{key}: {formula.source}" for key, formula in formulas.items() if formula)


@immutable()
class Modifiers:
    """Modifiers are an entry under `modifiers`: rows that are summed, and limits that hold the sum."""

    title: Text
    min: int | None
    max: int | None
    rows: Mapping[str, ModifierRow]
    ruling: str | None

    @property
    def limits_source(self) -> str:
        limits = {"min": self.min, "max": self.max}
        return ", ".join(f"{key}: {limit}" for key, limit in limits.items() if limit is not None)


@immutable()
class Term:
    """A Term is a named expression that has been checked for one set of argument types.

    It is an entry under `terms`, the sum of a list of modifiers, or what one row of such a list adds.
    """

    name: str
    body: Formula
    explain: Template | None
    #: This is the id of the ruling that the term rests on.
    ruling: str | None
    #: This is set if the body is the sum of these modifiers.
    modifiers: Modifiers | None = None

    @property
    def formulas(self) -> list[Formula]:
        return [self.body, *self.shown]

    @property
    def shown(self) -> list[Formula]:
        """Returns the formulas in the explanation, or in the labels of the modifiers."""
        texts = [row.label for row in self.modifiers.rows.values()] if self.modifiers else [self.explain]
        return [formula for text in texts if text for formula in text.formulas]

    @cached_property
    def depth(self) -> int:
        """Returns how deep terms are nested in this one. It is 1 if this one uses no other."""
        return 1 + max((term.depth for formula in self.formulas for term in formula.effects.terms), default=0)

    @cached_property
    def size(self) -> int:
        return size_of(self.body.expression)

    @cached_property
    def locals_read(self) -> frozenset[int]:
        """Returns the numbers of the locals that the body or the explanation reads."""
        nodes = reachable([formula.expression for formula in self.formulas], lambda node: node.parts)
        return frozenset(node.number for node in nodes if isinstance(node, Local))
