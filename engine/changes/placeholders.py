"""Tells a text that is only reworded from one whose placeholders show other values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..messages.languages import pick_language

#: This lists what the placeholders of a text show, in their order and for each language.
Shown = Mapping[str, Sequence[object]]


def show_the_same(old: Shown, new: Shown, *, exactly: bool) -> bool:
    """Returns whether two texts show the same values. Unless `exactly`, one may show further values."""
    for lang in {*old, *new}:
        versions = [pick_language(shown, lang, ()) for shown in (old, new)]
        fewer, more = sorted(versions, key=len)
        if exactly and len(fewer) < len(more):
            return False
        if not _is_subsequence(fewer, more):
            return False
    return True


def _is_subsequence(fewer: Sequence[object], more: Sequence[object]) -> bool:
    remaining = iter(more)
    return all(value in remaining for value in fewer)
