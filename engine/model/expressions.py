"""Defines the typed syntax tree: its names are resolved, and every node has a type.

`checking/expressions/syntax.py` has the untyped tree, with many classes of the same names. So write these
classes with their module, which is imported as `nodes`: `nodes.Constant`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, assert_never

from ..builtins import Builtin
from ..messages import Translatable
from .declarations import Declaration, Variable
from .keys import Keys
from .tables import Table
from .types import UNKNOWN, Type, Value

if TYPE_CHECKING:
    # The data is recursive: an expression can use a term, and a term's body is an expression.
    from .formulas import Term

ArithmeticSign = Literal["+", "-", "*", "//", "%"]
ComparisonSign = Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"]


@dataclass(frozen=True, eq=False)
class BaseExpression:
    """BaseExpression holds what every node has."""

    type: Type


@dataclass(frozen=True, eq=False)
class Invalid(BaseExpression):
    """This node stands for an expression whose error has been reported. It is never evaluated."""


@dataclass(frozen=True, eq=False)
class Constant(BaseExpression):
    """This node is a value that is known when the rules are checked."""

    value: Value


@dataclass(frozen=True, eq=False)
class ReadVariable(BaseExpression):
    """This node reads a part of the state, a var, or a name that `as` gives."""

    variable: Variable


@dataclass(frozen=True, eq=False)
class ReadSetting(BaseExpression):
    """This node reads a setting."""

    setting: Declaration


@dataclass(frozen=True, eq=False)
class Local(BaseExpression):
    """This node reads a parameter of the formula or the item of a `for`. Parameters are numbered first."""

    number: int


@dataclass(frozen=True, eq=False)
class Players(BaseExpression):
    """This node lists the players of the run."""


@dataclass(frozen=True, eq=False)
class AsPlayer(BaseExpression):
    """This node turns a text, or a list of texts, into the players of those names."""

    text: Expression


@dataclass(frozen=True, eq=False)
class Present(BaseExpression):
    """This node stops the run if a value that is needed is none."""

    value: Expression
    #: The error calls the value by this name.
    name: Translatable


@dataclass(frozen=True, eq=False)
class FieldAccess(BaseExpression):
    """This node reads a field of a record."""

    record: Expression
    field: Declaration
    column: int


@dataclass(frozen=True, eq=False)
class RecordId(BaseExpression):
    """This node reads the id of a record."""

    record: Expression


@dataclass(frozen=True, eq=False)
class AttributeAccess(BaseExpression):
    """This node reads an attribute of an enum value."""

    member: Expression
    attribute: Declaration


@dataclass(frozen=True, eq=False)
class Index(BaseExpression):
    """This node is `items[position]`."""

    items: Expression
    position: Expression


@dataclass(frozen=True, eq=False)
class Slice(BaseExpression):
    """This node is `items[start:end]`."""

    items: Expression
    start: Expression
    end: Expression | None


@dataclass(frozen=True, eq=False)
class ListLiteral(BaseExpression):
    """This node is `[a, b, c]`."""

    items: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class NumberRange(BaseExpression):
    """This node is `first..last`, which includes both ends."""

    first: Expression
    last: Expression


@dataclass(frozen=True, eq=False)
class Concatenation(BaseExpression):
    """This node joins lists with `+`."""

    lists: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Loop:
    """A Loop is `for item in items`, with the `if`s that follow it."""

    item: Local
    items: Expression
    conditions: tuple[Expression, ...] = ()


@dataclass(frozen=True, eq=False)
class Comprehension(BaseExpression):
    """This node is `element for item in items`. `where` also becomes one."""

    element: Expression
    loops: tuple[Loop, ...]


@dataclass(frozen=True, eq=False)
class Negative(BaseExpression):
    """This node is `-number`."""

    number: Expression


@dataclass(frozen=True, eq=False)
class Arithmetic(BaseExpression):
    """This node is a sum or a product, as a flat row with a sign between each two operands."""

    operands: tuple[Expression, ...]
    signs: tuple[ArithmeticSign, ...]


@dataclass(frozen=True, eq=False)
class DiceSum(BaseExpression):
    """This node has dice and numbers with `+` or `-` between them. It gives dice, not yet rolled."""

    operands: tuple[Expression, ...]
    signs: tuple[ArithmeticSign, ...]


@dataclass(frozen=True, eq=False)
class Comparison(BaseExpression):
    """This node compares two values, or asks whether a list holds a value."""

    left: Expression
    sign: ComparisonSign
    right: Expression


@dataclass(frozen=True, eq=False)
class Not(BaseExpression):
    """This node is `not condition`."""

    condition: Expression


@dataclass(frozen=True, eq=False)
class Logic(BaseExpression):
    """This node joins conditions with `and` or with `or`."""

    word: Literal["and", "or"]
    conditions: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Conditional(BaseExpression):
    """This node is `then if condition else otherwise`."""

    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, eq=False)
class FunctionCall(BaseExpression):
    """This node calls a built-in function."""

    function: Builtin
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class TermCall(BaseExpression):
    """This node uses a term."""

    term: Term
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class TableAxis:
    """A TableAxis is the value that chooses a row or column, with the headings as keys for its type."""

    value: Expression
    keys: Keys


@dataclass(frozen=True, eq=False)
class RatioAxis:
    """A RatioAxis has columns such as `1:2` and `3:1`. Two strengths choose the highest they reach."""

    attack: Expression
    defence: Expression
    #: The lookup goes this many columns further to the right.
    shift: Expression
    ratios: tuple[Fraction, ...]


@dataclass(frozen=True, eq=False)
class Lookup(BaseExpression):
    """This node reads a cell of a table."""

    table: Table
    #: An axis is None if the table has just one row, or just one column.
    row: TableAxis | None
    column: TableAxis | RatioAxis | None

    @property
    def asked(self) -> list[Expression]:
        """Returns the expressions that choose the row, and then those that choose the column."""
        asked = [axis.value for axis in (self.row, self.column) if isinstance(axis, TableAxis)]
        if isinstance(self.column, RatioAxis):
            asked += [self.column.attack, self.column.defence, self.column.shift]
        return asked


@dataclass(frozen=True, eq=False)
class Before(BaseExpression):
    """This node evaluates an expression in the initial state."""

    value: Expression


@dataclass(frozen=True, eq=False)
class Removed(BaseExpression):
    """This node lists the records that have been removed from some lists."""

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
    """Returns the expressions directly inside this one. A term's body is not among them."""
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
            of_loops = [part for loop in expression.loops for part in (loop.items, *loop.conditions)]
            return [*of_loops, expression.element]
        case _:
            assert_never(expression)


def free_locals(expression: Expression) -> set[int]:
    """Returns the numbers of the locals that an expression reads and does not bind itself."""
    if isinstance(expression, Local):
        return {expression.number}
    found = {number for part in parts_of(expression) for number in free_locals(part)}
    if isinstance(expression, Comprehension):
        found -= {loop.item.number for loop in expression.loops}
    return found


def size_of(expression: Expression) -> int:
    """Returns the number of operations in an expression, with its terms written out."""
    size = 1 + sum(map(size_of, parts_of(expression)))
    if isinstance(expression, TermCall):
        size += expression.term.size
    return size
