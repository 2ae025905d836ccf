"""The lexer. It also says what is wrong with a token that does not belong."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple, TypeVar, cast

from ...dice import DICE_IN_EXPRESSIONS
from ...messages import Message, Translatable
from ...spelling import TYPESET_DASHES, TYPESET_QUOTED, TYPESET_QUOTES
from .syntax import TextRange

KEYWORDS = frozenset({"and", "or", "not", "in", "is", "if", "else", "for"})
CONSTANTS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("none", "None", "null"), None),
}

TokenKind = Literal["dice", "number", "name", "text", "sign", "end"]
Word = TypeVar("Word", bound=str)

#: This pattern matches text in plain quotes, or in those of a word processor.
QUOTED = rf"""'[^']*'|"[^"]*"|{TYPESET_QUOTED}"""
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<dice>   {DICE_IN_EXPRESSIONS} )
      | (?P<number> [0-9]\w*(?:\.[0-9]+)? )
      | (?P<name>   [^\W\d]\w* )
      | (?P<text>   {QUOTED} )
      | (?P<sign>   == | != | <= | >= | =< | => | <> | // | \*\* | && | \|\| | \.\.+ | \S )
    )""",
    re.VERBOSE,
)
#: A word processor makes these of the plain signs.
_PLAIN_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", **dict.fromkeys(TYPESET_DASHES, "-")}
_NUMBERS_WITH_A_DASH = re.compile(rf"([0-9]+)([-{TYPESET_DASHES}])([0-9]+)\b")
#: This maps what people write to what they mean by it.
_MEANT = {
    "=": "==",
    "=<": "<=",
    "=>": ">=",
    "<>": "!=",
    "/": "//",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "...": "..",
    "…": "..",
    "und": "and",
    "oder": "or",
    "nicht": "not",
    "NOT": "not",
    "AND": "and",
    "OR": "or",
    "wenn": "if",
    "falls": "if",
    "sonst": "else",
    "wo": "where",
    "WHERE": "where",
}


class BadSyntax(Exception):
    """BadSyntax is raised for a text that is no expression."""

    def __init__(self, cause: Message, place: TextRange) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place


class Token(NamedTuple):
    """A Token is one word, number or sign of an expression."""

    kind: TokenKind
    text: str
    place: TextRange


class TokenStream:
    """A TokenStream hands the tokens of one expression to the parser."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = []
        for found in _TOKEN.finditer(text):
            kind = cast(TokenKind, found.lastgroup)
            word = _PLAIN_SIGNS.get(found[kind], found[kind])
            self._tokens.append(Token(kind, word, TextRange(*found.span(kind))))
        self._tokens.append(Token("end", "", TextRange(len(text), len(text))))
        self._index = 0
        self.current = self._tokens[0]

    def peek(self, offset: int) -> Token:
        """Returns a token near the current one. The offset -1 gives the one taken last."""
        return self._tokens[min(self._index + offset, len(self._tokens) - 1)]

    def numbers_with_a_dash(self) -> re.Match[str] | None:
        """Matches the next three tokens if they are two numbers with a dash and no space between them."""
        return _NUMBERS_WITH_A_DASH.match(self.text, self.current.place.start)

    def advance(self) -> Token:
        taken = self.current
        self._index += 1
        self.current = self._tokens[self._index]
        return taken

    def take(self, word: str) -> bool:
        """Moves on if this word or sign is next."""
        if self.current.text != word:
            return False
        self.advance()
        return True

    def take_any(self, words: tuple[Word, ...]) -> Word | None:
        if self.current.text not in words:
            return None
        return words[words.index(self.advance().text)]

    def expect(self, word: str) -> None:
        if not self.take(word):
            raise self.unexpected(f"'{word}'")

    def since(self, start: int) -> TextRange:
        """Returns the range from an offset to the end of the token taken last."""
        return TextRange(start, self.peek(-1).place.end)

    def unexpected(self, wanted: Translatable) -> BadSyntax:
        token = self.current
        if token.kind != "end" and self.peek(-1).text in ("nicht", "NOT"):
            # That word has been read as a name, so the fault shows only after it.
            token = self.peek(-1)
        if token.kind == "end":
            cause = Message("expression-ends-early", wanted=wanted)
        elif token.text in _MEANT:
            cause = Message("write-instead", meant=_MEANT[token.text], written=token.text)
        elif token.text in ("'", '"', *TYPESET_QUOTES):
            cause = Message("expression-quote-not-closed")
        else:
            cause = Message("unexpected-token", wanted=wanted, written=token.text)
        return BadSyntax(cause, token.place)


def names_in(text: str) -> list[str]:
    """Returns the words of a text that could be names in an expression: no fields, and nothing quoted."""
    return re.findall(r"(?<![\w.])[^\W\d]\w*", re.sub(QUOTED, " ", text))
