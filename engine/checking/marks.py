"""Finds the boxes and settings that each house rule has changed, so that they are marked as not printed.

The rules are checked once without any house rule, and again with each one more. What a house rule has
changed is the difference between the models before and after it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..changes import (
    NAMED_KINDS,
    Change,
    Part,
    PartKey,
    changes,
    follows_from_a_term,
    is_only_checked,
    split_into_parts,
)
from ..model.charts import AnswersNode
from ..model.declarations import Declaration, has_players
from ..model.formulas import ModifierRow, Modifiers
from ..model.rules import Rules
from ..model.tables import Table
from ..model.types import Member
from ..reading.tree import Map, Scalar
from ..source import Source, Span

#: This stands in place of an attribute's name for the enum value as a whole.
WHOLE_VALUE = ""
_STARTED_FLOW: PartKey = ("flow", ("",))


@dataclass
class HouseRuleMarks:
    """HouseRuleMarks give the last house rule that changed the logic of each thing."""

    #: The house rules are merged in this order.
    order: Sequence[Source] = ()
    #: This has settings, terms, tables, modifiers and dice, by name.
    entries: dict[str, Source] = field(default_factory=dict)
    #: This has boxes, by the path of their chart and their id.
    boxes: dict[tuple[Path, str], Source] = field(default_factory=dict)
    #: This has the attributes of enum values, by the place of the value and the attribute's name.
    attributes: dict[tuple[Span | None, str], Source] = field(default_factory=dict)
    #: For the path of a chart, this has those with a change that no single box stands for, as of a default.
    charts: dict[Path, list[Source]] = field(default_factory=dict)
    #: This has all parts that each house rule changes, in logic or in wording.
    parts: dict[Source, set[PartKey]] = field(default_factory=dict)

    def own_key(self, house_rule: Source, entry: Map, name: str) -> Scalar | None:
        """Returns the entry's key of that name, if this house rule or a later one wrote it."""
        key = entry.key(name) if name in entry else None
        return key if key and key.span.source in self.order[self.order.index(house_rule) :] else None

    def unexplained(self, house_rule: Source | None, entry: Map, key: str = "ruling") -> Source | None:
        """Returns the house rule that has changed the entry, unless it names a ruling under this key."""
        return None if house_rule is None or self.own_key(house_rule, entry, key) else house_rule


class _Target(NamedTuple):
    """A _Target is the part that carries the mark for a change."""

    part: PartKey
    #: For an enum value, this is the attribute that has changed.
    attribute: str = WHOLE_VALUE


def find_marks(
    rules: Rules, order: Sequence[Source], stages: Iterable[tuple[Source, Rules | None, Rules | None]]
) -> HouseRuleMarks:
    """Marks what each house rule changes.

    `stages` has each house rule with the rules before and after it, which are None if they cannot load.
    """
    marks = HouseRuleMarks(order)
    final_parts = split_into_parts(rules, {})
    for house_rule, before, after in stages:
        found = changes(before, after or rules) if before else []
        marks.parts[house_rule] = {(change.part.kind, change.part.path) for change in found}
        for target in _targets(before, after or rules, found):
            if part := final_parts.get(target.part):
                _add_mark(marks, part, target.attribute, house_rule)
    return marks


def _add_mark(marks: HouseRuleMarks, part: Part, attribute: str, house_rule: Source) -> None:
    if isinstance(part.content, Member):
        marks.attributes[part.content.span, attribute] = house_rule
    elif part.chart and part.node:
        marks.boxes[part.chart.path, part.node.id] = house_rule
    elif part.chart:
        marks.charts.setdefault(part.chart.path, []).append(house_rule)
    else:
        marks.entries[part.name] = house_rule


def _targets(before: Rules | None, after: Rules, found: Sequence[Change]) -> Iterator[_Target]:
    if before is None:
        yield _Target(_STARTED_FLOW)
        return
    old_parts = split_into_parts(before, {})
    for change in found:
        if change.can_change_a_run and not follows_from_a_term(change, found, after):
            yield from _targets_of(change, old_parts.__contains__)
            if is_only_checked(change, after):
                yield _Target(_STARTED_FLOW)


def _targets_of(change: Change, was_there: Callable[[PartKey], bool]) -> Iterator[_Target]:
    part = change.part
    if part.node and not (isinstance(part.node, AnswersNode) and part.node.chooses_start):
        yield _Target(("box", part.path[:2]))
    elif _is_new_by_itself(change, was_there):
        return
    elif change.after and isinstance(part.content, Member):
        for attribute in _changed_attributes(change, part.content):
            yield _Target((part.kind, part.path), attribute)
    elif isinstance(part.content, ModifierRow) and change.before is None:
        yield _Target((part.kind, part.path))
    elif part.kind in NAMED_KINDS:
        yield _Target((part.kind, part.path[:1]))
    elif part.chart:
        yield _Target(("flow", part.path[:1]))
    else:
        yield _Target(_STARTED_FLOW)


def _is_new_by_itself(change: Change, was_there: Callable[[PartKey], bool]) -> bool:
    """Returns whether the change adds something that acts only through the boxes and terms using it.

    A table or a list of modifiers does too, but it is printed by itself, and so needs a mark of its own.
    """
    part = change.part
    if change.before or part.kind in ("check", "afterwards") or isinstance(part.content, Table | Modifiers):
        return False
    if not isinstance(part.content, Declaration):
        # A new row is part of an old table, and a new enum value part of an old declaration.
        return len(part.path) == 1 or not was_there((part.kind, part.path[:-1]))
    if part.kind != "state":
        return True
    is_a_required_field = part.content.needs_value and was_there((part.kind, part.path[:-1]))
    return not is_a_required_field and not has_players(part.content)


def _changed_attributes(change: Change, new: Member) -> list[str]:
    old = change.before and change.before.content
    if not isinstance(old, Member):
        return [WHOLE_VALUE, *new.attributes]
    return [name for name, value in new.attributes.items() if value != old.attributes.get(name, value)]
