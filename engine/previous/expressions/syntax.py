"""Parses an expression's text into an untyped tree."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ... import limits

KEYWORDS = frozenset({"and", "or", "not", "in", "is", "if", "else", "for"})
CONSTANTS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("none", "None", "null"), None),
}
_TOKEN = re.compile(
    r"""\s*(?:(?P<number>[0-9]\w*(?:\.[0-9]+)?)|(?P<name>[^\W\d]\w*)|(?P<text>'[^']*'|"[^"]*")"""
    r"|(?P<sign>==|!=|<=|>=|=<|=>|<>|//|\*\*|&&|\|\||\S))"
)
_INSTEAD = {
    "=": "==",
    "=<": "<=",
    "=>": ">=",
    "<>": "!=",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "/": "//",
    "×": "*",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "–": "-",
    "−": "-",
    "und": "and",
    "oder": "or",
    "AND": "and",
    "OR": "or",
    **dict.fromkeys("‚‘’„“”", "'"),
}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")


@dataclass(frozen=True)
class Syntax:
    op: str
    start: int
    end: int
    args: tuple[Syntax, ...] = ()
    value: Any = None


class SyntaxProblem(Exception):
    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start, self.end = start, end


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def parse(text: str) -> Syntax:
    """A comprehension that makes up a whole expression needs no brackets, which YAML would claim."""
    parser = _Parser(text)
    tree = parser.element()
    if parser.token.kind != "end":
        raise parser.unexpected("an operator or the end")
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [
            _Token(kind, found[kind], *found.span(kind))
            for found in _TOKEN.finditer(text)
            if (kind := found.lastgroup)
        ]
        self.tokens += [_Token("end", "", len(text), len(text))] * 2
        self.index = self.depth = 0

    @property
    def token(self) -> _Token:
        return self.tokens[self.index]

    def take(self, *texts: str) -> str | None:
        text = self.token.text
        if text not in texts:
            return None
        self.index += 1
        return text

    def expect(self, text: str) -> None:
        if not self.take(text):
            raise self.unexpected(f"'{text}'")

    def unexpected(self, wanted: str) -> SyntaxProblem:
        kind, text, start, end = self.token
        if kind == "end":
            message = f"the expression ends where {wanted} should follow"
        elif text in _INSTEAD:
            message = f"write {_INSTEAD[text]} in place of {text}"
        elif text in ("'", '"'):
            message = "this quote is never closed"
        else:
            message = f"expected {wanted}, not '{text}'"
        return SyntaxProblem(message, start, end)

    def node(self, op: str, start: int, *args: Syntax, value: Any = None) -> Syntax:
        return Syntax(op, start, self.tokens[self.index - 1].end, args, value)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            message = f"this is nested over {limits.NESTING} deep; name a part of it under `terms`"
            raise SyntaxProblem(message, self.token.start, self.token.end)

    def nested(self, rule: Callable[[], Syntax]) -> Syntax:
        self.descend()
        tree = rule()
        self.depth -= 1
        return tree

    def name(self) -> str:
        kind, text, *_ = self.token
        if kind != "name" or text in KEYWORDS or text in CONSTANTS:
            raise self.unexpected("a name")
        self.index += 1
        return text

    def element(self) -> Syntax:
        """An expression, or a comprehension without its brackets."""
        first = self.nested(self.conditional)
        clauses, depth = list[Syntax](), self.depth
        while self.token.text == "for" or (clauses and self.token.text == "if"):
            start = self.token.start
            self.descend()
            if self.take("for"):
                name = self.name()
                self.expect("in")
                clauses.append(self.node("for", start, self.either(), value=name))
            elif self.take("if"):
                clauses.append(self.node("where", start, self.either()))
        self.depth = depth
        return self.node("each", first.start, first, *clauses) if clauses else first

    def conditional(self) -> Syntax:
        then = self.either()
        if not self.take("if"):
            return then
        condition = self.either()
        self.expect("else")
        return self.node("if", then.start, condition, then, self.nested(self.conditional))

    def chain(self, op: str, operand: Callable[[], Syntax], sign: Callable[[], str | None]) -> Syntax:
        """Operands in a flat row, so that a long sum is not a deep tree."""
        operands, signs = [operand()], []
        while found := sign():
            signs.append(found)
            operands.append(operand())
        return self.node(op, operands[0].start, *operands, value=tuple(signs)) if signs else operands[0]

    def either(self) -> Syntax:
        return self.chain("or", self.both, lambda: self.take("or"))

    def both(self) -> Syntax:
        return self.chain("and", self.negation, lambda: self.take("and"))

    def negation(self) -> Syntax:
        start = self.token.start
        if self.take("not"):
            return self.node("not", start, self.nested(self.negation))
        return self.chain("compare", self.sum, self.comparison)

    def comparison(self) -> str | None:
        if self.take("is"):
            return "!=" if self.take("not") else "=="
        if self.take("not"):
            self.expect("in")
            return "not in"
        return self.take(*_COMPARISONS)

    def sum(self) -> Syntax:
        return self.chain("sum", self.product, lambda: self.take("+", "-"))

    def product(self) -> Syntax:
        return self.chain("product", self.signed, lambda: self.take("*", "//", "%"))

    def signed(self) -> Syntax:
        start = self.token.start
        if self.take("-"):
            return self.node("minus", start, self.nested(self.signed))
        tree, depth = self.atom(), self.depth
        while sign := self.take(".", "["):
            self.descend()
            tree = self.node("field", start, tree, value=self.name()) if sign == "." else self.subscript(tree)
        self.depth = depth
        return tree

    def subscript(self, items: Syntax) -> Syntax:
        low = (
            self.node("constant", self.token.start, value=0) if self.token.text == ":" else self.conditional()
        )
        sliced = self.take(":")
        high = [self.conditional()] if sliced and self.token.text != "]" else []
        self.expect("]")
        return self.node("slice" if sliced else "index", items.start, items, low, *high)

    def atom(self) -> Syntax:
        kind, text, start, end = self.token
        if opening := self.take("(", "["):
            items = self.items(")" if opening == "(" else "]")
            alone = len(items) == 1 and self.tokens[self.index - 2].text != ","
            if alone and (opening == "(" or (items[0].op == "each" and not items[0].value)):
                # A comprehension in brackets of its own is one item of any list around it.
                return (
                    self.node("each", start, *items[0].args, value=True)
                    if items[0].op == "each"
                    else items[0]
                )
            return self.node("list", start, *items)
        if kind == "number" and not (text.isascii() and text.isdecimal() and int(text) <= limits.LARGEST_INT):
            dice = re.fullmatch(r"[0-9]+[dDwW][0-9]+", text)
            fix = "roll dice in a `roll` step of their own, then use its `as`" if dice else "within 64 bits"
            raise SyntaxProblem(
                f"'{text[:30]}' is not a whole number{'; ' if dice else ' '}{fix}", start, end
            )
        if kind in ("number", "text") or text in CONSTANTS:
            self.index += 1
            value = int(text) if kind == "number" else text[1:-1] if kind == "text" else CONSTANTS[text]
            return self.node("constant", start, value=value)
        if kind != "name" or text in KEYWORDS:
            raise self.unexpected("a value")
        self.index += 1
        if self.take("("):
            return self.node("call", start, *self.items(")"), value=text)
        return self.node("name", start, value=text)

    def items(self, closing: str) -> list[Syntax]:
        items = []
        while not self.take(closing):
            start = self.token.start
            if self.token.text == "default" and self.tokens[self.index + 1].text == "=":
                self.index += 2
                items.append(self.node("default", start, self.nested(self.conditional)))
            else:
                items.append(self.element())
            if self.token.text != closing and not self.take(","):
                raise self.unexpected(f"',' or '{closing}'")
        return items
