"""The nodes of an expression as it was written, before its names and types are known."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ...dice import Dice
from ...model.expressions import ArithmeticSign, ComparisonSign


class TextRange(NamedTuple):
    """Offsets into the expression's text; the end is exclusive."""

    start: int
    end: int


@dataclass(frozen=True, eq=False)
class BaseSyntax:
    place: TextRange


@dataclass(frozen=True, eq=False)
class Constant(BaseSyntax):
    value: bool | int | str | Dice | None


@dataclass(frozen=True, eq=False)
class Name(BaseSyntax):
    name: str


@dataclass(frozen=True, eq=False)
class Call(BaseSyntax):
    name: str
    arguments: tuple[Syntax, ...]


@dataclass(frozen=True, eq=False)
class Default(BaseSyntax):
    """`default=value`, among the arguments of a call."""

    value: Syntax


@dataclass(frozen=True, eq=False)
class Field(BaseSyntax):
    owner: Syntax
    name: str


@dataclass(frozen=True, eq=False)
class Index(BaseSyntax):
    items: Syntax
    position: Syntax


@dataclass(frozen=True, eq=False)
class Slice(BaseSyntax):
    items: Syntax
    start: Syntax | None
    end: Syntax | None


@dataclass(frozen=True, eq=False)
class ListLiteral(BaseSyntax):
    items: tuple[Syntax, ...]


class Loop(NamedTuple):
    name: str
    items: Syntax
    conditions: tuple[Syntax, ...]


@dataclass(frozen=True, eq=False)
class Comprehension(BaseSyntax):
    element: Syntax
    loops: tuple[Loop, ...]
    has_brackets: bool = False


@dataclass(frozen=True, eq=False)
class Selection(BaseSyntax):
    """`items where condition`."""

    items: Syntax
    condition: Syntax


@dataclass(frozen=True, eq=False)
class Range(BaseSyntax):
    first: Syntax
    last: Syntax


@dataclass(frozen=True, eq=False)
class Negative(BaseSyntax):
    number: Syntax


@dataclass(frozen=True, eq=False)
class Arithmetic(BaseSyntax):
    operands: tuple[Syntax, ...]
    signs: tuple[ArithmeticSign, ...]


@dataclass(frozen=True, eq=False)
class Comparisons(BaseSyntax):
    """One comparison, or a chain such as `a < b < c`."""

    operands: tuple[Syntax, ...]
    signs: tuple[ComparisonSign, ...]


@dataclass(frozen=True, eq=False)
class Not(BaseSyntax):
    condition: Syntax


@dataclass(frozen=True, eq=False)
class Logic(BaseSyntax):
    word: Literal["and", "or"]
    conditions: tuple[Syntax, ...]


@dataclass(frozen=True, eq=False)
class Conditional(BaseSyntax):
    condition: Syntax
    then: Syntax
    otherwise: Syntax


Syntax: TypeAlias = (
    Constant
    | Name
    | Call
    | Default
    | Field
    | Index
    | Slice
    | ListLiteral
    | Comprehension
    | Selection
    | Range
    | Negative
    | Arithmetic
    | Comparisons
    | Not
    | Logic
    | Conditional
)
