"""Cuts a diagram with connectors: where a card turns over, and where a loop would cross other lines."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.messages import Message, translate

from .diagram import Arrow, Box, Diagram
from .grid import Grid, flow_order


def _cut(arrow: Arrow, text: str) -> Arrow:
    part = f"from-{arrow.source.node_id}-{arrow.exit_id}"
    return replace(arrow, target=Box("connector", arrow.target.node_id, part, text=text, visited=arrow.taken))


def untangled(diagram: Diagram) -> Diagram:
    """A loop that cannot get to the margin unhindered ends in "back to 9", as on printed cards.

    A first box that arrows lead back to gets a connector that marks it as the start.
    """
    start = diagram.boxes[0]
    if any(arrow.target is start for arrow in diagram.arrows):
        entry = Box(
            "connector",
            start.node_id,
            "start",
            text=translate(Message("drawing-start"), diagram.lang),
            visited=start.visited,
        )
        arrows = [Arrow(entry, start, taken=start.visited), *diagram.arrows]
        diagram = replace(diagram, boxes=[entry, *diagram.boxes], arrows=arrows)
    cuts = {
        loop.arrow: _cut(
            loop.arrow, translate(Message("drawing-back-to", step=loop.arrow.target.number), diagram.lang)
        )
        for loop in Grid(diagram).loops
        if loop.crossings and loop.arrow.target.number
    }
    boxes = diagram.boxes + [arrow.target for arrow in cuts.values()]
    return replace(diagram, boxes=boxes, arrows=[cuts.get(arrow, arrow) for arrow in diagram.arrows])


def pages(diagram: Diagram) -> list[Diagram]:
    """A box marked `turn_over` begins a page, and takes all that follows it along."""
    order, back = flow_order(diagram)
    sources: dict[Box, list[Box]] = {box: [] for box in order}
    for arrow in [arrow for arrow in diagram.arrows if arrow not in back]:
        sources[arrow.target].append(arrow.source)
    page: dict[Box, int] = {}
    for box in order:
        page[box] = max((page[source] + box.turn_over for source in sources[box]), default=0)
    count, lang = max(page.values()) + 1, diagram.lang
    found = [replace(diagram, boxes=[], arrows=[]) for _ in range(count)]
    for box in diagram.boxes:
        found[page[box]].boxes.append(box)
    letters: dict[Box, str] = {}
    for arrow in diagram.arrows:
        here, there = page[arrow.source], page[arrow.target]
        if here != there:
            if arrow.target not in letters:
                letters[arrow.target] = letter = chr(ord("A") + len(letters) % 26) * (len(letters) // 26 + 1)
                text = translate(Message("drawing-from-page", letter=letter, page=here + 1), lang)
                entry = Box("connector", arrow.target.node_id, "entry", text=text, visited=arrow.taken)
                found[there].boxes.insert(0 if there > here else len(found[there].boxes), entry)
                found[there].arrows.append(Arrow(entry, arrow.target, taken=arrow.taken))
            arrow = _cut(
                arrow,
                translate(Message("drawing-to-page", letter=letters[arrow.target], page=there + 1), lang),
            )
            found[here].boxes.append(arrow.target)
        found[here].arrows.append(arrow)
    if count == 1:
        return found
    return [
        replace(d, footer=d.footer + " · " + translate(Message("drawing-page", page=n, pages=count), lang))
        for n, d in enumerate(found, 1)
    ]
