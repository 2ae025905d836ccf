"""Coerces checked expressions to the types that are needed, and reports those that resist."""

from __future__ import annotations

from collections.abc import Sequence

from ...dice import Dice
from ...findings import CheckId
from ...messages import Message, Translatable
from ...model import expressions as nodes
from ...model import types
from ...model.expressions import INVALID, Expression
from ...model.types import UNKNOWN, Type, common_type, describe
from ...name_log import note_lookup
from ...reading.tree import Scalar
from ...source import Span
from ...spelling import suggestion
from .scope import SymbolTable
from .syntax import TextRange


class Operand:
    """An Operand is a checked expression, with the place where it was written."""

    def __init__(self, expression: Expression, place: TextRange) -> None:
        self.expression = expression
        self.place = place
        self.type: Type = expression.type


class Coercer:
    """A Coercer makes the implicit conversions in one expression's text."""

    def __init__(self, symbols: SymbolTable, source: Scalar) -> None:
        self.symbols = symbols
        self.source = source

    def span(self, place: TextRange) -> Span:
        return self.source.part(place.start, place.end)

    def written(self, place: TextRange) -> str:
        return " ".join(self.source[place.start : place.end].split())[:60]

    def quoted(self, place: TextRange) -> str:
        return f"`{self.written(place)}`"

    def fail(self, id: CheckId, place: TextRange, message: Message) -> Expression:
        self.symbols.log.add(id, self.span(place), message)
        return INVALID

    def present(self, operand: Operand) -> Expression:
        """Returns the operand as a required value. An optional one is checked as the flow runs."""
        if not operand.type.optional or isinstance(operand.type, types.NoneType):
            return operand.expression
        return nodes.Present(types.required(operand.type), operand.expression, self.quoted(operand.place))

    def coerce(self, operand: Operand, wanted: Type) -> Expression:
        """Returns the operand as a value of the wanted type."""
        if operand.type is wanted or isinstance(wanted, types.UnknownType):
            return operand.expression
        operand = as_dice_beside(operand, wanted)
        is_forbidden_none = isinstance(operand.type, types.NoneType) and not wanted.optional
        if is_forbidden_none or common_type(operand.type, wanted) is None:
            message = Message(
                "type-not-the-needed-one",
                written=self.written(operand.place),
                found=describe(operand.type),
                wanted=describe(wanted),
                advice=_advice(operand.type, wanted),
            )
            return self.fail("type-mismatch", operand.place, message)
        adapted = self.adapt(operand.expression, wanted)
        if wanted.optional:
            return adapted
        return self.present(Operand(adapted, operand.place))

    def unify(self, operands: Sequence[Operand]) -> tuple[Type, tuple[Expression, ...]]:
        """Returns the one type that several values must share, and the values in that type."""
        united: Type = UNKNOWN
        for operand in operands:
            wider = common_type(united, operand.type)
            if wider is None:
                message = Message(
                    "types-do-not-go-together",
                    written=self.written(operand.place),
                    found=describe(operand.type),
                    other=describe(united),
                    advice=_advice(operand.type, united) or _advice(united, operand.type),
                )
                self.fail("type-mismatch", operand.place, message)
                return UNKNOWN, (INVALID,) * len(operands)
            united = wider
        return united, tuple(self.adapt(operand.expression, united) for operand in operands)

    def adapt(self, expression: Expression, wanted: Type) -> Expression:
        """Checks quoted words against an enum, and turns text into players."""
        found = expression.type
        target = wanted
        if isinstance(found, types.ListType) and isinstance(target, types.ListType):
            found = found.item
            target = target.item
        if not isinstance(found, types.TextType):
            return expression
        if isinstance(target, types.EnumType):
            self._check_members(found.words, target.enum)
        if isinstance(target, types.PlayerType):
            self.symbols.named_players.update(found.words)
            return nodes.AsPlayer(types.with_optional(wanted, expression.type.optional), expression)
        return expression

    def _check_members(self, words: Sequence[types.QuotedWord], enum: types.Enum) -> None:
        for word, span in words:
            note_lookup(word, enum.members, span)
            if word not in enum.members:
                meant = enum.by_spelling.get(word.casefold(), word)
                message = Message("not-a-value-here", word=word, suggestion=suggestion(meant, enum.members))
                self.symbols.log.add("unknown-value", span, message)


def as_dice_beside(operand: Operand, other: Type) -> Operand:
    """Turns a number that is written out into dice that need no roll, if the other type is dice."""
    number = operand.expression
    if isinstance(other, types.DiceType) and isinstance(number, nodes.Constant) and number.type == types.INT:
        return Operand(nodes.Constant(types.DICE, Dice((), number.value)), operand.place)
    return operand


def _advice(found: Type, wanted: Type) -> Translatable:
    match found, wanted:
        case types.ListType(), types.BoolType():
            return Message("advice-ask-any")
        case types.DiceType(), types.IntType() | types.BoolType():
            return Message("advice-roll-them")
        case types.IntType(), types.BoolType():
            return Message("advice-compare-it")
    return ""
