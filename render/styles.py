"""Holds the colours of a chart, and the measures of each kind of box."""

from __future__ import annotations

from typing import NamedTuple

from .diagram import Box, BoxKind

INK = "#1c2430"
FAINT_INK = "#4d5866"
PAPER = "#ffffff"
#: This colour marks the path of a run.
HIGHLIGHT = "#c2330f"


class BoxStyle(NamedTuple):
    """A box style gives the fill of a kind of box, and the padding around its text."""

    fill: str
    side_padding: float
    top_padding: float = 5.7
    #: This is the padding above and below the text, taken together.
    vertical_padding: float = 11
    #: The aligned boxes of a column are made equally wide.
    is_aligned: bool = False


_QUESTION = BoxStyle("#e6eefb", side_padding=13, is_aligned=True)
BOX_STYLES: dict[BoxKind, BoxStyle] = {
    "question": _QUESTION,
    "choice": _QUESTION,
    "case": _QUESTION,
    "action": BoxStyle("#fff6dc", side_padding=7, is_aligned=True),
    "call": BoxStyle("#fff6dc", side_padding=12, is_aligned=True),
    "end": BoxStyle("#e4e6e9", side_padding=11),
    "connector": BoxStyle(PAPER, side_padding=8, top_padding=4),
    "fork": BoxStyle(PAPER, side_padding=6),
    "label": BoxStyle(PAPER, side_padding=3, top_padding=1.5, vertical_padding=3),
    "key": BoxStyle(PAPER, side_padding=3, top_padding=3, vertical_padding=6),
}


def style_of(box: Box) -> BoxStyle:
    style = BOX_STYLES[box.kind]
    if box.is_cell:
        return BoxStyle(style.fill, side_padding=5, top_padding=1.7, vertical_padding=3.4)
    return style
