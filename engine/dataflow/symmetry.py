"""Symmetry reduction: decides which records are alike. Picks and the analysis both use this one definition.

Two records are alike if swapping them, each with the records that point to it, changes nothing observable. To
decide that, each record gets a canonical label, as in the AHU test for isomorphic trees. The label sums up
its fields, whether it is still in play, the vars that hold it, and the labels of the records that point to
it.

Equal labels prove that two records are alike. Unequal ones prove nothing, so a case in doubt is asked.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Hashable, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from ..model.declarations import ROSTER, ROWS, RecordList
from ..model.memory import Record, Row
from ..model.types import Value
from .reference_forest import Forest, forest_of, reachable_records

#: A number that stands for a description. Equal descriptions get equal labels.
Label = int
Groups = tuple[tuple[Record, ...], ...]


class Observables(NamedTuple):
    """What can still be observed of records from some point of a run on, besides their fields."""

    #: The slots of the vars that hold records and will be read.
    record_vars: tuple[int, ...] = ()
    #: The slots of the lists and vars whose order will decide something.
    ordered: frozenset[int] = frozenset()
    ids: bool = False
    #: Whether a removed record can be seen even if nothing holds it or points to it.
    removed: bool = False
    #: Whether the fields that records had at the start can be seen.
    start: bool = False
    #: Whether the record that has just been picked will only be looked at, and at most removed.
    order_independent_pick: bool = False

    def without_order(self, turn_slots: Container[int]) -> Observables:
        """Returns what is observable apart from the order of records, which the vars of loops also tell."""
        record_vars = tuple(slot for slot in self.record_vars if slot not in turn_slots)
        return self._replace(record_vars=record_vars, ordered=frozenset(), order_independent_pick=False)


_FIELDS_ONLY = Observables()


class _Shape(NamedTuple):
    """What the rows alone say of the observable records."""

    forest: Forest
    #: For each record, a label of its plain fields and its links.
    sorts: dict[Record, Label]


class Symmetry:
    """Labels the records of one run. It remembers its labels, so that they can be compared."""

    def __init__(self, record_lists: Mapping[int, RecordList]) -> None:
        """`record_lists` are the state's lists of records, by their slots."""
        self._list_slots = tuple(record_lists)
        self._has_references = any(record_list.references for record_list in record_lists.values())
        #: Looking up a new description gives it the next label.
        self._labels: defaultdict[Hashable, Label] = defaultdict(count().__next__)
        self._targets: dict[Hashable, set[Record | None]] = {}
        self._canonical_forms: dict[Hashable, Hashable] = {}
        self._row_labels: defaultdict[Row, Label] = defaultdict(count().__next__)
        #: The rows that were last labelled, and their labels. Drawing records does not change them.
        self._last_labelled: tuple[Sequence[Row], list[Label]] = ((), [])
        self._shapes: dict[Hashable, _Shape] = {}

    def groups(
        self, memory: Sequence[Value], observables: Observables, records: Sequence[Record], *, leaving: bool
    ) -> Groups:
        """Sorts records into alike ones. With `leaving`, one of them is about to be removed."""
        rows = memory[ROWS]
        if observables.ids or len({rows[record] for record in records}) == len(records):
            return tuple([(record,) for record in records])
        if (
            observables == _FIELDS_ONLY
            and not self.has_links(memory)
            and self._are_a_whole_list(memory, records)
        ):
            return _by_row(rows, records)
        places = self._places(memory, observables)
        marks = self._marks(memory, observables, places, records)
        lists = memory[ROSTER].lists
        # A record that others point to could be set apart from its twin by removing one of those.
        if places and (
            leaving or (observables.order_independent_pick and self._pointed_to(memory).isdisjoint(records))
        ):
            places = _runs_of_twins(places, marks, rows, set(records))
        groups: dict[Hashable, list[Record]] = {}
        for record in records:
            # Equal rows point to the very same records, so that nothing above the two has to be swapped.
            groups.setdefault(
                (rows[record], lists[record], marks.get(record), places.get(record)), []
            ).append(record)
        return tuple(map(tuple, groups.values()))

    def _are_a_whole_list(self, memory: Sequence[Value], records: Sequence[Record]) -> bool:
        return any(memory[slot] == records for slot in self._list_slots)

    def _marks(
        self,
        memory: Sequence[Value],
        observables: Observables,
        places: dict[Record, int],
        records: Sequence[Record],
    ) -> Mapping[Record, Hashable]:
        """Returns what tells these records apart, besides their rows and their own places."""
        if not observables.start and self._pointed_to(memory).isdisjoint(records):
            # With nothing below them, that can only be what holds them.
            return self._holdings(memory, observables)
        labels, _ = self._label_all(memory, observables, places, records)
        return labels

    def canonical_form(self, memory: Sequence[Value], observables: Observables) -> Hashable:
        """Returns a value that two memories share only if swapping records turns one into the other."""
        if observables == _FIELDS_ONLY and not self.has_links(memory):
            return self._multisets(memory)
        as_it_stands = (
            observables,
            *[memory[slot] for slot in (ROWS, ROSTER, *self._list_slots, *observables.record_vars)],
        )
        if observables.ids:
            return as_it_stands
        form = self._canonical_forms.get(as_it_stands)
        if form is None:
            form = self._canonical_forms[as_it_stands] = self._new_canonical_form(memory, observables)
        return form

    def has_links(self, memory: Sequence[Value]) -> bool:
        """Whether any record points to another."""
        return self._has_references and not self._pointed_to(memory) <= {None}

    def _multisets(self, memory: Sequence[Value]) -> Hashable:
        """Returns each list as a multiset of rows, which does where only their fields tell records apart."""
        rows, labels = self._last_labelled
        if rows is not memory[ROWS]:
            labels = list(map(self._row_labels.__getitem__, memory[ROWS]))
            self._last_labelled = (memory[ROWS], labels)
        lists = [memory[slot] or () for slot in self._list_slots]
        return tuple([tuple(sorted(map(labels.__getitem__, records))) for records in lists])

    def _new_canonical_form(self, memory: Sequence[Value], observables: Observables) -> Hashable:
        _, roots = self._label_all(memory, observables, self._places(memory, observables), ())
        lengths = [
            len(memory[slot]) if type(memory[slot]) is tuple else None for slot in observables.record_vars
        ]
        return (*sorted(roots), *lengths)

    def _pointed_to(self, memory: Sequence[Value]) -> set[Record | None]:
        if not self._has_references:
            return set()
        rows = memory[ROWS]
        targets = self._targets.get((rows, memory[ROSTER]))
        if targets is None:
            homes = zip(rows, memory[ROSTER].homes, strict=True)
            targets = self._targets[rows, memory[ROSTER]] = {
                row[column] for row, record_list in homes for column in record_list.references
            }
        return targets

    def _places(self, memory: Sequence[Value], observables: Observables) -> dict[Record, int]:
        """Returns where each record stands in its list, if that is observable."""
        places: dict[Record, int] = {}
        for slot in observables.ordered:
            if slot in self._list_slots:
                places.update(zip(memory[slot] or (), count()))
        return places

    def _label_all(
        self,
        memory: Sequence[Value],
        observables: Observables,
        places: dict[Record, int],
        offered: Sequence[Record],
    ) -> tuple[dict[Record, Label], list[Label]]:
        """Returns each record's label without its own place, and the roots' labels with their places."""
        holdings = self._holdings(memory, observables)
        shape = self._shape(
            memory, observables, None if observables.removed else frozenset([*holdings, *offered])
        )
        parents = shape.forest.parents
        labels = {}
        below: dict[Record | None, list[Label]] = {None: []}
        for record in shape.forest.order:
            description: Hashable = (shape.sorts[record], holdings.get(record))
            if record in below:
                description = (description, *sorted(below[record]))
            label = labels[record] = self._labels[description]
            if record in places:
                label = self._labels["at", label, places[record]]
            below.setdefault(parents.get(record), []).append(label)
        return labels, below[None]

    def _holdings(
        self, memory: Sequence[Value], observables: Observables
    ) -> dict[Record, tuple[Hashable, ...]]:
        """Returns for each record the list and the vars that hold it."""
        holdings: dict[Record, tuple[Hashable, ...]] = {}
        for slot in self._list_slots:
            holdings.update(dict.fromkeys(memory[slot] or (), (slot,)))
        for slot in observables.record_vars:
            held = memory[slot]
            if type(held) is not tuple:
                held = (held,)
            for index, record in enumerate(held):
                if record is not None:
                    holding = (slot, index) if slot in observables.ordered else slot
                    holdings[record] = (*holdings.get(record, ()), holding)
        return holdings

    def _shape(
        self, memory: Sequence[Value], observables: Observables, at_hand: frozenset[Record] | None
    ) -> _Shape:
        """Returns the cached shape of all records, or of those at hand and what they lead to."""
        key = (memory[ROWS], memory[ROSTER], observables.start, at_hand)
        shape = self._shapes.get(key)
        if shape is None:
            shape = self._shapes[key] = self._new_shape(memory, observables, at_hand)
        return shape

    def _new_shape(
        self, memory: Sequence[Value], observables: Observables, at_hand: frozenset[Record] | None
    ) -> _Shape:
        roster = memory[ROSTER]
        fields = []
        targets = []
        for record, row in enumerate(memory[ROWS]):
            record_list = roster.lists[record]
            versions = (row, roster.first_rows[record]) if observables.start else (row,)
            origin = roster.origin(record) if observables.start else None
            fields.append(
                (record_list, origin, *[_without(version, record_list.references) for version in versions])
            )
            targets.append([version[column] for version in versions for column in record_list.references])
        observable = range(len(fields)) if at_hand is None else reachable_records(at_hand, targets)
        forest = forest_of(observable, targets)
        sorts = {}
        for record in forest.order:
            sorts[record] = self._labels[fields[record], forest.links[record]]
        return _Shape(forest, sorts)


def _by_row(rows: Sequence[Row], records: Sequence[Record]) -> Groups:
    groups: defaultdict[Row, list[Record]] = defaultdict(list)
    for record in records:
        groups[rows[record]].append(record)
    return tuple(map(tuple, groups.values()))


def _without(row: Row, columns: dict[int, Value]) -> Row:
    if not columns:
        return row
    return tuple([cell for column, cell in enumerate(row) if column not in columns])


def _runs_of_twins(
    places: dict[Record, int], marks: Mapping[Record, Hashable], rows: Sequence[Row], offered: set[Record]
) -> dict[Record, int]:
    """Gives alike neighbours one place: whichever of them leaves, the list reads the same."""
    runs = dict(places)
    for previous, record in pairwise(places):
        are_twins = rows[previous] == rows[record] and marks.get(previous) == marks.get(record)
        if are_twins and offered.issuperset((previous, record)):
            runs[record] = runs[previous]
    return runs
