"""Removes boxes that are no steps: hidden or blank ones, captions, and dots where lines meet."""

from __future__ import annotations

from dataclasses import replace

from ..sketch import Sketch, SketchArrow, SketchBox


def dissolve_junctions(sketch: Sketch) -> None:
    _turn_headless_lines(sketch)
    _remove_unseen_boxes(sketch)
    _turn_captions_into_notes(sketch)
    entering, leaving = sketch.entering(), sketch.leaving()
    dissolved = set()
    for box in filter(_is_junction, sketch.boxes):
        ways_in, ways_out = entering[box], leaving[box]
        if box in sketch.starts or not _only_joins(ways_in, ways_out):
            continue
        dissolved.add(box)
        for way_in in ways_in:
            joined = [_joined(way_in, way_out) for way_out in ways_out]
            _substitute(leaving[way_in.source], way_in, joined)
            for arrow in joined:
                entering[arrow.target].append(arrow)
        for way_out in ways_out:
            entering[way_out.target].remove(way_out)
    sketch.remove(dissolved)
    sketch.arrows = [arrow for box in sketch.boxes for arrow in leaving[box]]


def _is_junction(box: SketchBox) -> bool:
    return box.shape in ("dot", "hidden") and not box.text


def _turn_headless_lines(sketch: Sketch) -> None:
    """Turns a line without a head to lead into a junction that an arrow leaves.

    That is meant if nothing else enters the junction, or if the line is the only way on from its box.
    """
    entering, leaving = sketch.entering(), sketch.leaving()
    for box in filter(_is_junction, sketch.boxes):
        if not any(arrow.has_head for arrow in leaving[box]):
            continue
        for arrow in leaving[box]:
            is_the_way_on = len(entering[arrow.target]) > 1 and not leaving[arrow.target]
            if not arrow.has_head and (not entering[box] or is_the_way_on):
                arrow.source, arrow.target = arrow.target, arrow.source


def _remove_unseen_boxes(sketch: Sketch) -> None:
    """Removes blank and hidden boxes. One stays as a dot if lines pass through it or have text."""
    entering, leaving = sketch.entering(), sketch.leaving()
    unseen = {box for box in sketch.boxes if not (box.text or entering[box] or leaving[box])}
    for box in sketch.boxes:
        if box.shape == "hidden":
            box.shape = "dot"
            has_words = any(arrow.label for arrow in entering[box] + leaving[box])
            if not has_words and not (entering[box] and leaving[box]):
                unseen.add(box)
                targets = (arrow.target for arrow in leaving[box] if arrow.has_head)
                sketch.marked_starts += (target for target in targets if target.text)
    sketch.remove(unseen)


def _turn_captions_into_notes(sketch: Sketch) -> None:
    """Makes notes of text with no outline and no lines, unless no step has an outline."""
    joined = sketch.connected_boxes()
    if any(box.has_outline for box in joined):
        captions = [box for box in sketch.boxes if not box.has_outline and box not in joined]
        for box in captions:
            sketch.add_note(box.text, box.line)
        sketch.remove(set(captions))


def _only_joins(ways_in: list[SketchArrow], ways_out: list[SketchArrow]) -> bool:
    """Returns whether the lines at a junction mean the same when they are joined without it."""
    if not ways_in or not ways_out or any(arrow.source is arrow.target for arrow in ways_out):
        return False
    return len(ways_out) == 1 or (len(ways_in) == 1 and not ways_in[0].label)


def _joined(way_in: SketchArrow, way_out: SketchArrow) -> SketchArrow:
    label = " ".join(filter(None, dict.fromkeys((way_in.label, way_out.label))))
    return replace(way_in, target=way_out.target, label=label, has_head=way_in.has_head or way_out.has_head)


def _substitute(arrows: list[SketchArrow], old: SketchArrow, new: list[SketchArrow]) -> None:
    place = arrows.index(old)
    arrows[place : place + 1] = new
