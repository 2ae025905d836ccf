"""`accept`: a warning that a file declares as meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...findings import WARNINGS, Finding
from ...reading.tree import Map, Scalar, Seq, Tree
from ..words import hint

_Acceptance = tuple[Scalar, range]


def without_accepted(
    findings: Iterable[Finding], trees: Iterable[Map], *, audit: bool = False
) -> list[Finding]:
    """An `accept` covers the entry that it stands in. With `audit`, one that covers nothing is reported."""
    accepted = [found for tree in trees for found in _acceptances(tree, 1, tree.span.end_line)]
    kept, needed = [], set()
    for finding in findings:
        covering = {
            id(name)
            for name, lines in accepted
            if name == finding.id in WARNINGS
            and name.span.source.name == finding.file
            and finding.line in lines
        }
        needed |= covering
        kept += [] if covering else [finding]
    for name in [name for name, _ in accepted if audit and id(name) not in needed]:
        cause = "nothing here gets that warning; delete this"
        if name not in WARNINGS:
            cause = f"that is not the id of a warning{hint(name, sorted(WARNINGS))}"
        kept.append(Finding.at("unused-accept", name.span, f"'{name}' is accepted, but {cause}"))
    return kept


def _acceptances(tree: Tree, first_line: int, last_line: int) -> Iterator[_Acceptance]:
    if isinstance(tree, Map):
        # A node or var may be called `accept` too; its entry holds mappings or a box's keys.
        entries = tree.map("accept")
        if not entries.keys() & {
            "question",
            "action",
            "cases",
            "end",
            "type",
            "is",
            "status",
            "require",
            "label",
        }:
            yield from ((name, range(first_line, last_line + 1)) for name in entries)
        for key, value in tree.items():
            if not isinstance(value, Scalar) and hasattr(key, "span"):
                yield from _acceptances(value, key.span.line, value.span.end_line)
    elif isinstance(tree, Seq):
        for item in tree:
            yield from _acceptances(item, item.span.line, item.span.end_line)
