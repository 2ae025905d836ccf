"""Defines the untyped syntax tree: an expression as it was written.

`model/expressions.py` has the typed tree, with many classes of the same names. So write these classes with
their module: `syntax.Constant`.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from ...dice import Dice
from ...immutable import immutable
from ...model.expressions import ArithmeticSign, ComparisonSign


class TextRange(NamedTuple):
    """A TextRange is a pair of offsets into the expression's text. The end is exclusive."""

    start: int
    end: int


@immutable()
class BaseSyntax:
    """BaseSyntax holds what every node has."""

    place: TextRange


@immutable()
class Constant(BaseSyntax):
    """This node is a number, a quoted text, dice, `true`, `false` or `none`."""

    value: bool | int | str | Dice | None


@immutable()
class Name(BaseSyntax):
    """This node is a name on its own."""

    name: str


@immutable()
class Call(BaseSyntax):
    """This node is `name(arguments)`, for a function, a term or a table."""

    name: str
    arguments: tuple[Syntax, ...]


@immutable()
class Default(BaseSyntax):
    """This node is `default=value`, among the arguments of a call."""

    value: Syntax


@immutable()
class Field(BaseSyntax):
    """This node is `owner.name`."""

    owner: Syntax
    name: str


@immutable()
class Index(BaseSyntax):
    """This node is `items[position]`."""

    items: Syntax
    position: Syntax


@immutable()
class Slice(BaseSyntax):
    """This node is `items[start:end]`."""

    items: Syntax
    start: Syntax | None
    end: Syntax | None


@immutable()
class ListLiteral(BaseSyntax):
    """This node is `[a, b, c]`."""

    items: tuple[Syntax, ...]


class Loop(NamedTuple):
    """A Loop is `for name in items`, with the `if`s that follow it."""

    name: str
    items: Syntax
    conditions: tuple[Syntax, ...]


@immutable()
class Comprehension(BaseSyntax):
    """This node is `element for name in items`."""

    element: Syntax
    loops: tuple[Loop, ...]
    has_brackets: bool = False


@immutable()
class Selection(BaseSyntax):
    """This node is `items where condition`."""

    items: Syntax
    condition: Syntax


@immutable()
class Range(BaseSyntax):
    """This node is `first..last`."""

    first: Syntax
    last: Syntax


@immutable()
class Negative(BaseSyntax):
    """This node is `-number`."""

    number: Syntax


@immutable()
class Arithmetic(BaseSyntax):
    """This node is a sum or a product, with a sign between each two operands."""

    operands: tuple[Syntax, ...]
    signs: tuple[ArithmeticSign, ...]


@immutable()
class Comparisons(BaseSyntax):
    """This node is one comparison, or a chain such as `a < b < c`."""

    operands: tuple[Syntax, ...]
    signs: tuple[ComparisonSign, ...]


@immutable()
class Not(BaseSyntax):
    """This node is `not condition`."""

    condition: Syntax


@immutable()
class Logic(BaseSyntax):
    """This node joins conditions with `and` or with `or`."""

    word: Literal["and", "or"]
    conditions: tuple[Syntax, ...]


@immutable()
class Conditional(BaseSyntax):
    """This node is `then if condition else otherwise`."""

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
