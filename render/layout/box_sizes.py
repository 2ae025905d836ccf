"""This step wraps the text of a box, and works out how large that makes the box."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..diagram import Box, BoxKind
from ..styles import style_of
from ..text.metrics import LINE_HEIGHT, text_width, widest
from ..text.wrapping import least_room, list_marker, wrap_all, wrap_evenly

#: This gap parts the text of a box from its small print and from its notes.
BLOCK_GAP = 3
#: Small print has this share of the font size, which is 7 points where a chart is printed smallest.
_SMALL_PRINT_SCALE = 0.875
#: An item of a list gets up to this width even among narrow boxes, as it reads best on one line.
_ROOM_FOR_AN_ITEM = 150
#: A fork without text is only a piece of its line, as a dot would look like a join.
_HEIGHT_OF_A_FORK = 2
_NARROWEST = 100
_LONGEST_WORD = 234
#: An end or label with fewer characters than this is wrapped to a share of the full width.
_SHORT_TEXT = 40
_SHORT_TEXT_SHARE = 0.62


class BoxLine(NamedTuple):
    """A `BoxLine` is one line of the wrapped text of a box."""

    bold: str = ""
    regular: str = ""
    #: The line begins this far from the left edge of the text. It is centred if this is None.
    indent: float | None = None
    #: This is the size of its type, as a share of the font size.
    scale: float = 1
    is_faint: bool = False

    @property
    def width(self) -> float:
        return (self.indent or 0) + (text_width(self.bold, bold=True) + text_width(self.regular)) * self.scale


class MeasuredBox(NamedTuple):
    """A `MeasuredBox` is the size of a box and its wrapped text. It has no position yet."""

    width: float
    height: float
    #: The blocks are the text, the small print and the notes, as far as the box has them.
    blocks: list[list[BoxLine]]
    text_width: float = 0


class _Content(NamedTuple):
    """The `_Content` of a box is all that its size depends on. An edit leaves that of most boxes as it is."""

    kind: BoxKind
    number: str | None
    text: str
    small_print: str
    notes: tuple[str, ...]
    marks: tuple[str, ...]
    is_cell: bool


def measure_box(box: Box, full_width: float) -> MeasuredBox:
    """Makes a box as narrow as its text allows. It exceeds `full_width` rather than cut a word."""
    content = _Content(box.kind, box.number, box.text, box.small_print, box.notes, box.marks, box.is_cell)
    return _measure(content, full_width)


@lru_cache(maxsize=4_000)
def _measure(content: _Content, full_width: float) -> MeasuredBox:
    box = Box(node_id="", **content._asdict())
    if box.kind == "fork" and not box.lines:
        return MeasuredBox(0, _HEIGHT_OF_A_FORK, blocks=[])
    style = style_of(box)
    room = _width_allowed(box, full_width) - 2 * style.side_padding
    text = box.numbered_text if box.has_tag else box.marked_text
    room = max(room, _least_room(text, box.prefix, bold=box.kind == "end"))
    blocks = [
        list(_lines_of_text(text, box.prefix, room, bold=box.kind == "end")),
        list(_lines_of_small_print(box.small_print, room)),
        [BoxLine(regular=note, is_faint=True) for note in wrap_all(box.notes, room)],
    ]
    blocks = [block for block in blocks if block]
    lines = [line for block in blocks for line in block]
    inner_width = max((line.width for line in lines), default=0)
    inner_height = sum(line.scale for line in lines) * LINE_HEIGHT + len(blocks[1:]) * BLOCK_GAP
    width = max(inner_width + 2 * style.side_padding, _width_for_marks(box))
    return MeasuredBox(width, inner_height + style.vertical_padding, blocks, inner_width)


def _least_room(text: str, number: str, *, bold: bool) -> float:
    items = [line for line in text.splitlines()[1:] if list_marker(line)]
    for_words = min(least_room(text, bold=bold), _LONGEST_WORD) + _extra_width_in_bold(number)
    return max(for_words, min(widest(items, bold=bold), _ROOM_FOR_AN_ITEM))


def _extra_width_in_bold(text: str) -> float:
    return text_width(text, bold=True) - text_width(text)


def _lines_of_text(text: str, number: str, room: float, *, bold: bool) -> Iterator[BoxLine]:
    """Yields the lines of a text that begins with the box's number, which is set in bold."""
    paragraphs = text.splitlines()
    is_a_list = any(map(list_marker, paragraphs[1:]))
    if is_a_list and number and list_marker(text[len(number) :]):
        paragraphs[:1] = [number, paragraphs[0][len(number) :]]
    for paragraph in paragraphs:
        marker = list_marker(paragraph) if is_a_list and not number else ""
        for line, indent in _hanging(paragraph, marker, room - _extra_width_in_bold(number), bold):
            bold_length = len(line) if bold else len(number)
            yield BoxLine(line[:bold_length], line[bold_length:], indent)
            number = ""


def _hanging(paragraph: str, marker: str, room: float, bold: bool) -> list[tuple[str, float | None]]:
    """Returns the lines of a paragraph with their indents. Those of a list's item hang from its marker."""
    if not marker:
        return [(line, None) for line in wrap_evenly(paragraph, room, bold=bold)]
    sign = f"{marker.strip()} "
    indent = text_width(sign, bold=bold)
    item = paragraph.removeprefix(marker)
    room = max(room - indent, min(least_room(item, bold=bold), _LONGEST_WORD))
    first, *others = wrap_evenly(item, room, bold=bold)
    return [(sign + first, 0), *((line, indent) for line in others)]


def _lines_of_small_print(text: str, room: float) -> Iterator[BoxLine]:
    room = max(room / _SMALL_PRINT_SCALE, _least_room(text, "", bold=False))
    for line in _lines_of_text(text, "", room, bold=False):
        yield line._replace(indent=line.indent and line.indent * _SMALL_PRINT_SCALE, scale=_SMALL_PRINT_SCALE)


def _width_allowed(box: Box, full_width: float) -> float:
    if box.kind == "connector":
        # On one line, so that a shorter page number never makes it wider.
        return _LONGEST_WORD
    is_short = not box.notes and len(box.text + box.small_print) < _SHORT_TEXT
    if box.kind in ("end", "label") and is_short and not box.is_cell:
        return max(full_width * _SHORT_TEXT_SHARE, _NARROWEST)
    return full_width


def _width_for_marks(box: Box) -> float:
    """Returns the width at which the marks on the top edge keep clear of the arrow in its middle."""
    if not box.has_tag:
        return 0
    return 2 * text_width(" ".join(box.marks), bold=True) + 44
