"""Pairs the parts of two sets of rules, and sorts their differences into logic and wording."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..model.rules import Outcome, Rules, Ruling
from ..model.types import Value
from .mismatches import Matcher, Mismatch, in_words
from .parts import ChangeKind, Part, PartKey, chart_names, split_into_parts
from .respellings import Respelling, respellings

#: No run reads these parts; only odds and searches do.
_KINDS_FOR_ANALYSES: tuple[ChangeKind, ...] = ("measure", "outcome", "bounds")


@dataclass(frozen=True)
class Change:
    """A Change is one difference between two sets of rules."""

    kind: ChangeKind
    name: str
    #: This is true if it only changes how the rules read or are drawn.
    wording: bool
    #: These say what each side has, in the terms of the rule files. A side that lacks the part has None.
    old: str | None
    new: str | None
    #: These are the part on each side. A side that lacks it has None.
    before: Part | None = field(repr=False, compare=False)
    after: Part | None = field(repr=False, compare=False)
    #: This is set if the change is that a word now stands for something else.
    respelling: Respelling | None = field(default=None, repr=False, compare=False)

    @property
    def part(self) -> Part:
        """Returns the part on the new side, or on the old side if it is gone."""
        part = self.after or self.before
        assert part
        return part

    @property
    def can_change_a_run(self) -> bool:
        return not self.wording and self.kind not in _KINDS_FOR_ANALYSES

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "name": self.name,
            "wording": self.wording,
            "old": self.old,
            "new": self.new,
        }


def changes(
    old: Rules,
    new: Rules,
    old_settings: Mapping[str, Value] | None = None,
    new_settings: Mapping[str, Value] | None = None,
) -> list[Change]:
    """Returns all differences, those of logic first. The given settings stand in for the defaults."""
    before = split_into_parts(old, old_settings or {})
    after = split_into_parts(new, new_settings or {})
    matcher = Matcher(chart_names(old) | chart_names(new))
    found: list[Change] = []
    for key, part in (before | after).items():
        if key in before and key in after:
            found += _changes_within(before[key], after[key], matcher)
        elif not _lies_in_an_unpaired_flow(part, before, after):
            found.append(_added_or_removed(part, is_added=key in after))
    return sorted(found, key=lambda change: change.wording)


def _lies_in_an_unpaired_flow(
    part: Part, before: Mapping[PartKey, Part], after: Mapping[PartKey, Part]
) -> bool:
    """Returns whether the part lies in a sub-flow that only one side has, which is a single change."""
    flow: PartKey = ("flow", part.path[:1])
    return part.chart is not None and part.kind != "flow" and (flow in before) != (flow in after)


def _added_or_removed(part: Part, *, is_added: bool) -> Change:
    content = part.content
    is_wording = isinstance(content, Ruling) or (isinstance(content, Outcome) and not content.gap)
    if is_added:
        return Change(part.kind, part.name, is_wording, None, part.summary, None, part)
    return Change(part.kind, part.name, is_wording, part.summary, None, part, None)


def _changes_within(old: Part, new: Part, matcher: Matcher) -> Iterator[Change]:
    only = old.properties if old.properties == new.properties else None
    mismatches = list(matcher.of_properties(old.content, new.content, only))
    logic = [mismatch for mismatch in mismatches if not mismatch.is_wording]
    wording = [mismatch for mismatch in mismatches if mismatch.is_wording]
    sides = (old.summary, new.summary) if old.summary != new.summary else _sides_of(logic)
    if logic:
        yield Change(new.kind, new.name, False, *sides, old, new)
    if wording and not (logic and _sides_of(wording) == sides):
        yield Change(new.kind, new.name, True, *_sides_of(wording), old, new)
    for moved in respellings(old.content, new.content):
        name = f"'{moved.word}'"
        if isinstance(new.content, Rules):
            yield Change("state", name, False, moved.old, moved.new, old, new, moved)
        else:
            yield Change(new.kind, f"{new.name} {name}", False, moved.old, moved.new, old, new, moved)


def _sides_of(mismatches: Sequence[Mismatch]) -> tuple[str, str]:
    old = [(mismatch.key, in_words(mismatch.old)) for mismatch in mismatches]
    new = [(mismatch.key, in_words(mismatch.new)) for mismatch in mismatches]
    return _on_one_line(old), _on_one_line(new)


def _on_one_line(entries: Sequence[tuple[str, str]]) -> str:
    """Joins keys and their values. A box's own text needs no key before it."""
    lines = [words if key in ("", "text") else f"{key}: {words}" for key, words in entries if words]
    return "; ".join(dict.fromkeys(lines))
