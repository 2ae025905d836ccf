"""A value range analysis: it finds which values an expression can have.

It goes by declared limits and by the dice that were rolled, and errs only towards too many values. That is
why a gap which it finds is a warning and no error.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence

from ...dice import Throw
from ...messages import Translatable
from ...model import expressions as nodes
from ...model import types
from ...model.declarations import Declaration, Variable
from ...model.expressions import Expression
from ...model.keys import Keys
from ...model.types import Value
from ...number_sets import ALL_NUMBERS, NO_FIRST, NO_LAST, NO_NUMBERS, NumberSet
from ...spelling import first_few

#: The steps of a box have left these numbers in variables.
KnownNumbers = Mapping[Variable, NumberSet]

#: A product or quotient is worked out for at most this many pairs of numbers.
_MOST_PAIRS = 10_000
_MOST_NAMED = 8
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}


def values_without_key(value: Expression, keys: Keys, known: KnownNumbers) -> Translatable | None:
    """Returns the possible values that no key takes, in words, or None if there are none.

    Where nothing is known of a number, they are those in the holes between the keys.
    """
    missed: list[Translatable]
    if isinstance(value.type, types.IntType):
        numbers = possible_numbers(value, known)
        if numbers == ALL_NUMBERS:
            numbers = keys.numbers.filled()
        missed = [str(interval) for interval in numbers.without(keys.numbers).intervals]
    else:
        missed = [_as_key(found) for found in _possible_words(value) if keys.place_of(found) is None]
    if value.type.optional and keys.place_of(None) is None:
        missed.append("none")
    if not missed:
        return None
    return first_few(missed, _MOST_NAMED)


def _as_key(value: str | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}'"


def _possible_words(node: Expression) -> Sequence[Value]:
    """Returns the flags, enum values or texts that an expression can have, or none if unknown."""
    if isinstance(node, nodes.Lookup):
        return _cells_of(node)
    match node.type:
        case types.BoolType():
            return [True, False]
        case types.EnumType(enum=enum):
            return list(enum.members)
        case types.TextType(words=words):
            return list(dict.fromkeys(quoted.word for quoted in words))
    return []


def known_texts(node: Expression) -> list[str]:
    """Returns the texts that an expression is known to have at times. It may have others too."""
    match node:
        case nodes.Present():
            return known_texts(node.value)
        case nodes.TermCall():
            return known_texts(node.term.body.expression)
        case (
            nodes.ReadVariable(variable=Variable(declaration=declaration))
            | nodes.ReadSetting(setting=declaration)
            | nodes.FieldAccess(field=declaration)
        ) if isinstance(declaration.default, str):
            return [declaration.default]
    return list(_possible_words(node))


def _cells_of(lookup: nodes.Lookup) -> list[Value]:
    values = [cell.value for row in lookup.table.cells for cell in row if cell.value is not None]
    return list(dict.fromkeys(values))


def possible_numbers(node: Expression, known: KnownNumbers) -> NumberSet:
    """Returns the numbers that an expression can have. For dice, they are the possible totals."""
    return _Numbers(known, ()).of(node)


def numbers_after_set(
    variable: Variable, value: Expression, guard: Expression | None, known: KnownNumbers
) -> NumberSet:
    """Returns the numbers that a variable can have after a step that sets it if the guard holds."""
    if guard is None:
        return possible_numbers(value, known)
    before = known.get(variable) or declared_numbers(variable.declaration)
    passing = _numbers_passing(guard, variable)
    if passing is None:
        return possible_numbers(value, known) | before
    return possible_numbers(value, {**known, variable: before & passing}) | before.without(passing)


def _numbers_passing(condition: Expression, variable: Variable) -> NumberSet | None:
    """Returns the numbers for which a condition such as `total > 6` holds, or None if it has another form."""
    if not isinstance(condition, nodes.Comparison) or condition.right.type.optional:
        return None
    left = condition.left.value if isinstance(condition.left, nodes.Present) else condition.left
    limit = possible_numbers(condition.right, {})
    if not isinstance(left, nodes.ReadVariable) or left.variable.slot != variable.slot or limit.size != 1:
        return None
    less = NumberSet.between(NO_FIRST, limit.least - 1)
    more = NumberSet.between(limit.least + 1, NO_LAST)
    return {"<": less, "<=": less | limit, "==": limit, ">=": limit | more, ">": more}.get(condition.sign)


def declared_numbers(declaration: Declaration) -> NumberSet:
    return NumberSet.between(*declaration.least_and_most)


class _Numbers:
    """This is an abstract interpreter, which evaluates expressions on sets of numbers."""

    def __init__(self, known: KnownNumbers, arguments: Sequence[NumberSet]) -> None:
        self._known = known
        #: These are the arguments of the term that is being evaluated.
        self._arguments = arguments

    def of(self, node: Expression) -> NumberSet:
        if isinstance(node.type, types.NoneType):
            return NO_NUMBERS
        if isinstance(node.type, types.DiceType):
            return self._of_dice(node)
        if not isinstance(node.type, types.IntType):
            return ALL_NUMBERS
        match node:
            case nodes.Constant():
                return NumberSet.of([node.value])
            case nodes.ReadVariable():
                return self._known.get(node.variable) or declared_numbers(node.variable.declaration)
            case nodes.ReadSetting(setting=declaration) | nodes.FieldAccess(field=declaration):
                return declared_numbers(declaration)
            case nodes.AttributeAccess():
                return _of_attribute(node)
            case nodes.Lookup():
                return NumberSet.of(_cells_of(node))
            case nodes.Local() if node.number < len(self._arguments):
                return self._arguments[node.number]
            case nodes.TermCall():
                arguments = [self.of(argument) for argument in node.arguments]
                return _Numbers(self._known, arguments).of(node.term.body.expression)
        return self._of_operation(node)

    def _of_dice(self, node: Expression) -> NumberSet:
        if isinstance(node, nodes.Constant):
            return Throw(node.value).totals.plus(NumberSet.of([node.value.bonus]))
        return self._of_operation(node)

    def _of_operation(self, node: Expression) -> NumberSet:
        match node:
            case nodes.Present():
                return self.of(node.value)
            case nodes.Negative():
                return self.of(node.number).negated()
            case nodes.Conditional():
                return self.of(node.then) | self.of(node.otherwise)
            case nodes.Arithmetic() | nodes.DiceSum():
                numbers = self.of(node.operands[0])
                for sign, operand in zip(node.signs, node.operands[1:], strict=True):
                    numbers = _calculated(numbers, sign, self.of(operand))
                return numbers
            case nodes.FunctionCall() if node.function.possible_numbers:
                return node.function.possible_numbers([self.of(argument) for argument in node.arguments])
        return ALL_NUMBERS


def _of_attribute(node: nodes.AttributeAccess) -> NumberSet:
    if not isinstance(node.member.type, types.EnumType):
        return ALL_NUMBERS
    values = [member.attributes.get(node.attribute.name) for member in node.member.type.enum.members.values()]
    return NumberSet.of(value for value in values if isinstance(value, int))


def _calculated(left: NumberSet, sign: nodes.ArithmeticSign, right: NumberSet) -> NumberSet:
    if sign == "+":
        return left.plus(right)
    if sign == "-":
        return left.plus(right.negated())
    if not 0 < left.size * right.size <= _MOST_PAIRS:
        return ALL_NUMBERS
    operation = _OPERATIONS[sign]
    results = [operation(one, other) for one in left for other in right if other or sign == "*"]
    return NumberSet.of(result for result in results if NO_FIRST < result < NO_LAST)
