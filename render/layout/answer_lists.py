"""This step sets the answers of a question below each other, if too many would stand side by side."""

from __future__ import annotations

from dataclasses import replace

from ..diagram import Arrow, Box, Diagram
from ..graphs import edges_by
from .labels import label_box


def with_answer_lists(diagram: Diagram, most_side_by_side: int) -> Diagram:
    """Turns each answer of a long list into a box on a rail, whose arrow leaves sideways."""
    fans = edges_by(lambda arrow: arrow.source, (arrow for arrow in diagram.arrows if arrow.source.fans_out))
    lists = {box: arrows for box, arrows in fans.items() if len(arrows) > most_side_by_side}
    if not lists:
        return diagram

    boxes = []
    arrows = [arrow for arrow in diagram.arrows if arrow.source not in lists]
    replaced: dict[Box, Box] = {}
    for question, branches in lists.items():
        last_taken = max((place for place, branch in enumerate(branches) if branch.taken), default=-1)
        above = question
        for place, branch in enumerate(branches):
            if branch.exit_id is None:
                answer = replaced[branch.target] = replace(branch.target, kind="case")
            else:
                answer = label_box(branch, "case")
                arrows.append(replace(branch, source=answer, word="", mark=None))
            boxes.append(answer)
            arrows.append(Arrow(above, answer, taken=place <= last_taken, is_rail=True))
            above = answer
    return replace(
        diagram,
        boxes=[box for box in diagram.boxes if box not in replaced] + boxes,
        arrows=[
            replace(arrow, source=replaced[arrow.source]) if arrow.source in replaced else arrow
            for arrow in arrows
        ],
    )
