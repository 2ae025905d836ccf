"""A connector is a small box that stands in for a line that is not drawn, as on printed cards."""

from __future__ import annotations

import textwrap
from dataclasses import replace

from trampel.engine.messages import Message, translate

from ..diagram import Arrow, Box, Diagram
from . import Plan

#: A loop that goes back by more boxes than this would hardly fit a page.
_FAR = 20


def ending_at_connector(arrow: Arrow, text: str) -> Arrow:
    """Returns the arrow with a new connector in place of its target."""
    part = f"from-{arrow.source.node_id}-{arrow.exit_id or arrow.target.part}"
    connector = Box("connector", arrow.target.node_id, part, text=text, visited=arrow.taken)
    return replace(arrow, target=connector, wants_connector=False)


def entrance(box: Box, text: str, *, taken: bool, part: str = "entry") -> Arrow:
    """Returns an arrow from a new connector into the box."""
    connector = Box("connector", box.node_id, part, text=text, visited=taken)
    return Arrow(connector, box, taken=taken)


def with_start_marked(diagram: Diagram) -> Diagram:
    """Adds a connector "Start" if arrows lead back to the first box, which then looks like any."""
    start = diagram.boxes[0]
    if not diagram.has_the_start or not any(arrow.target is start for arrow in diagram.arrows):
        return diagram
    text = translate(Message("drawing-start"), diagram.lang)
    way_in = entrance(start, text, taken=start.visited, part="start")
    return replace(diagram, boxes=[way_in.source, *diagram.boxes], arrows=[way_in, *diagram.arrows])


def with_wanted_connectors(diagram: Diagram) -> Diagram:
    wanted = [arrow for arrow in diagram.arrows if arrow.wants_connector and arrow.target.kind != "end"]
    if not wanted:
        return diagram
    return _cut(diagram, wanted, Plan(diagram))


def with_far_loops_cut(diagram: Diagram, plan: Plan) -> Diagram | None:
    """Returns the diagram with connectors for its long back edges, or None if it has none."""
    far = [
        arrow
        for arrow in plan.graph.back_edges
        if _number_of(arrow.target) and plan.depth[arrow.source] - plan.depth[arrow.target] > _FAR
    ]
    return _cut(diagram, far, plan) if far else None


def _number_of(box: Box) -> str | None:
    return box.number or box.case_numbers


def _cut(diagram: Diagram, arrows: list[Arrow], plan: Plan) -> Diagram:
    """Returns the diagram with each of the arrows ending in a connector such as "back to 9" or "on to 9"."""
    replacements = {}
    for arrow in arrows:
        step = _number_of(arrow.target) or f"“{textwrap.shorten(arrow.target.text, 40, placeholder=' …')}”"
        message = Message("drawing-on-to", step=step)
        if arrow in plan.back_edges:
            message = Message("drawing-back-to", step=step)
        replacements[arrow] = ending_at_connector(arrow, translate(message, diagram.lang))
    return replace(
        diagram,
        boxes=diagram.boxes + [arrow.target for arrow in replacements.values()],
        arrows=[replacements.get(arrow, arrow) for arrow in diagram.arrows],
    )
