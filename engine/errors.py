"""Findings, which are values, and the errors that carry them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

#: Checks that do not stop a run. Every other id is an error.
WARNINGS = frozenset(
    {
        "constant-condition",
        "cut-comment",
        "duplicate-number",
        "missing-translation",
        "not-checked",
        "small-print",
        "unknown-placeholder",
        "unknown-player",
        "unreachable",
        "unused",
        "unused-accept",
    }
)


@dataclass(frozen=True, eq=False)
class Source:
    """A file's name as the user gave it, and its lines."""

    name: str
    lines: Sequence[str] = field(repr=False)


class Span(NamedTuple):
    """A stretch of a source. Lines and columns count from 1; the end is exclusive."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def at(cls, source: Source, line: int = 1, column: int = 1, width: int = 1) -> Span:
        return cls(source, line, column, line, column + width)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


@dataclass(frozen=True)
class Finding:
    """One problem, and where it is. Input that came from no file has no position."""

    id: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    _excerpt: tuple[str, int] = field(default=("", 0), compare=False, repr=False)

    @classmethod
    def at(cls, id: str, span: Span | None, message: str) -> Finding:
        if span is None:
            return cls(id, message)
        lines = span.source.lines
        text = lines[span.line - 1] if span.line <= len(lines) else ""
        end = span.end_column if span.end_line == span.line else len(text) + 1
        return cls(id, message, span.source.name, span.line, span.column, (text, max(end - span.column, 1)))

    @property
    def severity(self) -> str:
        return "warning" if self.id in WARNINGS else "error"

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("file", "line", "column", "severity", "id", "message")}

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        head = _printable(f"{place}{self.severity}: {self.message} [{self.id}]")
        text, width = self._excerpt
        if not text.strip() or self.column is None:
            return head
        skip = self.column - 60 if self.column > 100 else 0
        shown, indent = _printable(text[skip : skip + 160]), self.column - 1 - skip
        underline = " " * indent + "^" * max(min(width, len(shown) - indent), 1)
        return f"{head}\n{self.line:>5} | {shown}\n      | {underline}"


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


class TrampelError(Exception):
    """The root of all errors. `findings` says what is wrong and where; `steps` is the trace so far."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings
        self.steps: list[dict[str, Any]] = []

    @property
    def id(self) -> str:
        return self.findings[0].id

    def as_dict(self) -> dict[str, Any]:
        error = {key: getattr(self.findings[0], key) for key in ("id", "message", "file", "line", "column")}
        return {"error": error, "findings": [f.as_dict() for f in self.findings], "steps": self.steps}

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class InputError(TrampelError):
    """A file, state, setting or option is not usable."""


class AnswerError(TrampelError):
    """An answer does not fit the request. The run is unharmed."""


class RunError(TrampelError):
    """The rules cannot go on from here: no case holds, a value is out of range, and the like."""


class LimitError(TrampelError):
    """The job is larger than a limit allows."""


class Report:
    """Collects findings, each once."""

    def __init__(self) -> None:
        self._found: dict[Finding, None] = {}
        self.error_count = 0

    def add(self, id: str, span: Span | None, message: str) -> None:
        self.extend([Finding.at(id, span, message)])

    def extend(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self._found[finding] = None
            self.error_count += finding.severity == "error"

    @property
    def findings(self) -> list[Finding]:
        """File by file in the order first met, and by position within each."""
        files = {name: n for n, name in enumerate(dict.fromkeys(f.file for f in self._found))}
        return sorted(self._found, key=lambda f: (files[f.file], f.line or 0, f.column or 0))

    def raise_errors(self) -> None:
        if self.error_count:
            raise InputError(*(f for f in self.findings if f.severity == "error"))
