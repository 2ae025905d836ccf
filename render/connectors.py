"""Connectors: small boxes that stand in for a line that is not drawn, as on printed cards."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.messages import Message, translate

from .diagram import Arrow, Box, Diagram
from .grid import Grid
from .loops import loops_of


def cut_short(arrow: Arrow, text: str) -> Arrow:
    """The arrow, ending at a new connector in place of its target."""
    part = f"from-{arrow.source.node_id}-{arrow.exit_id}"
    connector = Box("connector", arrow.target.node_id, part, text=text, visited=arrow.taken)
    return replace(arrow, target=connector)


def entrance(box: Box, *, part: str, text: str, taken: bool) -> Arrow:
    """An arrow from a new connector into the box."""
    connector = Box("connector", box.node_id, part, text=text, visited=taken)
    return Arrow(connector, box, taken=taken)


def untangled(diagram: Diagram) -> Diagram:
    return _with_crossing_loops_cut(_with_start_marked(diagram))


def _with_start_marked(diagram: Diagram) -> Diagram:
    """A first box that arrows lead back to does not look like the start, so a connector says that it is."""
    start = diagram.boxes[0]
    if not any(arrow.target is start for arrow in diagram.arrows):
        return diagram
    text = translate(Message("drawing-start"), diagram.lang)
    way_in = entrance(start, part="start", text=text, taken=start.visited)
    return replace(diagram, boxes=[way_in.source, *diagram.boxes], arrows=[way_in, *diagram.arrows])


def _with_crossing_loops_cut(diagram: Diagram) -> Diagram:
    """A loop that would cross other lines ends in "back to 9", if its target has a number to go by."""
    replacements: dict[Arrow, Arrow] = {}
    for loop in loops_of(Grid(diagram)):
        number = loop.arrow.target.number or loop.arrow.target.case_numbers
        if loop.crossings and number:
            text = translate(Message("drawing-back-to", step=number), diagram.lang)
            replacements[loop.arrow] = cut_short(loop.arrow, text)
    connectors = [arrow.target for arrow in replacements.values()]
    arrows = [replacements.get(arrow, arrow) for arrow in diagram.arrows]
    return replace(diagram, boxes=diagram.boxes + connectors, arrows=arrows)
