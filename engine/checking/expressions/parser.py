"""Parses an expression by recursive descent."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from ... import limits
from ...dice import Dice, parse_dice
from ...messages import Message, alternatives
from ...model.expressions import ArithmeticSign, ComparisonSign
from ...number_keys import number_on_a_card, parse_number_key
from . import syntax
from .syntax import Syntax
from .tokens import CONSTANTS, KEYWORDS, BadSyntax, Token, TokenStream

Rule = Callable[[], Syntax]

_COMPARISONS: tuple[ComparisonSign, ...] = ("==", "!=", "<", "<=", ">", ">=", "in")
#: After one of these, a calculation goes on.
_CALCULATING_SIGNS = ("+", "-", "*", "//", "%", "..")
#: Between two numbers and without spaces, print uses these dashes only for ranges.
_RANGE_DASHES = "–‒"
#: Each flow of a game checks the expressions of the game file again.
_EXPRESSIONS_REMEMBERED = 2048


@lru_cache(_EXPRESSIONS_REMEMBERED)
def parse(text: str) -> Syntax:
    """Returns the untyped syntax tree of an expression, or raises `BadSyntax`."""
    tokens = TokenStream(text)
    # A comprehension that makes up a whole expression needs no brackets, which YAML would claim.
    tree = _Parser(tokens).element()
    if tokens.current.kind != "end":
        raise tokens.unexpected(Message("wanted-operator"))
    return tree


class _Parser:
    """The parser has a method for each rule of the grammar, from the loosest to the tightest."""

    def __init__(self, tokens: TokenStream) -> None:
        self.tokens = tokens
        self.depth = 0

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise BadSyntax(Message("expression-too-deep", limit=limits.NESTING), self.tokens.current.place)

    def nested(self, rule: Rule) -> Syntax:
        self.descend()
        tree = rule()
        self.depth -= 1
        return tree

    def element(self) -> Syntax:
        """Parses an expression, or a comprehension without its brackets."""
        element = self.nested(self.conditional)
        outer_depth = self.depth
        loops = []
        while self.tokens.current.text == "for":
            loops.append(self.loop())
        self.depth = outer_depth
        if not loops:
            return element
        return syntax.Comprehension(self.tokens.since(element.place.start), element, tuple(loops))

    def loop(self) -> syntax.Loop:
        self.descend()
        self.tokens.expect("for")
        name = self.name()
        self.tokens.expect("in")
        items = self.disjunction()
        conditions = []
        while self.tokens.take("if"):
            self.descend()
            conditions.append(self.disjunction())
        return syntax.Loop(name, items, tuple(conditions))

    def conditional(self) -> Syntax:
        then = self.disjunction()
        if not self.tokens.take("if"):
            return then
        condition = self.disjunction()
        self.tokens.expect("else")
        otherwise = self.nested(self.conditional)
        return syntax.Conditional(self.tokens.since(then.place.start), condition, then, otherwise)

    def disjunction(self) -> Syntax:
        return self.logic("or", self.conjunction)

    def conjunction(self) -> Syntax:
        return self.logic("and", self.negation)

    def logic(self, word: Literal["and", "or"], operand: Rule) -> Syntax:
        conditions = [operand()]
        while self.tokens.take(word):
            conditions.append(operand())
        if len(conditions) == 1:
            return conditions[0]
        return syntax.Logic(self.tokens.since(conditions[0].place.start), word, tuple(conditions))

    def negation(self) -> Syntax:
        start = self.tokens.current.place.start
        if not self.tokens.take("not"):
            return self.comparisons()
        condition = self.nested(self.negation)
        return syntax.Not(self.tokens.since(start), condition)

    def comparisons(self) -> Syntax:
        operands = [self.selection()]
        signs = []
        while sign := self.comparison_sign():
            signs.append(sign)
            operands.append(self.selection())
        if not signs:
            return operands[0]
        return syntax.Comparisons(self.tokens.since(operands[0].place.start), tuple(operands), tuple(signs))

    def comparison_sign(self) -> ComparisonSign | None:
        if self.tokens.take("is"):
            if self.tokens.take("not"):
                return "!="
            return "=="
        if self.tokens.take("not"):
            self.tokens.expect("in")
            return "not in"
        return self.tokens.take_any(_COMPARISONS)

    def selection(self) -> Syntax:
        """Parses `items where condition`. `where` is no keyword, as no name could stand in its place."""
        items = self.range()
        if not self.tokens.take("where"):
            return items
        condition = self.nested(self.disjunction)
        return syntax.Selection(self.tokens.since(items.place.start), items, condition)

    def range(self) -> Syntax:
        sign = self.tokens.peek(-1).text
        if sign in ("in", "==", "!=") and (dashed := self.range_with_a_dash()):
            if sign == "in":
                return dashed
            written = self.tokens.text[dashed.place.start : dashed.place.end]
            meant = f"in {written}" if sign == "==" else f"not in {written}"
            raise BadSyntax(Message("write-instead", meant=meant, written=f"{sign} {written}"), dashed.place)
        first = self.sum()
        if not self.tokens.take(".."):
            return first
        last = self.sum()
        return syntax.Range(self.tokens.since(first.place.start), first, last)

    def range_with_a_dash(self) -> syntax.Range | None:
        """Takes `3-5` as cards print a range, unless it is part of a longer calculation."""
        found = self.tokens.numbers_with_a_dash()
        numbers = parse_number_key(found[0]) if found else None
        if not numbers or self.tokens.peek(3).text in _CALCULATING_SIGNS:
            return None
        first, _, last = (self.tokens.advance() for _ in range(3))
        return syntax.Range(
            self.tokens.since(first.place.start),
            syntax.Constant(first.place, numbers.least),
            syntax.Constant(last.place, numbers.most),
        )

    def sum(self) -> Syntax:
        return self.arithmetic(("+", "-"), self.product)

    def product(self) -> Syntax:
        return self.arithmetic(("*", "//", "%"), self.signed)

    def arithmetic(self, allowed: tuple[ArithmeticSign, ...], operand: Rule) -> Syntax:
        """Parses operands into a flat row, so that a long sum is not a deep tree."""
        operands = [operand()]
        signs = []
        while sign := self.tokens.take_any(allowed):
            signs.append(sign)
            operands.append(operand())
        if not signs:
            return operands[0]
        return syntax.Arithmetic(self.tokens.since(operands[0].place.start), tuple(operands), tuple(signs))

    def signed(self) -> Syntax:
        start = self.tokens.current.place.start
        if not self.tokens.take("-"):
            return self.access()
        number = self.nested(self.signed)
        return syntax.Negative(self.tokens.since(start), number)

    def access(self) -> Syntax:
        """Parses a value with any number of `.field` and `[position]` after it."""
        tree = self.atom()
        outer_depth = self.depth
        while sign := self.tokens.take_any((".", "[")):
            self.descend()
            if sign == ".":
                name = self.name()
                tree = syntax.Field(self.tokens.since(tree.place.start), tree, name)
            else:
                tree = self.subscript(tree)
        self.depth = outer_depth
        return tree

    def subscript(self, items: Syntax) -> Syntax:
        start = None
        if self.tokens.current.text != ":":
            start = self.conditional()
        if start and self.tokens.current.text != ":":
            self.tokens.expect("]")
            return syntax.Index(self.tokens.since(items.place.start), items, start)
        self.tokens.expect(":")
        end = None
        if self.tokens.current.text != "]":
            end = self.conditional()
        self.tokens.expect("]")
        return syntax.Slice(self.tokens.since(items.place.start), items, start, end)

    def atom(self) -> Syntax:
        token = self.tokens.current
        if token.text in ("(", "["):
            return self.brackets()
        if (found := self.tokens.numbers_with_a_dash()) and found[2] in _RANGE_DASHES:
            message = Message("write-instead", meant=f"{found[1]}..{found[3]}", written=found[0])
            raise BadSyntax(message, syntax.TextRange(*found.span()))
        if token.kind in ("dice", "number", "text") or token.text in CONSTANTS:
            return syntax.Constant(token.place, _value_of(self.tokens.advance()))
        if token.kind != "name" or token.text in KEYWORDS:
            raise self.tokens.unexpected(Message("wanted-value"))
        self.tokens.advance()
        if not self.tokens.take("("):
            return syntax.Name(token.place, token.text)
        arguments = self.items(")")
        return syntax.Call(self.tokens.since(token.place.start), token.text, arguments)

    def brackets(self) -> Syntax:
        follows_in = self.tokens.peek(-1).text == "in"
        opening = self.tokens.advance()
        is_round = opening.text == "("
        items = self.items(")" if is_round else "]", is_list=follows_in or not is_round)
        place = self.tokens.since(opening.place.start)
        if len(items) != 1 or self.tokens.peek(-2).text == ",":
            return syntax.ListLiteral(place, items)
        (item,) = items
        if isinstance(item, syntax.Comprehension) and (is_round or not item.has_brackets):
            return replace(item, place=place, has_brackets=True)
        if is_round:
            return item
        return syntax.ListLiteral(place, items)

    def items(self, closing: str, *, is_list: bool = False) -> tuple[Syntax, ...]:
        items = []
        while not self.tokens.take(closing):
            may_be_range = is_list and self.tokens.peek(3).text in (",", closing)
            dashed = self.range_with_a_dash() if may_be_range else None
            items.append(dashed or self.item())
            if self.tokens.current.text != closing and not self.tokens.take(","):
                raise self.tokens.unexpected(alternatives(["','", f"'{closing}'"]))
        return tuple(items)

    def item(self) -> Syntax:
        first = self.tokens.current
        if first.text != "default" or self.tokens.peek(1).text != "=":
            return self.element()
        self.tokens.expect("default")
        self.tokens.expect("=")
        value = self.nested(self.conditional)
        return syntax.Default(self.tokens.since(first.place.start), value)

    def name(self) -> str:
        token = self.tokens.current
        if token.kind != "name" or token.text in KEYWORDS or token.text in CONSTANTS:
            raise self.tokens.unexpected(Message("wanted-name"))
        return self.tokens.advance().text


def _value_of(token: Token) -> bool | int | str | Dice | None:
    if token.kind == "dice" and (dice := parse_dice(token.text)):
        return dice
    if token.kind == "text":
        return token.text[1:-1]
    if token.kind == "name":
        return CONSTANTS[token.text]
    if re.fullmatch(r"[0-9]+", token.text) and int(token.text) <= limits.LARGEST_INT:
        return number_on_a_card(token.text)
    raise BadSyntax(Message("bad-number-in-expression", written=token.text[:30]), token.place)
