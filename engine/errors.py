"""Defines the errors that carry findings, and the log that collects findings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from .findings import CheckId, Finding, in_reading_order
from .messages import Translatable
from .source import Span


class TrampelError(Exception):
    """All of trampel's errors derive from this class.

    `findings` says what is wrong and where, and `steps` is the trace of the run so far.
    """

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings
        self.steps: list[dict[str, Any]] = []

    @classmethod
    def at(cls, id: CheckId, span: Span | None, content: Translatable) -> Self:
        return cls(Finding.at(id, span, content))

    @property
    def id(self) -> CheckId:
        return self.findings[0].id

    def set_language(self, lang: str) -> None:
        self.findings = tuple(finding.in_language(lang) for finding in self.findings)

    def as_dict(self) -> dict[str, Any]:
        first = self.findings[0].as_dict()
        return {
            "error": {key: first[key] for key in ("id", "message", "file", "line", "column")},
            "findings": [finding.as_dict() for finding in self.findings],
            "steps": self.steps,
        }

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


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Translates the errors that leave this block into the given language."""
    try:
        yield
    except TrampelError as error:
        error.set_language(lang)
        raise


class FindingLog:
    """A FindingLog collects findings, each once."""

    def __init__(self) -> None:
        self._found: dict[Finding, None] = {}
        #: Repeats count too, so that a caller can tell whether its own work met an error.
        self.error_count = 0

    def add(self, id: CheckId, span: Span | None, content: Translatable) -> None:
        self.extend([Finding.at(id, span, content)])

    def extend(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self._found[finding] = None
            if finding.severity == "error":
                self.error_count += 1

    def clear(self) -> None:
        self._found.clear()
        self.error_count = 0

    @property
    def findings(self) -> list[Finding]:
        return in_reading_order(self._found)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    def raise_errors(self) -> None:
        if self.error_count:
            raise InputError(*self.errors)
