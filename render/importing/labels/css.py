"""Tells whether the CSS of a label, a box or a line makes it invisible."""

from __future__ import annotations

import re

Style = dict[str, str]

_ZERO = re.compile(r"(?:0+\.?0*|\.0+)(?:[a-z]+|%)?")
_TRANSPARENT = re.compile(
    r"transparent|#[\da-f]{3}0|#[\da-f]{6}00"
    r"|(?:rgb|hsl)a?\((?:[^,]+,[^,]+,[^,]+,|[^/]+/) *[0.]+%? *\)"
)


def parse_style(declarations: str) -> Style:
    """Reads `name: value; name: value`."""
    parts = (part.partition(":") for part in declarations.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in parts}


def is_transparent(colour: str) -> bool:
    return _TRANSPARENT.fullmatch(colour.strip().lower()) is not None


def leaves_no_ink(paint: str) -> bool:
    """Returns whether a line, a fill or Graphviz's text is invisible in this paint, such as `none`."""
    return is_transparent(paint) or paint.strip().lower() in ("none", "invis")


def is_zero(number: str) -> bool:
    return _ZERO.fullmatch(number) is not None


def hides_everything(style: Style) -> bool:
    """Returns whether an element hides all that it holds, whatever their own styles say."""
    return style.get("display") == "none" or is_zero(style.get("opacity", ""))


def hides_element(style: Style) -> bool:
    return hides_everything(style) or style.get("visibility") in ("hidden", "collapse")


def hides_words(style: Style) -> bool:
    return is_transparent(style.get("color", "")) or is_zero(style.get("font-size", ""))


def hides_line(style: Style) -> bool:
    is_blank = is_zero(style.get("stroke-width", "")) or is_zero(style.get("stroke-opacity", ""))
    return hides_element(style) or is_blank or leaves_no_ink(style.get("stroke", ""))
