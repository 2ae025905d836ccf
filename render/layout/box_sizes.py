"""This step wraps the text of a box, and works out how large that makes the box."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from ..diagram import Box
from ..styles import BOX_STYLES
from ..text.metrics import LINE_HEIGHT, text_width, widest
from ..text.wrapping import least_room, wrap_all, wrap_evenly

#: This gap parts the text of a box from its notes.
NOTE_GAP = 4
#: A fork without text is only a piece of its line, as a dot would look like a join.
_HEIGHT_OF_A_FORK = 2
_NARROWEST = 100
_LONGEST_WORD = 234
#: An end or label with fewer characters than this is wrapped to a share of the full width.
_SHORT_TEXT = 40
_SHORT_TEXT_SHARE = 0.62


@dataclass(frozen=True)
class MeasuredBox:
    """A `MeasuredBox` is the size of a box and its wrapped text. It has no position yet."""

    width: float
    height: float
    lines: list[str]
    notes: list[str]


@lru_cache(maxsize=4_000)
def measure_box(box: Box, full_width: float) -> MeasuredBox:
    """Makes a box as narrow as its text allows. It exceeds `full_width` rather than cut a word."""
    if box.kind == "fork" and not box.lines:
        return MeasuredBox(0, _HEIGHT_OF_A_FORK, lines=[], notes=[])
    style = BOX_STYLES[box.kind]
    bold = box.kind == "end"
    text = box.marked_text if box.kind == "label" else box.numbered_text

    # A box's number is set in bold, which is a little wider.
    around = 2 * style.side_padding + text_width(box.prefix, bold=True) - text_width(box.prefix)
    room = max(_width_allowed(box, full_width) - around, min(least_room(text, bold=bold), _LONGEST_WORD))
    lines = list(wrap_evenly(text, room, bold=bold))
    notes = wrap_all(box.notes, room)

    width = max(widest(lines, bold=bold), widest(notes)) + around
    height = (len(lines) + len(notes)) * LINE_HEIGHT + style.vertical_padding
    if lines and notes:
        height += NOTE_GAP
    return MeasuredBox(max(width, _width_for_marks(box)), height, lines, notes)


def _width_allowed(box: Box, full_width: float) -> float:
    if box.kind == "connector":
        # On one line, so that a shorter page number never makes it wider.
        return _LONGEST_WORD
    if box.kind in ("end", "label") and not box.notes and len(box.text) < _SHORT_TEXT:
        return max(full_width * _SHORT_TEXT_SHARE, _NARROWEST)
    return full_width


def _width_for_marks(box: Box) -> float:
    """Returns the width at which the marks on the top edge keep clear of the arrow in its middle."""
    if not box.has_tag:
        return 0
    return 2 * text_width(" ".join(box.marks), bold=True) + 44
