"""A laid-out chart as plain shapes and lines of text, which SVG, PDF and PNG then paint alike."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from trampel.engine.messages import Message, translate

from .diagram import FOOTNOTE, Arrow, Box, Diagram
from .layout import Frame, Point, Route, lay_out
from .metrics import LEADING, SIZE, Metrics
from .pages import untangled

INK, FAINT, PAPER, PATH = "#1c2430", "#4d5866", "#ffffff", "#c2330f"
FILLS = {"question": "#e6eefb", "case": "#e6eefb", "action": "#fff6dc", "call": "#fff6dc", "end": "#e4e6e9"}
_KEY = {
    "question": Message("drawing-question"),
    "action": Message("drawing-action"),
    "call": Message("drawing-call"),
    "end": Message("drawing-end"),
}
_MARGIN, _TITLE_SIZE = 2.0, 17.0


@dataclass(frozen=True)
class Shape:
    """A polygon, or without a fill an open line."""

    points: list[Point]
    fill: str | None
    stroke: str = INK
    weight: float = 1.0


@dataclass(frozen=True)
class Words:
    """A line of text from `x` on its baseline `y`: a bold part, then a regular one."""

    x: float
    y: float
    bold: str
    regular: str
    colour: str = INK
    size: float = SIZE

    def widths(self, metrics: Metrics) -> Point:
        return metrics.width(self.bold, True) * self.size / SIZE, metrics.width(
            self.regular
        ) * self.size / SIZE


@dataclass(frozen=True)
class Group:
    #: What it shows; None for the title, legend and footer.
    subject: Box | Arrow | None
    parts: list[Shape | Words] = field(default_factory=list)


@dataclass(frozen=True)
class Scene:
    diagram: Diagram
    metrics: Metrics
    groups: list[Group]
    left: float
    top: float
    width: float
    height: float


def scene_of(diagram: Diagram, metrics: Metrics) -> Scene:
    diagram = untangled(diagram)
    layout = lay_out(diagram, metrics)
    left, width = layout.left, max(layout.right - layout.left, 480 * metrics.stretch)
    title = metrics.wrap(diagram.title, width * SIZE / _TITLE_SIZE, True)
    top = -len(title) * _TITLE_SIZE * 1.2 - 14
    frame = Group(
        None,
        [
            Words(left, top + (n + 0.8) * _TITLE_SIZE * 1.2, line, "", size=_TITLE_SIZE)
            for n, line in enumerate(title)
        ],
    )
    bottom = _legend(diagram, metrics, frame, left, layout.height + 10, width)
    arrows = [
        _arrow(arrow, layout.routes[arrow]) for arrow in sorted(diagram.arrows, key=lambda arrow: arrow.taken)
    ]
    boxes = sorted(layout.frames.items(), key=lambda entry: (entry[1].middle, entry[1].x))
    groups = [frame, *arrows, *(_box(box, place, metrics) for box, place in boxes)]
    return Scene(diagram, metrics, groups, left - _MARGIN, top, width + 2 * _MARGIN, bottom - top + _MARGIN)


def _rounded(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    corners = [
        (right - radius, bottom - radius),
        (left + radius, bottom - radius),
        (left + radius, top + radius),
        (right - radius, top + radius),
    ]
    angles = [
        (corner, (6 * quarter + n) * math.pi / 12) for quarter, corner in enumerate(corners) for n in range(7)
    ]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for (x, y), angle in angles]


def _outline(kind: str, frame: Frame, visited: bool = False) -> list[Shape | Words]:
    """Each kind has a shape of its own, so that colour is not needed."""
    left, right, top, bottom = frame.x - frame.width / 2, frame.x + frame.width / 2, frame.y, frame.bottom
    fill, stroke = FILLS.get(kind, PAPER), PATH if visited else INK
    weight = 2.6 if visited else 2.0 if kind == "end" else 1.0
    points = [(left, top), (right, top), (right, bottom), (left, bottom)]
    if kind in ("question", "case"):
        cut = min(9, frame.width / 5)
        points = [
            (left + cut, top),
            (right - cut, top),
            (right, frame.middle),
            (right - cut, bottom),
            (left + cut, bottom),
            (left, frame.middle),
        ]
    elif kind in ("end", "fork"):
        points = _rounded(left, top, right, bottom, min(frame.height / 2, 12))
        fill = stroke if frame.height < LEADING and kind == "fork" else fill
    elif kind == "connector":
        points = [(left, top), (right, top), (right, bottom - 4), (frame.x, bottom), (left, bottom - 4)]
    elif kind == "otherwise":
        return []
    bars = [[(x, top), (x, bottom)] for x in (left + 5, right - 5) if kind == "call"]
    return [Shape(points, fill, stroke, weight), *(Shape(bar, None, stroke) for bar in bars)]


def _box(box: Box, frame: Frame, metrics: Metrics) -> Group:
    group = Group(box, _outline(box.kind, frame, box.visited))
    y = frame.y + {"otherwise": 1.5, "connector": 4}.get(box.kind, 5.7) + 0.78 * LEADING
    for n, line in enumerate(frame.lines + frame.notes):
        is_note = n >= len(frame.lines)
        split = 0 if is_note else len(line) if box.kind == "end" else 0 if n else len(box.prefix)
        words = Words(
            0,
            y + n * LEADING + 4 * (is_note and bool(frame.lines)),
            line[:split],
            line[split:],
            FAINT if is_note else INK,
        )
        group.parts.append(
            Words(frame.x - sum(words.widths(metrics)) / 2, words.y, words.bold, words.regular, words.colour)
        )
    if box.marks:
        marks = " ".join(box.marks)
        right = frame.x + frame.width / 2 - 9
        left = right - metrics.width(marks, True) - 6
        group.parts.append(Shape(_rounded(left, frame.y - 7, right, frame.y + 5, 3), INK))
        group.parts.append(Words(left + 3, frame.y + 2.6, marks, "", PAPER))
    return group


def _arrow(arrow: Arrow, route: Route) -> Group:
    colour, weight = (PATH, 2.4) if arrow.taken else (INK, 1.0)
    group = Group(arrow, [Words(*route.label, "", arrow.label, colour)] if arrow.label else [])
    if route.joint:
        x, y = route.joint
        group.parts.append(Shape(_rounded(x - 2, y - 2, x + 2, y + 2, 2), colour, colour))
    *points, (x, y) = route.points
    if arrow.target.kind in ("fork", "otherwise"):
        group.parts.append(Shape(route.points, None, colour, weight))
        return group
    dx, dy = (0, 1) if abs(points[-1][0] - x) < 0.01 else (1, 0)
    tip, base = (x - 1.6 * dx, y - 1.6 * dy), (x - 8 * dx, y - 8 * dy)
    head = [tip, (base[0] - 2.8 * dy, base[1] - 2.8 * dx), (base[0] + 2.8 * dy, base[1] + 2.8 * dx)]
    group.parts.extend([Shape([*points, base], None, colour, weight), Shape(head, colour, colour)])
    return group


def _legend(diagram: Diagram, metrics: Metrics, group: Group, left: float, y: float, width: float) -> float:
    """Adds the key to shapes and marks, and the footer. Returns where they end."""
    lang, x = diagram.lang, left
    group.parts.append(Shape([(left, y), (left + width, y)], None, FAINT, 0.5))
    kinds = {"question" if box.kind == "case" else box.kind for box in diagram.boxes}
    for kind in [kind for kind in ("question", "action", "call", "end") if kind in kinds]:
        group.parts.extend(
            [
                *_outline(kind, Frame(24, 11, [], [], x + 12, y + 6)),
                Words(x + 28, y + 15, "", translate(_KEY[kind], lang)),
            ]
        )
        x += metrics.width(translate(_KEY[kind], lang)) + 40
    used = {mark for box in diagram.boxes for mark in box.marks} | {arrow.mark for arrow in diagram.arrows}
    used |= {FOOTNOTE for box in diagram.boxes if box.kind == "end" and box.text.endswith(FOOTNOTE)}
    entries = [
        (mark, line) for mark, text in diagram.legend.items() if mark in used for line in text.splitlines()
    ]
    group.parts.extend([Words(x, y + 15, "", translate(Message("drawing-marks"), lang))] if entries else [])
    y, indent = y + 20, metrics.width("R00", True) + 4
    for mark, text in entries:
        group.parts.append(Words(left, y + LEADING, mark, ""))
        for line in metrics.wrap(text, width - indent):
            y += LEADING
            group.parts.append(Words(left + indent, y, "", line))
    y += 4
    for line in metrics.wrap(diagram.footer, width):
        y += LEADING
        group.parts.append(Words(left, y, "", line, FAINT))
    return y + 3
