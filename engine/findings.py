"""Defines findings, which compilers call diagnostics, and the ids of all checks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, get_args

from .messages import Message, Translatable, translate
from .source import Span

#: These checks do not stop a run.
WarningId = Literal[
    "constant-condition",
    "cut-comment",
    "drawn-only",
    "duplicate-number",
    "key-gap",
    "looks-like-date",
    "looks-like-range",
    "many-sides",
    "missing-letters",
    "missing-translation",
    "no-counterpart",
    "not-checked",
    "saved-as-text",
    "small-print",
    "unknown-placeholder",
    "unknown-player",
    "unreachable",
    "unused",
    "unused-accept",
]
ErrorId = Literal[
    "ambiguous-name",
    "answer-left-over",
    "bad-answer",
    "bad-link",
    "bad-name",
    "bad-request",
    "bad-value",
    "busy",
    "call-cycle",
    "cannot-end",
    "cannot-import",
    "conflicting-keys",
    "control-character",
    "cut-comma",
    "division-by-zero",
    "drawing-failed",
    "duplicate-id",
    "duplicate-key",
    "duplicate-name",
    "endless-loop",
    "ensure",
    "example-failed",
    "expression-syntax",
    "extends-cycle",
    "format-version",
    "gap",
    "illegal-state",
    "indentation",
    "limit",
    "missing-branch",
    "missing-key",
    "missing-value",
    "needs-a-person",
    "no-best-play",
    "no-case",
    "no-exit",
    "no-graphviz",
    "no-legal-state",
    "no-typst",
    "no-value",
    "not-found",
    "nothing-to-undo",
    "out-of-range",
    "overlap",
    "port-busy",
    "quoted-text",
    "ragged-table",
    "system",
    "term-cycle",
    "two-cases",
    "type-mismatch",
    "unbounded",
    "unknown-field",
    "unknown-file",
    "unknown-key",
    "unknown-name",
    "unknown-target",
    "unknown-value",
    "unreadable",
    "would-overwrite",
    "wrong-arguments",
    "wrong-kind",
    "yaml-feature",
    "yaml-syntax",
]
CheckId = WarningId | ErrorId
Severity = Literal["error", "warning"]

WARNINGS: frozenset[str] = frozenset(get_args(WarningId))

#: These say how much of a long line is shown, and from which column on its start is cut off.
_EXCERPT_WIDTH = 160
_FARTHEST_COLUMN = 100
_COLUMNS_BEFORE = 60


class Excerpt(NamedTuple):
    """An Excerpt is the line that a finding points into, with the number of characters that are meant."""

    line: str = ""
    width: int = 0


@dataclass(frozen=True)
class Finding:
    """A Finding is one problem and its place. Input that came from no file has no place."""

    id: CheckId
    #: This says what is wrong and how to mend it. It is not yet translated.
    content: Translatable
    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: Excerpt = field(default=Excerpt(), compare=False, repr=False)
    #: This is the language of `message` and of `str()`.
    lang: str = field(default="en", compare=False, repr=False)

    @classmethod
    def at(cls, id: CheckId, span: Span | None, content: Translatable) -> Finding:
        if span is None:
            return cls(id, content)
        return cls(id, content, span.source.name, span.line, span.column, _excerpt_at(span))

    @property
    def severity(self) -> Severity:
        if self.id in WARNINGS:
            return "warning"
        return "error"

    @property
    def message(self) -> str:
        return translate(self.content, self.lang)

    @property
    def severity_label(self) -> str:
        if self.severity == "warning":
            return translate(Message("warning"), self.lang)
        return translate(Message("error"), self.lang)

    def in_language(self, lang: str) -> Finding:
        return replace(self, lang=lang)

    def as_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "severity": self.severity,
            "id": self.id,
            "message": self.message,
        }

    def place(self) -> str:
        """Returns `file:line:column: `, or the empty string if the finding has no place."""
        if not self.file:
            return ""
        return printable(f"{self.file}:{self.line}:{self.column}: ")

    def excerpt_lines(self) -> list[str]:
        """Returns the source line and its underline, or no lines if there is no source."""
        if not self.excerpt.line.strip() or self.column is None:
            return []
        skipped = 0
        if self.column > _FARTHEST_COLUMN:
            skipped = self.column - _COLUMNS_BEFORE
        shown = printable(self.excerpt.line[skipped : skipped + _EXCERPT_WIDTH])
        indent = self.column - 1 - skipped
        width = max(min(self.excerpt.width, len(shown) - indent), 1)
        return [f"{self.line:>5} | {shown}", f"      | {' ' * indent}{'^' * width}"]

    def __str__(self) -> str:
        head = f"{self.place()}{self.severity_label}: {printable(self.message)} [{self.id}]"
        return "\n".join([head, *self.excerpt_lines()])


def _excerpt_at(span: Span) -> Excerpt:
    text = ""
    if span.line <= len(span.source.lines):
        text = span.source.lines[span.line - 1]
    end_column = span.end_column
    if span.end_line != span.line:
        end_column = len(text) + 1
    return Excerpt(text, max(end_column - span.column, 1))


def printable(text: str) -> str:
    """Returns the text on one line, with nothing in it that a terminal would obey."""
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    if character.isspace():
        return " "
    return "\ufffd"


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    """Sorts findings by file, in the order in which the files first occur, and then by position."""
    by_file: dict[str | None, list[Finding]] = {}
    for finding in findings:
        by_file.setdefault(finding.file, []).append(finding)
    ordered = []
    for group in by_file.values():
        ordered += sorted(group, key=lambda finding: (finding.line or 0, finding.column or 0))
    return ordered
