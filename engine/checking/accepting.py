"""Carries out `accept`, which suppresses a warning that a file declares as meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..findings import WARNINGS, Finding
from ..messages import Message
from ..reading.kinds import NODE_KINDS
from ..reading.tree import Map, Scalar, Seq, Tree
from ..spelling import suggestion

#: A node, an answer or a var may be called `accept` too. Its entry has one of these keys, and no warning
#: is named so.
_KEYS_OF_OTHER_ENTRIES = {
    *NODE_KINDS,
    "type",
    "is",
    "status",
    "require",
    "label",
    "to",
    "grid",
    "file",
    "faces",
}


@dataclass(frozen=True, eq=False)
class Acceptance:
    """An Acceptance is one id under `accept`, with the place where it holds."""

    id: Scalar
    #: These are the lines of the entry that it stands in.
    lines: range
    #: If that entry is a table, this is the file with its cells.
    sheet: str | None

    def covers(self, finding: Finding) -> bool:
        is_here = finding.file == self.id.span.source.name and finding.line in self.lines
        is_in_sheet = self.sheet is not None and finding.file == self.sheet
        return (is_here or is_in_sheet) and finding.id == self.id and finding.severity == "warning"


def without_accepted(findings: Iterable[Finding], acceptances: list[Acceptance]) -> list[Finding]:
    return [finding for finding in findings if not any(found.covers(finding) for found in acceptances)]


def unused_acceptances(findings: list[Finding], acceptances: list[Acceptance]) -> Iterator[Finding]:
    """Yields a warning for each `accept` that covers none of the findings."""
    for acceptance in acceptances:
        id = acceptance.id
        if id not in WARNINGS:
            message = Message("accepts-no-warning", id=id, suggestion=suggestion(id, sorted(WARNINGS)))
            yield Finding.at("unused-accept", id.span, message)
        elif not any(map(acceptance.covers, findings)):
            yield Finding.at("unused-accept", id.span, Message("accepts-nothing", id=id))


def acceptances_in(trees: Iterable[Map]) -> list[Acceptance]:
    with_the_word = [tree for tree in trees if "accept" in "".join(tree.span.source.lines)]
    return [found for tree in with_the_word for found in _acceptances(tree, first_line=1)]


def _acceptances(tree: Tree, first_line: int) -> Iterator[Acceptance]:
    if isinstance(tree, Seq):
        for item in tree:
            yield from _acceptances(item, item.span.line)
    if not isinstance(tree, Map):
        return
    accepted = tree.get("accept")
    if isinstance(accepted, Map) and accepted.keys().isdisjoint(_KEYS_OF_OTHER_ENTRIES):
        for id in accepted:
            yield Acceptance(id, range(first_line, tree.span.end_line + 1), _sheet_of(tree))
    for key, value in tree.items():
        if isinstance(key, Scalar) and not isinstance(value, Scalar):
            yield from _acceptances(value, key.span.line)


def _sheet_of(entry: Map) -> str | None:
    file = entry.word("file")
    if file is None:
        return None
    return str(Path(entry.span.source.name).parent / file)
