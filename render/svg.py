"""Paints a scene as SVG with real text, and with ids and data attributes that name nodes and edges."""

from __future__ import annotations

import re
from html import escape

from trampel.engine.messages import Message, translate

from .diagram import Arrow, Box
from .metrics import SIZE, Metrics, is_measurable
from .scene import PAPER, Scene, Shape, Words

_PADDING = 14
_PIXELS_PER_POINT = 4 / 3


def svg(scene: Scene) -> str:
    diagram = scene.diagram
    x, y = scene.left - _PADDING, scene.top - _PADDING
    width, height = scene.width + 2 * _PADDING, scene.height + 2 * _PADDING
    first = next((" ".join(box.lines) for box in diagram.boxes if box.text), "")
    boxes = len({box.node_id for box in diagram.boxes})
    description = translate(Message("drawing-description", boxes=boxes, first=first), diagram.lang)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" lang="{escape(diagram.lang)}" role="graphics-document" '
        f'width="{width * _PIXELS_PER_POINT:.0f}" height="{height * _PIXELS_PER_POINT:.0f}" '
        f'viewBox="{_n(x)} {_n(y)} {_n(width)} {_n(height)}" stroke-linejoin="round" '
        f'font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" font-size="{_n(SIZE)}">',
        f"<title>{escape(diagram.title)}</title>",
        f"<desc>{escape(description)}</desc>",
        f'<rect x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}" fill="{PAPER}"/>',
    ]
    for group in scene.groups:
        lines.append(_opening(group.subject))
        lines += [
            _shape(part) if isinstance(part, Shape) else _words(part, scene.metrics) for part in group.parts
        ]
        lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""])


def _n(number: float) -> str:
    return f"{round(number, 1) + 0:.10g}"


def _id(kind: str, *parts: str) -> str:
    """`node-climb`, `edge-climb.next`. A character that an id cannot hold becomes `.x3a`."""
    safe = (re.sub(r"[^\w-]", lambda found: f".x{ord(found[0]):x}", part) for part in parts if part)
    return f"{kind}-{'.'.join(safe)}"


def _opening(subject: Box | Arrow | None) -> str:
    title = ""
    if isinstance(subject, Box):
        classes = f"node {subject.kind}{' taken' * subject.visited}"
        attributes = {
            "id": _id("node", subject.node_id, subject.part),
            "class": classes,
            "data-node": subject.node_id,
        }
        title = f"<title>{escape(subject.prefix + subject.text)}</title>" if subject.text else ""
    elif subject and subject.exit_id is not None:
        attributes = {
            "id": _id("edge", subject.source.node_id, subject.exit_id),
            "class": f"edge{' taken' * subject.taken}",
        }
        attributes |= {
            "data-from": subject.source.node_id,
            "data-exit": subject.exit_id,
            "data-to": subject.target.node_id,
        }
    else:
        attributes = {"class": "line" if subject else "frame"}
    return "<g" + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items()) + f">{title}"


def _shape(shape: Shape) -> str:
    points = " ".join(f"{_n(x)},{_n(y)}" for x, y in shape.points)
    paint = f'fill="{shape.fill or "none"}" stroke="{shape.stroke}" stroke-width="{_n(shape.weight)}"'
    return f'<{"polygon" if shape.fill else "polyline"} points="{points}" {paint}/>'


def _words(words: Words, metrics: Metrics) -> str:
    attributes = f'x="{_n(words.x)}" y="{_n(words.y)}" fill="{words.colour}"'
    attributes += f' font-size="{_n(words.size)}"' if words.size != SIZE else ""
    if is_measurable(words.bold + words.regular):
        # Holds the line to its measure on a machine that has none of the fonts.
        attributes += f' textLength="{_n(sum(words.widths(metrics)))}" lengthAdjust="spacingAndGlyphs"'
    bold = f'<tspan font-weight="bold">{escape(words.bold, False)}</tspan>' if words.bold else ""
    return f"<text {attributes}>{bold}{escape(words.regular, False)}</text>"
