"""Decides whether the boxes that players meet in two runs are the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...changes import Shown, show_the_same
from ...model.formulas import Template


class ShownBox(NamedTuple):
    """A box, an answer or an option under `afterwards`, with the values that its text shows."""

    #: The names that lead to it.
    id: tuple[str, ...]
    #: Its text as written, in each language.
    words: frozenset[str]
    shown: Shown
    is_end: bool = False
    #: The outcome of an end, and whether that is only the id of the box.
    outcome: str = ""
    is_named_after_its_box: bool = False
    #: Whether it is the label of an arrow or small print, of which only the values count.
    is_a_label: bool = False

    def matches(self, other: ShownBox) -> bool:
        """Whether players do the same in both. A box is the same box if its id or its text is."""
        if self.is_end != other.is_end or (self.id != other.id and self.words.isdisjoint(other.words)):
            return False
        is_only_renamed = self.is_named_after_its_box and other.is_named_after_its_box
        if self.outcome != other.outcome and not is_only_renamed:
            return False
        return self.shown == other.shown or show_the_same(self.shown, other.shown, exactly=self.is_end)


def words_of(text: Template | None) -> frozenset[str]:
    versions = text.as_written.versions.values() if text else ()
    return frozenset(filter(None, (" ".join(version.split()) for version in versions)))


def all_match(old: Sequence[ShownBox], new: Sequence[ShownBox]) -> bool:
    """Whether two runs have passed the same boxes, and read the same values on the arrows that both took."""
    labels = {box.id: box for box in old if box.is_a_label}
    if not all(labels[box.id].matches(box) for box in new if box.is_a_label and box.id in labels):
        return False
    old_boxes, new_boxes = ([box for box in boxes if not box.is_a_label] for boxes in (old, new))
    return len(old_boxes) == len(new_boxes) and all(map(ShownBox.matches, old_boxes, new_boxes))


def pair_up(old: Sequence[ShownBox], new: Sequence[ShownBox]) -> list[tuple[int, int]] | None:
    """Pairs the places of options whose order does not count. Returns None if one is left over.

    Players go by what they read, so equal texts are paired first and equal ids then.
    """
    unpaired = dict(enumerate(new))
    pairs: dict[int, int] = {}
    for are_partners in (_have_id_and_text, _have_one_text, _have_one_id):
        for place, box in enumerate(old):
            partners = [number for number, other in unpaired.items() if are_partners(box, other)]
            if partners and place not in pairs:
                pairs[place] = partners[0]
                del unpaired[partners[0]]
    if unpaired or len(pairs) < len(old):
        return None
    if not all(old[place].matches(new[partner]) for place, partner in pairs.items()):
        return None
    return sorted(pairs.items())


def _have_one_id(old: ShownBox, new: ShownBox) -> bool:
    return old.id == new.id


def _have_one_text(old: ShownBox, new: ShownBox) -> bool:
    return not old.words.isdisjoint(new.words)


def _have_id_and_text(old: ShownBox, new: ShownBox) -> bool:
    return _have_one_id(old, new) and _have_one_text(old, new)
