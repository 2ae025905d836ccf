"""This module resolves `replace`, which says which flow stands in for which."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..reading.documents import RuleDocument
from ..reading.files import Finder
from ..reading.tree import Scalar


class Replacement(NamedTuple):
    """A Replacement is one entry under `replace`."""

    name: Scalar
    #: The name can mean these real paths: a file beside the entry's own, and a bundled one.
    paths: frozenset[Path]
    substitute: Scalar


def replacements_in(document: RuleDocument, finder: Finder) -> tuple[Replacement, ...]:
    section = document.tree.map("replace")
    found = []
    for name in section:
        paths = [finder.named_by(name), finder.flows().get(name)]
        if substitute := section.scalar(name):
            found.append(Replacement(name, frozenset(path.resolve() for path in paths if path), substitute))
    return tuple(found)


def applying_to(
    name: str | None, path: Path | None, in_force: Sequence[Replacement], finder: Finder
) -> list[Replacement]:
    """Returns the replacements that lead from a flow, known by name or path, to the one that is played.

    A later entry goes before an earlier one. Each file has one turn, so that it can swap two flows.
    """
    chain: list[Replacement] = []
    while True:
        real_path = path and path.resolve()
        matches = [entry for entry in in_force if entry.name == name or real_path in entry.paths]
        if not matches:
            return chain
        last = matches[-1]
        chain.append(last)
        name = last.substitute
        path = finder.named_by(last.substitute)
        in_force = [entry for entry in in_force if entry.name.span.source is not last.name.span.source]


def holding_inside(
    flow: RuleDocument, in_force: Sequence[Replacement], finder: Finder
) -> tuple[Replacement, ...]:
    """Leaves out the replacements that lead to this flow, so that it can call what it stands in for."""

    def leads_here(replacement: Replacement) -> bool:
        path = finder.named_by(replacement.substitute)
        return path is not None and path.resolve() == flow.path.resolve()

    return tuple(replacement for replacement in in_force if not leads_here(replacement))
