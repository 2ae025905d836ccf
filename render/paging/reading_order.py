"""Finds the order in which boxes go onto pages, and which of them must stay together."""

from __future__ import annotations

from collections import defaultdict

from ..diagram import Box, Diagram
from ..layout import Plan

#: No page break parts a unit, such as a question with its answers, ends and connectors.
Unit = list[Box]


def sections_of(diagram: Diagram) -> list[list[Unit]]:
    """Returns the units of each section. A box with `turn_over` begins one, for all that follows it."""
    plan = Plan(diagram)
    section_of: dict[Box, int] = {}
    for box in plan.graph.order:
        earlier = [section_of[arrow.source] for arrow in plan.graph.entering[box]]
        section_of[box] = max(earlier) + box.turn_over if earlier else 0

    units: dict[Box, Unit] = {}
    for box in _in_reading_order(plan):
        units.setdefault(_head_of(box, plan), []).append(box)
    sections = defaultdict(list)
    for head, unit in units.items():
        sections[section_of[head]].append(unit)
    return [sections[number] for number in sorted(sections)]


def _in_reading_order(plan: Plan) -> list[Box]:
    """Sorts the boxes topologically, with each side branch before the rest of the main line."""
    missing = plan.graph.in_degrees()
    pending = plan.roots[::-1]
    order = []
    while pending:
        box = pending.pop()
        order.append(box)
        side_first = sorted(plan.graph.leaving[box], key=lambda arrow: arrow is not plan.side_edges.get(box))
        for arrow in reversed(side_first):
            missing[arrow.target] -= 1
            if not missing[arrow.target]:
                pending.append(arrow.target)
    return order


def _head_of(box: Box, plan: Plan) -> Box:
    entering = plan.graph.entering[box]
    if box.kind == "connector" and not entering:
        return plan.leaving[box][0].target
    if len(entering) != 1:
        return box
    source = entering[0].source
    leads_nowhere = box.kind in ("end", "connector")
    is_an_answer = source.fans_out and entering[0].exit_id is None
    return _head_of(source, plan) if leads_nowhere or is_an_answer else box
