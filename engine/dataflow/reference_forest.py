"""Arranges records in trees by their references, so that they can be compared without their numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass

from ..model.memory import Record
from ..reachability import reachable

#: For each record, what its reference fields point to.
Targets = Sequence[Sequence[Record | None]]


@dataclass(frozen=True)
class Forest:
    """Records in trees: each hangs below one record that it points to, as a rider does below a horse.

    A reference that does not fit into a tree, being a second one or closing a circle, names its target by
    number. That target is pinned: it is itself, and like no other record.
    """

    parents: Mapping[Record, Record]
    #: Each record comes after all that hang below it.
    order: Sequence[Record]
    #: For each record: where its references point, and its own number if it is pinned.
    links: Mapping[Record, Hashable]


def forest_of(records: Collection[Record], targets: Targets) -> Forest:
    """Arranges the records in trees. All their targets must be among them."""
    parents = _choose_parents(records, targets)
    if not parents:
        return Forest({}, list(records), {record: tuple(targets[record]) for record in records})
    order = _children_first(records, parents)
    in_circles = sorted(set(records).difference(order))
    for record in in_circles:
        del parents[record]
    pinned: set[Record | None] = set()
    for record in records:
        pinned.update(target for target in targets[record] if target != parents.get(record))
    links = {
        record: _links(record, targets[record], parents.get(record), record in pinned) for record in records
    }
    return Forest(parents, [*order, *in_circles], links)


def _choose_parents(records: Collection[Record], targets: Targets) -> dict[Record, Record]:
    """Takes each record's least shared target as its parent, as pinning a much shared one loses least."""
    referrer_counts = Counter(target for record in records for target in targets[record])
    parents = {}
    for record in records:
        if candidates := [target for target in targets[record] if target is not None]:
            parents[record] = min(candidates, key=referrer_counts.__getitem__)
    return parents


def _children_first(records: Collection[Record], parents: Mapping[Record, Record]) -> list[Record]:
    """Sorts the records topologically, and leaves out those that stand in a circle."""
    children_left = Counter(parents.values())
    order = [record for record in records if not children_left[record]]
    for record in order:
        if record in parents:
            parent = parents[record]
            children_left[parent] -= 1
            if not children_left[parent]:
                order.append(parent)
    return order


def _links(
    record: Record, targets: Sequence[Record | None], parent: Record | None, is_pinned: bool
) -> Hashable:
    links: list[Hashable] = []
    for target in targets:
        if target is not None and target == parent:
            links.append("parent")
        else:
            links.append(target)
    if is_pinned:
        links.append(("pinned", record))
    return tuple(links)


def reachable_records(records: Collection[Record], targets: Targets) -> list[Record]:
    """Returns the records, and all that their references lead to, in the order of their numbers."""
    return sorted(
        reachable(records, lambda record: [target for target in targets[record] if target is not None])
    )
