"""Says in a rules editor's terms why YAML could not read a file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import yaml

from ...findings import Finding
from ...messages import Message
from ...source import Source, Span
from .characters import wrong_space
from .events import Mark, yaml_events
from .unclosed import indentation_of, swallows_entries

#: This character stands in for a reported value, so that the rest of the file can be read.
PATCH = "\ue000"

#: This matches a line with a value that follows a key, or that opens a bracket.
_ENTRY = re.compile(
    r"""
    (?P<lead>
        \s* (?:-\ +)*+                                  # indentation, and the dashes of lists
        (?: [^\s"'{\[\#:] [^:\#]* :\ + | (?=[{\[]) )    # a key, or none before a bracket
    )
    (?P<value> \S.* )
    """,
    re.VERBOSE,
)
#: These signs come along when a file is copied from a chat, or is written by a programmer.
_FOREIGN_SIGN = re.compile(r"\s*(```|//)")
#: Unlike the sign in `Ziehe Karte #3`, that of a comment has a space after it, and seldom a digit next.
_COMMENT = re.compile(r"( +# (?!\d).*)")
_LONGEST_VALUE_SHOWN = 69

_ErrorKind = Literal[
    "escape", "quote", "bracket", "no-colon", "misplaced-key", "block-text", "block", "other"
]
#: The parsers have no error codes. These are words that both use, the more specific first.
_ERROR_KINDS: dict[str, _ErrorKind] = {
    "escape": "escape",
    "hexdecimal": "escape",
    "quoted": "quote",
    "flow": "bracket",
    "simple key": "no-colon",
    "mapping values": "misplaced-key",
    "block scalar": "block-text",
    "block": "block",
    "sequence entries": "block",
}
_MESSAGES: dict[_ErrorKind, Message] = {
    "escape": Message("yaml-backslash"),
    "quote": Message("yaml-quote-unclosed"),
    "bracket": Message("yaml-bracket-unclosed"),
    "no-colon": Message("yaml-no-colon"),
    "misplaced-key": Message("yaml-misplaced-key"),
    "block-text": Message("yaml-block-text"),
    "block": Message("yaml-misplaced-line"),
    "other": Message("yaml-unreadable"),
}


@dataclass(frozen=True)
class Patch:
    """A Patch is a line to read in place of a faulty one."""

    index: int
    text: str


@dataclass(frozen=True)
class Diagnosis:
    """A Diagnosis explains a syntax error, and may offer a way to read on."""

    finding: Finding
    #: The patch is None if the rest of the file cannot be read.
    patch: Patch | None = None


def diagnose(
    error: yaml.MarkedYAMLError, source: Source, lines: Sequence[str], open_bracket: Span | None
) -> Diagnosis:
    """Explains a parser's error. `lines` are those of the source, with the patches made so far."""
    assert error.problem_mark
    failure = _ParseError(source, lines, error.context_mark or error.problem_mark, error.problem_mark)
    kind = _kind_of(error)
    if finding := failure.foreign_sign() or failure.tab():
        return Diagnosis(finding)
    if failure.is_in_open_quote(kind):
        kind = "quote"
    elif open_bracket and kind not in ("quote", "escape"):
        kind = "bracket"
    if diagnosis := failure.faulty_value(kind):
        return diagnosis
    return Diagnosis(failure.general_finding(kind, open_bracket))


def _kind_of(error: yaml.MarkedYAMLError) -> _ErrorKind:
    description = f"{error.context} {error.problem}"
    # PyYAML's own parser names the token that it found, such as '<block end>'.
    description = description.partition(", but ")[0]
    for words, kind in _ERROR_KINDS.items():
        if words in description:
            return kind
    return "other"


@dataclass(frozen=True)
class _ParseError:
    """A _ParseError looks at the text around a parser's error for its likely cause."""

    source: Source
    lines: Sequence[str]
    #: The thing that the parser was reading began at `start`, and the parser gave up at `stop`.
    start: Mark
    stop: Mark

    def foreign_sign(self) -> Finding | None:
        for number, line in enumerate(self.lines[: self.stop.line + 1], 1):
            if found := _FOREIGN_SIGN.match(line):
                span = Span.at(self.source, number, found.start(1) + 1, len(found[1]))
                if found[1] == "//":
                    return Finding.at("yaml-syntax", span, Message("yaml-slashes"))
                return Finding.at("yaml-syntax", span, Message("yaml-code-fence"))
        return None

    def tab(self) -> Finding | None:
        if self._text_from(self.stop).startswith("\t"):
            return wrong_space("\t", self._span(self.stop))
        return None

    def is_in_open_quote(self, kind: _ErrorKind) -> bool:
        """Returns whether an unclosed quote is the cause. It can fail lines later, or as too long a key."""
        text = self._text_from(self.start)
        if not text.startswith(("'", '"')) or self.stop.line == self.start.line:
            return False
        if kind == "escape":
            return swallows_entries(self._span(self.start)._replace(end_line=self.stop.line + 1))
        return kind == "no-colon" and text.count(text[0]) == 1

    def faulty_value(self, kind: _ErrorKind) -> Diagnosis | None:
        """Finds a value that is wrong whatever surrounds it. The file can be read on without it."""
        marks = [self.stop]
        if kind == "quote":
            marks = [self.start]
        elif kind in ("escape", "bracket"):
            marks = [self.start, self.stop]
        for mark in marks:
            entry = _ENTRY.fullmatch(self._line(mark))
            if entry is None or mark.column < entry.start("value"):
                continue
            if cause := _fault_in_value(entry["value"]):
                span = Span.at(self.source, mark.line + 1, entry.start("value") + 1, len(entry["value"]))
                patch = Patch(mark.line, entry["lead"] + PATCH)
                return Diagnosis(Finding.at("yaml-syntax", span, cause), patch)
        return None

    def general_finding(self, kind: _ErrorKind, open_bracket: Span | None) -> Finding:
        span = self._span(self.stop)
        if kind == "bracket" and open_bracket:
            span = Span.at(self.source, open_bracket.line, open_bracket.column)
        elif kind in ("quote", "escape", "bracket", "no-colon"):
            span = self._span(self.start)
        return Finding.at("yaml-syntax", span, _general_message(kind, self._outer_line(span.line)))

    def _outer_line(self, number: int) -> int | None:
        """Returns the line that this one seems to belong under, whose indentation may be the wrong one."""
        indentation = indentation_of(self.lines[number - 1])
        for above in range(number - 1, 0, -1):
            line = self.lines[above - 1]
            if line.strip() and indentation_of(line) < indentation:
                return above
        return None

    def _line(self, mark: Mark) -> str:
        if mark.line < len(self.lines):
            return self.lines[mark.line]
        return ""

    def _text_from(self, mark: Mark) -> str:
        return self._line(mark)[mark.column :]

    def _span(self, mark: Mark) -> Span:
        """Returns the place of a mark. libyaml puts the end of the file on a line of its own."""
        if mark.line >= len(self.lines):
            return Span.at(self.source, len(self.lines), len(self.lines[-1]) + 1)
        return Span.at(self.source, mark.line + 1, mark.column + 1)


def _general_message(kind: _ErrorKind, outer_line: int | None) -> Message:
    if outer_line and kind == "misplaced-key":
        return Message("yaml-misplaced-key-or-outer", line=outer_line)
    if outer_line and kind == "block":
        return Message("yaml-misplaced-line-or-outer", line=outer_line)
    return _MESSAGES[kind]


def _fault_in_value(value: str) -> Message | None:
    """Returns what is wrong with a value that YAML cannot read even on its own, or else None."""
    if _is_left_open(value) or _error_in(value) is None:
        return None
    if value[0] == "{" and value[-1] == "}":
        return Message("yaml-cut-in-braces")
    if value[0] == '"' and value[-1] == '"' and "\\" in value:
        return Message("yaml-backslash")
    if value[0] in "\"'":
        return Message("yaml-text-after-quote", advice=_advice_to_quote(value))
    if re.search(r":( |$)", value):
        return Message("yaml-colon-in-text", advice=_advice_to_quote(value))
    return Message("yaml-leading-sign", sign=value[0], advice=_advice_to_quote(value))


def _is_left_open(value: str) -> bool:
    """Returns whether the value may go on in the next line, so that it cannot be judged alone."""
    if value[0] in "\"'":
        return value.count(value[0]) == 1
    if value[0] in "{[":
        has_open_bracket = value.count("{") > value.count("}") or value.count("[") > value.count("]")
        return has_open_bracket or _error_in(value) == "quote"
    return False


def _error_in(value: str) -> _ErrorKind | None:
    try:
        for _ in yaml_events(f"key: {value}"):
            pass
    except yaml.MarkedYAMLError as error:
        return _kind_of(error)
    return None


def _advice_to_quote(value: str) -> Message:
    if len(value) > _LONGEST_VALUE_SHOWN:
        return Message("yaml-quote-it")
    return Message("yaml-quote-it-like-this", quoted=in_quotes(value))


def in_quotes(value: str) -> str:
    """Returns the rest of a line as one quoted text. A comment stays behind it."""
    text, *comment = _COMMENT.split(value)
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return "".join([f'"{escaped}"', *comment])
