"""Defines the typed syntax tree: its names are resolved, and every node has a type.

`checking/expressions/syntax.py` has the untyped tree, with many classes of the same names. So write these
classes with their module, which is imported as `nodes`: `nodes.Constant`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..builtins import Builtin
from ..immutable import immutable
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


@immutable()
class BaseExpression:
    """BaseExpression holds what every node has."""

    type: Type

    @property
    @abstractmethod
    def parts(self) -> Sequence[Expression]:
        """Returns the expressions directly inside this one. A term's body is not among them."""


class BaseLeaf(BaseExpression):
    """BaseLeaf is the base of the nodes that have no expression inside them."""

    @property
    def parts(self) -> Sequence[Expression]:
        return ()


@immutable()
class Invalid(BaseLeaf):
    """This node stands for an expression whose error has been reported. It is never evaluated."""


@immutable()
class Constant(BaseLeaf):
    """This node is a value that is known when the rules are checked."""

    value: Value


@immutable()
class ReadVariable(BaseLeaf):
    """This node reads a part of the state, a var, or a name that `as` gives."""

    variable: Variable


@immutable()
class ReadSetting(BaseLeaf):
    """This node reads a setting."""

    setting: Declaration


@immutable()
class Local(BaseLeaf):
    """This node reads a parameter of the formula or the item of a `for`. Parameters are numbered first."""

    number: int


@immutable()
class Players(BaseLeaf):
    """This node lists the players of the run."""


@immutable()
class AsPlayer(BaseExpression):
    """This node turns a text, or a list of texts, into the players of those names."""

    text: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.text,)


@immutable()
class Present(BaseExpression):
    """This node stops the run if a value that is needed is none."""

    value: Expression
    #: The error calls the value by this name.
    name: Translatable

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.value,)


@immutable()
class FieldAccess(BaseExpression):
    """This node reads a field of a record."""

    record: Expression
    field: Declaration
    column: int

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.record,)


@immutable()
class RecordId(BaseExpression):
    """This node reads the id of a record."""

    record: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.record,)


@immutable()
class AttributeAccess(BaseExpression):
    """This node reads an attribute of an enum value."""

    member: Expression
    attribute: Declaration

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.member,)


@immutable()
class Index(BaseExpression):
    """This node is `items[position]`."""

    items: Expression
    position: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.items, self.position)


@immutable()
class Slice(BaseExpression):
    """This node is `items[start:end]`."""

    items: Expression
    start: Expression
    end: Expression | None

    @property
    def parts(self) -> Sequence[Expression]:
        return [part for part in (self.items, self.start, self.end) if part]


@immutable()
class ListLiteral(BaseExpression):
    """This node is `[a, b, c]`."""

    items: tuple[Expression, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.items


@immutable()
class NumberRange(BaseExpression):
    """This node is `first..last`, which includes both ends."""

    first: Expression
    last: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.first, self.last)


@immutable()
class Concatenation(BaseExpression):
    """This node joins lists with `+`."""

    lists: tuple[Expression, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.lists


@immutable()
class Loop:
    """A Loop is `for item in items`, with the `if`s that follow it."""

    item: Local
    items: Expression
    conditions: tuple[Expression, ...] = ()


@immutable()
class Comprehension(BaseExpression):
    """This node is `element for item in items`. `where` also becomes one."""

    element: Expression
    loops: tuple[Loop, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        of_loops = [part for loop in self.loops for part in (loop.items, *loop.conditions)]
        return [*of_loops, self.element]


@immutable()
class Negative(BaseExpression):
    """This node is `-number`."""

    number: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.number,)


@immutable()
class Arithmetic(BaseExpression):
    """This node is a sum or a product, as a flat row with a sign between each two operands."""

    operands: tuple[Expression, ...]
    signs: tuple[ArithmeticSign, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.operands


@immutable()
class DiceSum(BaseExpression):
    """This node has dice and numbers with `+` or `-` between them. It gives dice, not yet rolled."""

    operands: tuple[Expression, ...]
    signs: tuple[ArithmeticSign, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.operands


@immutable()
class Comparison(BaseExpression):
    """This node compares two values, or asks whether a list holds a value."""

    left: Expression
    sign: ComparisonSign
    right: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.left, self.right)


@immutable()
class Not(BaseExpression):
    """This node is `not condition`."""

    condition: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.condition,)


@immutable()
class Logic(BaseExpression):
    """This node joins conditions with `and` or with `or`."""

    word: Literal["and", "or"]
    conditions: tuple[Expression, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.conditions


@immutable()
class Conditional(BaseExpression):
    """This node is `then if condition else otherwise`."""

    condition: Expression
    then: Expression
    otherwise: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.condition, self.then, self.otherwise)


@immutable()
class FunctionCall(BaseExpression):
    """This node calls a built-in function."""

    function: Builtin
    arguments: tuple[Expression, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.arguments


@immutable()
class TermCall(BaseExpression):
    """This node uses a term."""

    term: Term
    arguments: tuple[Expression, ...]

    @property
    def parts(self) -> Sequence[Expression]:
        return self.arguments


@immutable()
class TableAxis:
    """A TableAxis is the value that chooses a row or column, with the headings as keys for its type."""

    value: Expression
    keys: Keys


@immutable()
class RatioAxis:
    """A RatioAxis has columns such as `1:2` and `3:1`. Two strengths choose the highest they reach."""

    attack: Expression
    defence: Expression
    #: The lookup goes this many columns further to the right.
    shift: Expression
    ratios: tuple[Fraction, ...]


@immutable()
class Lookup(BaseExpression):
    """This node reads a cell of a table."""

    table: Table
    #: An axis is None if the table has just one row, or just one column.
    row: TableAxis | None
    column: TableAxis | RatioAxis | None

    @property
    def parts(self) -> list[Expression]:
        """Returns the expressions that choose the row, and then those that choose the column."""
        asked = [axis.value for axis in (self.row, self.column) if isinstance(axis, TableAxis)]
        if isinstance(self.column, RatioAxis):
            asked += [self.column.attack, self.column.defence, self.column.shift]
        return asked


@immutable()
class Before(BaseExpression):
    """This node evaluates an expression in the initial state."""

    value: Expression

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.value,)


@immutable()
class Removed(BaseLeaf):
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


def free_locals(expression: Expression) -> set[int]:
    """Returns the numbers of the locals that an expression reads and does not bind itself."""
    if isinstance(expression, Local):
        return {expression.number}
    found = {number for part in expression.parts for number in free_locals(part)}
    if isinstance(expression, Comprehension):
        found -= {loop.item.number for loop in expression.loops}
    return found


def size_of(expression: Expression) -> int:
    """Returns the number of operations in an expression, with its terms written out."""
    size = 1 + sum(map(size_of, expression.parts))
    if isinstance(expression, TermCall):
        size += expression.term.size
    return size
