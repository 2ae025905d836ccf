"""Paints a scene as SVG with real text, and with ids and data attributes that name nodes and edges."""

from __future__ import annotations

import re
from html import escape
from typing import assert_never

from trampel.engine.messages import Message, translate

from ..diagram import Arrow, Box, Diagram, PrintedTable
from ..geometry import Point
from ..layout import Junction
from ..scene import Scene
from ..scene.shapes import PAPER, Pen, Picture, Polygon, Polyline, Shape, TextLine
from ..text.metrics import FONT_SIZE, text_width

_NAMESPACE = "http://www.w3.org/2000/svg"
_PADDING = 14
_PIXELS_PER_POINT = 4 / 3
_FONTS = "'Liberation Sans', Arial, Helvetica, sans-serif"
_RIGHT_TO_LEFT = "\u202b"
_END_OF_DIRECTION = "\u202c"


def svg(scene: Scene) -> str:
    diagram = scene.diagram
    lines = _head(scene, diagram.title, _description(diagram), diagram.lang)
    for group in scene.groups:
        lines.append(_group_opening(group.subject))
        lines += [_element(shape) for shape in group.shapes]
        lines.append("</g>")
    lines.append("</svg>")
    return "\n".join(lines) + "\n"


def plain_svg(picture: Picture, title: str, description: str, lang: str) -> str:
    return "\n".join([*_head(picture, title, description, lang), *map(_element, picture.shapes), "</svg>\n"])


def outlines_svg(scene: Picture) -> str:
    """All but the words, for a painter that sets those itself."""
    root = {
        "xmlns": _NAMESPACE,
        "viewBox": " ".join(map(_number, [scene.left, scene.top, scene.width, scene.height])),
        "stroke-linejoin": "round",
    }
    figures = [_element(shape) for shape in scene.shapes if not isinstance(shape, TextLine)]
    return f"<svg {_attributes(root)}>{''.join(figures)}</svg>"


def _head(scene: Picture, title: str, description: str, lang: str) -> list[str]:
    width = scene.width + 2 * _PADDING
    height = scene.height + 2 * _PADDING
    area = {
        "x": _number(scene.left - _PADDING),
        "y": _number(scene.top - _PADDING),
        "width": _number(width),
        "height": _number(height),
    }
    root = {
        "xmlns": _NAMESPACE,
        "lang": escape(lang),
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
        f"<title>{escape(title)}</title>",
        f"<desc>{escape(description)}</desc>",
        f'<rect {_attributes(area)} fill="{PAPER}"/>',
    ]


def _description(diagram: Diagram) -> str:
    """What a screen reader says of the whole."""
    node_ids = {box.node_id for box in diagram.boxes}
    texts = (" ".join(box.lines) for box in diagram.boxes if box.text)
    return translate(Message("drawing-description", count=len(node_ids), first=next(texts, "")), diagram.lang)


def _group_opening(subject: Box | Arrow | Junction | PrintedTable | None) -> str:
    match subject:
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


def _box_opening(box: Box) -> str:
    attributes = {
        "id": _id("node", box.node_id, box.part),
        "class": f"node {box.kind}",
        "data-node": escape(box.node_id),
    }
    if box.visited:
        attributes["class"] += " taken"
    if box.current:
        attributes["class"] += " current"
    opening = f"<g {_attributes(attributes)}>"
    if box.text:
        opening += f"<title>{escape(box.numbered_text)}</title>"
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
    """`node-climb`, `edge-climb.next`. A character that an id cannot hold becomes `.x3a`."""
    safe_parts = [re.sub(r"[^\w-]", _character_code, part) for part in parts if part]
    return f"{prefix}-{'.'.join(safe_parts)}"


def _character_code(found: re.Match[str]) -> str:
    return f".x{ord(found[0]):x}"


def _element(shape: Shape) -> str:
    match shape:
        case Polygon():
            return f"<polygon {_figure_attributes(shape.points, shape.fill, shape.pen)}/>"
        case Polyline():
            return f"<polyline {_figure_attributes(shape.points, 'none', shape.pen)}/>"
        case TextLine():
            return _text_element(shape)
        case _:
            assert_never(shape)


def _figure_attributes(points: list[Point], fill: str, pen: Pen) -> str:
    attributes = {
        "points": " ".join(f"{_number(point.x)},{_number(point.y)}" for point in points),
        "fill": fill,
        "stroke": pen.colour,
        "stroke-width": _number(pen.width),
    }
    return _attributes(attributes)


def _text_element(words: TextLine) -> str:
    attributes = {"x": _number(words.start.x), "y": _number(words.start.y), "fill": words.colour}
    if words.size != FONT_SIZE:
        attributes["font-size"] = _number(words.size)
    if words.is_exact and words.bold and words.regular:
        return f"<text {_attributes(attributes)}>{_number_and_text(words)}</text>"
    if words.is_exact:
        attributes |= _held_to(words.width())
    elif words.is_centred:
        attributes |= {"x": _number(words.start.x + words.width() / 2), "text-anchor": "middle"}
    return f"<text {_attributes(attributes)}>{_flowing_text(words)}</text>"


def _held_to(width: float) -> dict[str, str]:
    """Holds a text to its measure on a machine that has none of the fonts."""
    return {"textLength": _number(width), "lengthAdjust": "spacingAndGlyphs"}


def _number_and_text(words: TextLine) -> str:
    """Each has its own place and length, as viewers disagree on a length or space that spans share."""
    number = words.bold.rstrip()
    of_number = {"font-weight": "bold", **_held_to(text_width(number, bold=True))}
    of_text = {"x": _number(words.start.x + words.bold_width()), **_held_to(text_width(words.regular))}
    return f"{_span(number, of_number)} {_span(words.regular, of_text)}"


def _flowing_text(words: TextLine) -> str:
    if words.is_right_to_left:
        # Some viewers lose the direction between two spans.
        weight = "normal" if words.regular else "bold"
        return _span(f"{_RIGHT_TO_LEFT}{words.text}{_END_OF_DIRECTION}", {"font-weight": weight})
    if not words.regular:
        return _span(words.bold, {"font-weight": "bold"})
    bold = _span(words.bold.replace(" ", "\xa0"), {"font-weight": "bold"}) if words.bold else ""
    return bold + escape(words.regular, quote=False)


def _span(text: str, attributes: dict[str, str]) -> str:
    return f"<tspan {_attributes(attributes)}>{escape(text, quote=False)}</tspan>"


def _attributes(escaped_values: dict[str, str]) -> str:
    return " ".join(f'{name}="{value}"' for name, value in escaped_values.items())


def _number(value: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return f"{round(value, 1) + 0:.10g}"
