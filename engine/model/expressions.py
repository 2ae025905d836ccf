"""The nodes of a checked expression: its names are resolved, and every part has a type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, assert_never

from ..messages import Translatable
from .declarations import Declaration, Variable
from .keys import Keys
from .tables import Table
from .types import UNKNOWN, Type, Value

if TYPE_CHECKING:
    from .formulas import Term

ArithmeticSign = Literal["+", "-", "*", "//", "%"]
ComparisonSign = Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"]
#: What a call of a built-in function comes to. One name may stand for several: `min(a, b)` is `smaller`.
Function = Literal[
    "abs",
    "after",
    "all",
    "any",
    "distinct",
    "exploding",
    "first",
    "has_items",
    "in_turn",
    "larger",
    "len",
    "majority",
    "max",
    "min",
    "only",
    "range",
    "reversed",
    "smaller",
    "sorted",
    "sorted_by",
    "starting_with",
    "sum",
]


@dataclass(frozen=True, eq=False)
class BaseExpression:
    type: Type


@dataclass(frozen=True, eq=False)
class Invalid(BaseExpression):
    """Stands for an expression whose error has been reported. It is never evaluated."""


@dataclass(frozen=True, eq=False)
class Constant(BaseExpression):
    value: Value


@dataclass(frozen=True, eq=False)
class ReadVariable(BaseExpression):
    variable: Variable


@dataclass(frozen=True, eq=False)
class ReadSetting(BaseExpression):
    setting: Declaration


@dataclass(frozen=True, eq=False)
class Local(BaseExpression):
    """A parameter of the formula, or the item of a `for`. The parameters are numbered first."""

    number: int


@dataclass(frozen=True, eq=False)
class Players(BaseExpression):
    """The players of the run."""


@dataclass(frozen=True, eq=False)
class AsPlayer(BaseExpression):
    """Text, or a list of texts, as the players of those names."""

    text: Expression


@dataclass(frozen=True, eq=False)
class Present(BaseExpression):
    """A value that may be none, where one is needed. If it is none, the run stops."""

    value: Expression
    #: What the error calls it.
    name: Translatable


@dataclass(frozen=True, eq=False)
class FieldAccess(BaseExpression):
    record: Expression
    field: Declaration
    column: int


@dataclass(frozen=True, eq=False)
class RecordId(BaseExpression):
    record: Expression


@dataclass(frozen=True, eq=False)
class AttributeAccess(BaseExpression):
    member: Expression
    attribute: Declaration


@dataclass(frozen=True, eq=False)
class Index(BaseExpression):
    items: Expression
    position: Expression


@dataclass(frozen=True, eq=False)
class Slice(BaseExpression):
    items: Expression
    start: Expression
    end: Expression | None


@dataclass(frozen=True, eq=False)
class ListLiteral(BaseExpression):
    items: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class NumberRange(BaseExpression):
    """Both ends are included."""

    first: Expression
    last: Expression


@dataclass(frozen=True, eq=False)
class Concatenation(BaseExpression):
    lists: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Loop:
    """`for item in items`, with the `if`s that follow it."""

    item: Local
    items: Expression
    conditions: tuple[Expression, ...] = ()


@dataclass(frozen=True, eq=False)
class Comprehension(BaseExpression):
    element: Expression
    loops: tuple[Loop, ...]


@dataclass(frozen=True, eq=False)
class Negative(BaseExpression):
    number: Expression


@dataclass(frozen=True, eq=False)
class Arithmetic(BaseExpression):
    """A sum or a product, as a flat row with a sign between each two operands."""

    operands: tuple[Expression, ...]
    signs: tuple[ArithmeticSign, ...]


@dataclass(frozen=True, eq=False)
class DiceSum(BaseExpression):
    """Dice and numbers with `+` or `-` between them. It gives dice, not yet rolled."""

    operands: tuple[Expression, ...]
    signs: tuple[ArithmeticSign, ...]


@dataclass(frozen=True, eq=False)
class Comparison(BaseExpression):
    left: Expression
    sign: ComparisonSign
    right: Expression


@dataclass(frozen=True, eq=False)
class Not(BaseExpression):
    condition: Expression


@dataclass(frozen=True, eq=False)
class Logic(BaseExpression):
    word: Literal["and", "or"]
    conditions: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Conditional(BaseExpression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, eq=False)
class FunctionCall(BaseExpression):
    function: Function
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class TermCall(BaseExpression):
    term: Term
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class TableAxis:
    """The value that chooses a row or a column, and their headings as keys for its type."""

    value: Expression
    keys: Keys


@dataclass(frozen=True, eq=False)
class RatioAxis:
    """Columns such as `1:2` and `3:1`, of which two strengths choose the highest that they reach."""

    attack: Expression
    defence: Expression
    #: How many columns to go on to the right.
    shift: Expression
    ratios: tuple[Fraction, ...]


@dataclass(frozen=True, eq=False)
class Lookup(BaseExpression):
    table: Table
    #: None where the table has just one.
    row: TableAxis | None
    column: TableAxis | RatioAxis | None

    @property
    def asked(self) -> list[Expression]:
        """What chooses the row, and then what chooses the column."""
        asked = [axis.value for axis in (self.row, self.column) if isinstance(axis, TableAxis)]
        if isinstance(self.column, RatioAxis):
            asked += [self.column.attack, self.column.defence, self.column.shift]
        return asked


@dataclass(frozen=True, eq=False)
class Before(BaseExpression):
    """A value in the starting state."""

    value: Expression


@dataclass(frozen=True, eq=False)
class Removed(BaseExpression):
    """The records that have been removed from these lists."""

    record_lists: tuple[Variable, ...]


Expression: TypeAlias = (
    Invalid
    | Constant
    | ReadVariable
    | ReadSetting
    | Local
    | Players
    | AsPlayer
    | Present
    | FieldAccess
    | RecordId
    | AttributeAccess
    | Index
    | Slice
    | ListLiteral
    | NumberRange
    | Concatenation
    | Comprehension
    | Negative
    | Arithmetic
    | DiceSum
    | Comparison
    | Not
    | Logic
    | Conditional
    | FunctionCall
    | TermCall
    | Lookup
    | Before
    | Removed
)

INVALID = Invalid(UNKNOWN)


def parts_of(expression: Expression) -> Sequence[Expression]:
    """The expressions directly inside this one. A term's body is not among them."""
    match expression:
        case Invalid() | Constant() | ReadVariable() | ReadSetting() | Local() | Players() | Removed():
            return ()
        case FieldAccess(record=part) | RecordId(record=part) | AttributeAccess(member=part):
            return (part,)
        case AsPlayer(text=part) | Present(value=part) | Before(value=part):
            return (part,)
        case Negative(number=part) | Not(condition=part):
            return (part,)
        case ListLiteral(items=parts) | Concatenation(lists=parts):
            return parts
        case Arithmetic(operands=parts) | DiceSum(operands=parts):
            return parts
        case Logic(conditions=parts) | FunctionCall(arguments=parts) | TermCall(arguments=parts):
            return parts
        case Index():
            return (expression.items, expression.position)
        case Slice():
            return [part for part in (expression.items, expression.start, expression.end) if part]
        case Lookup():
            return expression.asked
        case NumberRange():
            return (expression.first, expression.last)
        case Comparison():
            return (expression.left, expression.right)
        case Conditional():
            return (expression.condition, expression.then, expression.otherwise)
        case Comprehension():
            return _parts_of_comprehension(expression)
        case _:
            assert_never(expression)


def _parts_of_comprehension(comprehension: Comprehension) -> list[Expression]:
    parts = []
    for loop in comprehension.loops:
        parts += [loop.items, *loop.conditions]
    return [*parts, comprehension.element]


def free_locals(expression: Expression) -> set[int]:
    """The numbers of those that it reads, and does not bind itself."""
    if isinstance(expression, Local):
        return {expression.number}
    found = {number for part in parts_of(expression) for number in free_locals(part)}
    if isinstance(expression, Comprehension):
        found -= {loop.item.number for loop in expression.loops}
    return found


def size_of(expression: Expression) -> int:
    """The number of operations, with terms written out."""
    size = 1 + sum(map(size_of, parts_of(expression)))
    if isinstance(expression, TermCall):
        size += expression.term.size
    return size
