"""A chart may tie an arrow to a whole group. This module ties such arrows to the boxes in the group."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.messages import Message

from .sketch import Sketch, SketchArrow, SketchBox, short


def lead_arrows_into_groups(sketch: Sketch, members: dict[SketchBox, list[SketchBox]]) -> None:
    """Replaces each key of `members`, a box that stands for a group, by the group's boxes."""
    if not members:
        return
    entering, leaving = sketch.entering(), sketch.leaving()
    firsts, lasts = {}, {}
    for group, boxes in members.items():
        inside = set(boxes)
        entries = (box for box in boxes if all(arrow.source not in inside for arrow in entering[box]))
        firsts[group] = next(entries, boxes[0])
        lasts[group] = [box for box in boxes if not leaving[box]] or boxes[-1:]

    arrows: list[SketchArrow] = []
    for arrow in sketch.arrows:
        if groups := [end for end in (arrow.source, arrow.target) if end in members]:
            sketch.warn(arrow.line, Message("import-arrow-at-group", title=short(groups[0].text)))
        target = firsts.get(arrow.target, arrow.target)
        for source in lasts.get(arrow.source, [arrow.source]):
            arrows.append(replace(arrow, source=source, target=target))
        sketch.check_arrow_count(len(arrows), arrow.line)
    sketch.arrows = arrows
    sketch.remove(set(members))
