"""This backend writes a picture as SVG, with real text and with ids that name the nodes and edges."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape
from typing import assert_never

from ..diagram import Arrow, Box, PrintedTable
from ..geometry import Point
from ..layout import Junction
from ..scene.shapes import Group, Pen, Picture, Polygon, Polyline, Shape, SvgFragment, TextLine, ungrouped
from ..styles import PAPER
from ..text.metrics import FONT_SIZE, text_width
from . import Drawing

_NAMESPACE = "http://www.w3.org/2000/svg"
_PADDING = 14
_PIXELS_PER_POINT = 4 / 3
_FONTS = "'Liberation Sans', Arial, Helvetica, sans-serif"
_RIGHT_TO_LEFT = "\u202b"
_END_OF_DIRECTION = "\u202c"
_UNSAFE_IN_ID = re.compile(r"[^\w-]")


def svg(picture: Picture) -> Drawing:
    return Drawing("\n".join([*_head(picture), *map(_element, picture.shapes), "</svg>\n"]).encode())


def svg_without_text_lines(picture: Picture) -> str:
    """Returns the SVG for a painter that sets the lines of text itself."""
    root = {
        "xmlns": _NAMESPACE,
        "viewBox": " ".join(map(_number, [picture.left, picture.top, picture.width, picture.height])),
        "stroke-linejoin": "round",
    }
    figures = [_element(shape) for shape in ungrouped(picture.shapes) if not isinstance(shape, TextLine)]
    return f"<svg {_attributes(root)}>{''.join(figures)}</svg>"


def _head(picture: Picture) -> list[str]:
    width = picture.width + 2 * _PADDING
    height = picture.height + 2 * _PADDING
    area = {
        "x": _number(picture.left - _PADDING),
        "y": _number(picture.top - _PADDING),
        "width": _number(width),
        "height": _number(height),
    }
    root = {
        "xmlns": _NAMESPACE,
        "lang": escape(picture.lang),
        "role": "graphics-document",
        "width": f"{width * _PIXELS_PER_POINT:.0f}",
        "height": f"{height * _PIXELS_PER_POINT:.0f}",
        "viewBox": " ".join(area.values()),
        "stroke-linejoin": "round",
        "font-family": _FONTS,
        "font-size": _number(FONT_SIZE),
    }
    return [
        f"<svg {_attributes(root)}>",
        f"<title>{escape(picture.title)}</title>",
        f"<desc>{escape(picture.description)}</desc>",
        f'<rect {_attributes(area)} fill="{PAPER}"/>',
    ]


def _group_opening(subject: Box | Arrow | Junction | PrintedTable | None) -> str:
    match subject:
        case Box(kind="key"):
            return '<g class="key">'
        case Box():
            return _box_opening(subject)
        case Arrow():
            return _arrow_opening(subject)
        case Junction():
            return f'<g class="{"joint" if subject.is_join else "bridge"}">'
        case PrintedTable():
            return f'<g class="table"><title>{escape(subject.title)}</title>'
        case None:
            return '<g class="frame">'
        case _:
            assert_never(subject)


def svg_id_of(box: Box) -> str:
    return _id("node", box.node_id, box.part)


def _box_opening(box: Box) -> str:
    attributes = {
        "id": svg_id_of(box),
        "class": f"node {box.kind}",
        "data-node": escape(box.node_id),
    }
    if box.visited:
        attributes["class"] += " taken"
    if box.current:
        attributes["class"] += " current"
    opening = f"<g {_attributes(attributes)}>"
    if box.text:
        words = f"{box.numbered_text}\n{box.small_print}".rstrip()
        opening += f"<title>{escape(words)}</title>"
    return opening


def _arrow_opening(arrow: Arrow) -> str:
    if arrow.exit_id is None:
        return '<g class="line">'
    attributes = {
        "id": _id("edge", arrow.source.node_id, arrow.exit_id),
        "class": "edge",
        "data-from": escape(arrow.source.node_id),
        "data-exit": escape(arrow.exit_id),
        "data-to": escape(arrow.target.node_id),
    }
    if arrow.taken:
        attributes["class"] += " taken"
    return f"<g {_attributes(attributes)}>"


def _id(prefix: str, *parts: str) -> str:
    """Returns an id such as `edge-climb.next`. A character that an id cannot hold is written like `.x3a`."""
    safe_parts = [_UNSAFE_IN_ID.sub(lambda found: f".x{ord(found[0]):x}", part) for part in parts if part]
    return f"{prefix}-{'.'.join(safe_parts)}"


def _element(shape: Shape) -> str:
    match shape:
        case Polygon():
            return f"<polygon {_figure_attributes(shape.points, shape.fill, shape.pen)}/>"
        case Polyline():
            return f"<polyline {_figure_attributes(shape.points, 'none', shape.pen)}/>"
        case TextLine():
            return _text_element(shape)
        case SvgFragment():
            return shape.markup
        case Group():
            return "\n".join([_group_opening(shape.subject), *map(_element, shape.shapes), "</g>"])
        case _:
            assert_never(shape)


def _figure_attributes(points: list[Point], fill: str, pen: Pen) -> str:
    pairs = " ".join([f"{_number(x)},{_number(y)}" for x, y in points])
    dashes = ' stroke-dasharray="4 3"' if pen.is_dashed else ""
    return f'points="{pairs}" fill="{fill}" stroke="{pen.colour}" stroke-width="{_number(pen.width)}"{dashes}'


def _text_element(line: TextLine) -> str:
    attributes = {"x": _number(line.start.x), "y": _number(line.start.y), "fill": line.colour}
    if line.size != FONT_SIZE:
        attributes["font-size"] = _number(line.size)
    is_exact = line.is_exact
    if is_exact and line.bold and line.regular:
        return f"<text {_attributes(attributes)}>{_number_and_text(line)}</text>"
    if is_exact:
        attributes |= _held_to(line.width())
    elif line.is_centred:
        attributes |= {"x": _number(line.start.x + line.width() / 2), "text-anchor": "middle"}
    return f"<text {_attributes(attributes)}>{_flowing_text(line)}</text>"


def _held_to(width: float) -> dict[str, str]:
    """Holds a text to its measure on a machine that has none of the fonts."""
    return {"textLength": _number(width), "lengthAdjust": "spacingAndGlyphs"}


def _number_and_text(line: TextLine) -> str:
    """Returns two spans that each have a place and a length, as viewers disagree on shared ones."""
    number = line.bold.rstrip()
    of_number = {"font-weight": "bold", **_held_to(text_width(number, bold=True))}
    of_text = {"x": _number(line.start.x + line.bold_width()), **_held_to(text_width(line.regular))}
    return f"{_span(number, of_number)} {_span(line.regular, of_text)}"


def _flowing_text(line: TextLine) -> str:
    if line.is_right_to_left:
        # Some viewers lose the direction between two spans.
        weight = "normal" if line.regular else "bold"
        return _span(f"{_RIGHT_TO_LEFT}{line.text}{_END_OF_DIRECTION}", {"font-weight": weight})
    if not line.regular:
        return _span(line.bold, {"font-weight": "bold"})
    bold = _span(line.bold.replace(" ", "\xa0"), {"font-weight": "bold"}) if line.bold else ""
    return bold + escape(line.regular, quote=False)


def _span(text: str, attributes: dict[str, str]) -> str:
    return f"<tspan {_attributes(attributes)}>{escape(text, quote=False)}</tspan>"


def _attributes(escaped_values: dict[str, str]) -> str:
    return " ".join([f'{name}="{value}"' for name, value in escaped_values.items()])


@lru_cache(maxsize=20_000)
def _number(value: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return f"{round(value, 1) + 0:.10g}"
