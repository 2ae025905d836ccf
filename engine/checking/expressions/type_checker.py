"""The type checker for literals and operators. `names.py` adds names and calls."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import assert_never

from ... import limits
from ...dice import Dice
from ...messages import Message
from ...model import expressions as nodes
from ...model import types
from ...model.declarations import Declaration
from ...model.expressions import INVALID, Expression
from ...model.types import ANY_LIST, BOOL, INT, UNKNOWN, ListType, Type, describe, item_type
from ...name_log import is_recording, note_lookup
from ...reading.tree import Scalar
from ...spelling import suggestion
from ..inputs.values import check_dice
from . import syntax
from .coercion import Coercer, Operand, as_dice_beside
from .scope import Scope
from .syntax import Syntax, TextRange

#: Python's own compiler goes one level deeper for each operand of a row.
_MOST_OPERANDS = limits.TEXT // 4


class TypeChecker(Coercer, ABC):
    """A TypeChecker turns the untyped syntax tree of one expression into the typed one."""

    def __init__(self, scope: Scope, source: Scalar, parameters: Mapping[str, Type]) -> None:
        super().__init__(scope.symbols, source)
        self.scope = scope
        self._local_count = 0
        #: The locals are parameters, the items of loops, and after `where` a record's fields.
        self.locals: dict[str, Expression] = {name: self.new_local(type) for name, type in parameters.items()}
        #: This is the item that `it` means.
        self.current_item: nodes.Local | None = None

    @abstractmethod
    def name(self, node: syntax.Name, expected: Type) -> Expression: ...

    @abstractmethod
    def is_declared(self, name: str) -> bool: ...

    @abstractmethod
    def call(self, node: syntax.Call) -> Expression: ...

    def new_local(self, type: Type) -> nodes.Local:
        self._local_count += 1
        return nodes.Local(type, self._local_count - 1)

    def operand(self, node: Syntax, expected: Type = UNKNOWN) -> Operand:
        return Operand(self.check(node, expected), node.place)

    def expect(self, node: Syntax, wanted: Type) -> Expression:
        return self.coerce(self.operand(node, wanted), wanted)

    def expect_all(self, parts: Iterable[Syntax], wanted: Type) -> tuple[Expression, ...]:
        return tuple([self.expect(part, wanted) for part in parts])

    def check(self, node: Syntax, expected: Type = UNKNOWN) -> Expression:
        """Checks a node. If the `expected` type is an enum or a list of one, its values need no quotes."""
        match node:
            case syntax.Name():
                return self.name(node, expected)
            case syntax.Call():
                return self.call(node)
            case syntax.Constant(value=Dice() as dice):
                return self.dice(dice, node.place)
            case syntax.Constant():
                return nodes.Constant(self._type_of_constant(node), node.value)
            case syntax.Comparisons():
                return self._comparisons(node)
            case syntax.Field():
                return self._field(node, self.operand(node.owner))
            case syntax.Selection():
                return self._selection(node)
            case syntax.Logic():
                return self._logic(node)
            case syntax.Not():
                return nodes.Not(BOOL, self.expect(node.condition, BOOL))
            case syntax.Default():
                return self.fail("wrong-arguments", node.place, Message("default-out-of-place"))
            case syntax.Index():
                items = self.expect(node.items, ANY_LIST)
                return nodes.Index(item_type(items.type), items, self.expect(node.position, INT))
            case syntax.Slice():
                return self._slice(node)
            case syntax.ListLiteral():
                return self._list(node, expected)
            case syntax.Comprehension():
                return self._comprehension(node)
            case syntax.Range():
                first, last = self.expect_all((node.first, node.last), INT)
                self._refuse_backward_range(node)
                return nodes.NumberRange(ListType(INT), first, last)
            case syntax.Negative():
                return nodes.Negative(INT, self.expect(node.number, INT))
            case syntax.Arithmetic():
                return self._arithmetic(node)
            case syntax.Conditional():
                return self._conditional(node, expected)
            case _:
                assert_never(node)

    def _logic(self, node: syntax.Logic) -> Expression:
        """Checks `and` or `or`, and says how to write what `die == 5 or 6` means."""
        match node.word, node.conditions:
            case "or", (syntax.Comparisons(signs=("==",), operands=(subject, first)), *others) if all(
                isinstance(other, syntax.Constant) and type(other.value) in (int, str) for other in others
            ):
                if isinstance(subject, syntax.Constant):
                    subject, first = first, subject
                values = ", ".join(self.written(value.place) for value in (first, *others))
                message = Message("say-one-of", subject=self.written(subject.place), values=values)
                self.check(node.conditions[0])
                return self.fail("type-mismatch", node.place, message)
        return nodes.Logic(BOOL, node.word, self.expect_all(node.conditions, BOOL))

    def _conditional(self, node: syntax.Conditional, expected: Type) -> Expression:
        condition = self.expect(node.condition, BOOL)
        one, other = self._side_by_side((node.then, node.otherwise), expected)
        type, (then, otherwise) = self.unify(
            [as_dice_beside(one, other.type), as_dice_beside(other, one.type)]
        )
        return nodes.Conditional(type, condition, then, otherwise)

    def _side_by_side(self, parts: Sequence[Syntax], expected: Type = UNKNOWN) -> list[Operand]:
        """Checks parts that share a type. A value without quotes comes last, to learn it from the others."""
        operands = {}
        for part in sorted(parts, key=self._has_bare_word):
            operands[part] = self.operand(part, expected)
            if isinstance(types.innermost(operands[part].type), types.EnumType):
                expected = operands[part].type
        return [operands[part] for part in parts]

    def _has_bare_word(self, node: Syntax) -> bool:
        if isinstance(node, syntax.ListLiteral):
            return any(map(self._has_bare_word, node.items))
        return isinstance(node, syntax.Name) and not self.is_declared(node.name)

    def dice(self, dice: Dice, place: TextRange) -> Expression:
        if not check_dice(dice, self.span(place), self.symbols.log):
            return INVALID
        return nodes.Constant(types.DICE, dice)

    def _type_of_constant(self, node: syntax.Constant) -> Type:
        match node.value:
            case None:
                return types.NONE
            case Dice():
                return types.DICE
            case bool():
                return BOOL
            case int():
                return INT
            case str():
                word = types.QuotedWord(node.value, self.span(node.place))
                # A text can carry an enum's value to a comparison that no check sees.
                note_lookup(word.word, self.symbols.enum_values, word.span, is_a_guess=True)
                return types.TextType((word,))
            case _:
                assert_never(node.value)

    def for_each_item(self, items: Expression, node: Syntax, wanted: Type) -> nodes.Comprehension:
        """Returns the values of `node` for all items. In it, `it` and the fields are those of one item."""
        item = self.new_local(item_type(items.type))
        if item.type == UNKNOWN:
            # With no telling which fields there are, no name can be called wrong.
            self.symbols.used.update(re.findall(r"\w+", self.source[node.place.start : node.place.end]))
            return nodes.Comprehension(ListType(wanted), INVALID, (nodes.Loop(item, items),))
        outer_locals = self.locals
        outer_item = self.current_item
        self.focus_on(item, node.place)
        value = self.expect(node, wanted)
        self.locals = outer_locals
        self.current_item = outer_item
        return nodes.Comprehension(ListType(value.type), value, (nodes.Loop(item, items),))

    def focus_on(self, item: nodes.Local, place: TextRange) -> None:
        """Lets `it` and the names of fields stand for this item and its fields."""
        self.locals = self.locals | self._fields_of(Operand(item, place))
        self.current_item = item

    def _fields_of(self, item: Operand) -> dict[str, Expression]:
        record_list = self.symbols.record_list_of(item.type)
        if record_list is None:
            return {}
        record = self.present(item)
        fields: dict[str, Expression] = {"id": nodes.RecordId(types.TEXT, record)}
        for name, field in record_list.fields.items():
            fields[name] = nodes.FieldAccess(field.type, record, field, record_list.columns[name])
        return fields

    def _selection(self, node: syntax.Selection) -> Expression:
        items = self.expect(node.items, ANY_LIST)
        conditions = self.for_each_item(items, node.condition, BOOL)
        (loop,) = conditions.loops
        loop = nodes.Loop(loop.item, loop.items, (conditions.element,))
        return nodes.Comprehension(ListType(loop.item.type), loop.item, (loop,))

    def _field(self, node: syntax.Field, operand: Operand) -> Expression:
        owner = self.present(operand)
        match owner.type:
            case _ if owner is INVALID:
                return INVALID
            case types.UnknownType():
                # An item of `[]`, which fails when it is evaluated, or the parameter of an unused term.
                fields = {field.name: field for field in self.symbols.declarations}
                note_lookup(node.name, fields, self.span(_place_of_name(node)), is_a_guess=True)
                return nodes.Present(UNKNOWN, owner, self.quoted(node.place))
            case types.RecordType():
                return self._field_of_record(node, owner)
            case ListType():
                return self._field_of_each(node, owner)
            case types.EnumType(enum=enum):
                self._note_field(node, enum.attributes)
                if attribute := enum.attributes.get(node.name):
                    return nodes.AttributeAccess(attribute.type, owner, attribute)
                return self._unknown_field(node, owner, enum.attributes)
        return self._unknown_field(node, owner, [])

    def _field_of_record(self, node: syntax.Field, record: Expression) -> Expression:
        fields = self._fields_of(Operand(record, node.owner.place))
        if record_list := self.symbols.record_list_of(record.type):
            self._note_field(node, record_list.fields)
        if node.name == "count":
            return nodes.Constant(INT, 1)
        if not fields:
            return INVALID  # its declaration has been reported
        return fields.get(node.name) or self._unknown_field(node, record, [*fields, "count"])

    def _note_field(self, node: syntax.Field, fields: Mapping[str, Declaration]) -> None:
        if is_recording():
            note_lookup(node.name, fields, self.span(_place_of_name(node)))

    def _field_of_each(self, node: syntax.Field, items: Expression) -> Expression:
        item = self.new_local(item_type(items.type))
        value = self._field(node, Operand(item, node.owner.place))
        if isinstance(value.type, ListType):
            return self.fail("type-mismatch", node.place, Message("list-in-comprehension"))
        return nodes.Comprehension(ListType(value.type), value, (nodes.Loop(item, items),))

    def _unknown_field(self, node: syntax.Field, owner: Expression, known: Iterable[str]) -> Expression:
        message = Message(
            "has-no-such-field",
            written=self.written(node.owner.place),
            found=describe(owner.type),
            name=node.name,
            suggestion=suggestion(node.name, known),
        )
        return self.fail("unknown-field", _place_of_name(node), message)

    def _slice(self, node: syntax.Slice) -> Expression:
        items = self.expect(node.items, ANY_LIST)
        start: Expression = nodes.Constant(INT, 0)
        if node.start:
            start = self.expect(node.start, INT)
        end = self.expect(node.end, INT) if node.end else None
        return nodes.Slice(items.type, items, start, end)

    def _list(self, node: syntax.ListLiteral, expected: Type) -> Expression:
        if any(isinstance(item, syntax.Range) for item in node.items):
            return self._list_with_ranges(node)
        type, items = self.unify(self._side_by_side(node.items, expected))
        if isinstance(type, ListType):
            return self.fail("type-mismatch", node.place, Message("list-in-list"))
        constants = [item.value for item in items if isinstance(item, nodes.Constant)]
        if len(constants) == len(items):
            return nodes.Constant(ListType(type), tuple(constants))
        return nodes.ListLiteral(ListType(type), items)

    def _list_with_ranges(self, node: syntax.ListLiteral) -> Expression:
        lists = []
        for item in node.items:
            if isinstance(item, syntax.Range):
                lists.append(self.check(item))
            else:
                lists.append(nodes.ListLiteral(ListType(INT), (self.expect(item, INT),)))
        return nodes.Concatenation(ListType(INT), tuple(lists))

    def _comprehension(self, node: syntax.Comprehension) -> Expression:
        outer_locals = dict(self.locals)
        loops = tuple([self._loop(loop) for loop in node.loops])
        element = self.check(node.element)
        self.locals = outer_locals
        if isinstance(element.type, ListType):
            return self.fail("type-mismatch", node.element.place, Message("list-in-comprehension"))
        return nodes.Comprehension(ListType(element.type), element, loops)

    def _loop(self, loop: syntax.Loop) -> nodes.Loop:
        items = self.expect(loop.items, ANY_LIST)
        item = self.new_local(item_type(items.type))
        self.locals[loop.name] = item
        return nodes.Loop(item, items, self.expect_all(loop.conditions, BOOL))

    def _arithmetic(self, node: syntax.Arithmetic) -> Expression:
        operands = [Operand(self.present(self.operand(part)), part.place) for part in node.operands]
        if len(operands) > _MOST_OPERANDS:
            return self.fail("limit", node.place, Message("too-many-operators"))
        self._warn_if_meant_as_a_range(node)
        are_lists = all(isinstance(operand.type, ListType | types.UnknownType) for operand in operands)
        if are_lists and set(node.signs) == {"+"}:
            type, lists = self.unify(operands)
            return nodes.Concatenation(type, lists)
        has_dice = any(isinstance(operand.type, types.DiceType) for operand in operands)
        if has_dice and node.signs[0] in ("+", "-"):
            return nodes.DiceSum(types.DICE, tuple(map(self._dice_or_number, operands)), node.signs)
        numbers = tuple([self.coerce(operand, INT) for operand in operands])
        if INVALID in numbers:
            return INVALID
        return nodes.Arithmetic(INT, numbers, node.signs)

    def _dice_or_number(self, operand: Operand) -> Expression:
        if isinstance(operand.type, types.DiceType):
            return operand.expression
        return self.coerce(operand, INT)

    def _warn_if_meant_as_a_range(self, node: syntax.Arithmetic) -> None:
        """Warns of `3-5`, as whoever writes that hardly means −2."""
        match node.signs, node.operands:
            case ("-",), (syntax.Constant(value=int(first)), syntax.Constant(value=int(last))) if (
                first < last
            ):
                message = Message("minus-is-no-range", first=first, last=last, difference=first - last)
                self.symbols.log.add("looks-like-range", self.span(node.place), message)

    def _refuse_backward_range(self, node: syntax.Range) -> None:
        match node.first, node.last:
            case syntax.Constant(value=int(first)), syntax.Constant(value=int(last)) if first > last:
                self.fail("bad-value", node.place, Message("range-runs-backward", first=first, last=last))

    def _comparisons(self, node: syntax.Comparisons) -> Expression:
        """Checks a chain of comparisons, in which `a < b < c` becomes `a < b and b < c`."""
        operands = self._side_by_side(node.operands)
        comparisons = []
        for sign, (left, right) in zip(node.signs, pairwise(operands), strict=True):
            comparisons.append(self._comparison(left, sign, right))
        if len(comparisons) == 1:
            return comparisons[0]
        return nodes.Logic(BOOL, "and", tuple(comparisons))

    def _comparison(self, left: Operand, sign: nodes.ComparisonSign, right: Operand) -> Expression:
        match sign:
            case "==" | "!=":
                return self._equality(left, sign, right)
            case "in" | "not in":
                return self._membership(left, sign, right)
            case "<" | "<=" | ">" | ">=":
                return nodes.Comparison(BOOL, self.coerce(left, INT), sign, self.coerce(right, INT))
            case _:
                assert_never(sign)

    def _equality(self, left: Operand, sign: nodes.ComparisonSign, right: Operand) -> Expression:
        _, (first, second) = self.unify([left, right])
        for one, other in ((left, right), (right, left)):
            is_never_none = not other.type.optional and other.type != UNKNOWN
            # A term may be called with an optional value in one place and a required one in another.
            if isinstance(one.type, types.NoneType) and is_never_none and not self.locals:
                message = Message("is-never-none", written=self.written(other.place))
                return self.fail("type-mismatch", other.place, message)
        return nodes.Comparison(BOOL, first, sign, second)

    def _membership(self, left: Operand, sign: nodes.ComparisonSign, right: Operand) -> Expression:
        items = self.coerce(right, ANY_LIST)
        type = types.common_type(left.type, item_type(items.type))
        if type is None:
            message = Message(
                "is-never-in-list",
                written=self.written(left.place),
                found=describe(left.type),
                list=describe(items.type),
            )
            return self.fail("type-mismatch", left.place, message)
        item = self.adapt(left.expression, type)
        return nodes.Comparison(BOOL, item, sign, self.adapt(items, ListType(type)))


def _place_of_name(node: syntax.Field) -> TextRange:
    return TextRange(node.place.end - len(node.name), node.place.end)
