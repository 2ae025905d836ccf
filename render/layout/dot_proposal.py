"""Asks Graphviz's dot how it would order and rank a chart, where there is one, and puts that as choices."""

from __future__ import annotations

import shutil
import subprocess
import threading
from contextlib import suppress

from ..diagram import Arrow, Box
from .choices import Choices, Decision
from .grid import Side
from .plan import Plan

#: dot's time grows faster than a chart.
_MOST_ARROWS = 250
_SECONDS = 10
#: Graphviz is not made for threads, and the web page has some.
_ONE_AT_A_TIME = threading.Lock()


def proposal_of_dot(plan: Plan) -> Choices:
    """Empty without Graphviz."""
    if len(plan.arrows) > _MOST_ARROWS:
        return {}
    numbers = {box: number for number, box in enumerate(plan.leaving)}
    nodes = [line.split() for line in _plain_layout(_source(plan, numbers))]
    places = {fields[1]: (float(fields[2]), float(fields[3])) for fields in nodes if fields[:1] == ["node"]}
    if not places:
        return {}
    x: dict[Box | Arrow, float] = {box: places[f"b{number}"][0] for box, number in numbers.items()}
    x |= {arrow: places[f"a{number}"][0] for number, arrow in enumerate(plan.arrows)}
    return {
        **_order(plan, x),
        **_waiting_joins(plan, {box: places[f"b{number}"][1] for box, number in numbers.items()}),
    }


def _source(plan: Plan, numbers: dict[Box, int]) -> str:
    """Each arrow gets a node of its own, which tells where it runs. One that leads back is turned round."""
    statements = ['splines=none; node [shape=point, label=""]']
    for box, number in numbers.items():
        has_cases = any(arrow.target.kind == "case" for arrow in plan.leaving[box])
        statements.append(f"b{number} [ordering=out]" if has_cases else f"b{number}")
    for number, arrow in enumerate(plan.arrows):
        upper, lower = (
            (arrow.target, arrow.source) if arrow in plan.back_arrows else (arrow.source, arrow.target)
        )
        statements.append(f"b{numbers[upper]} -> a{number} -> b{numbers[lower]}")
    return f"digraph {{ {'; '.join(statements)} }}"


def _order(plan: Plan, x: dict[Box | Arrow, float]) -> Choices:
    choices = {}
    for box, arrows in plan.leaving.items():
        for place, arrow in enumerate(arrows):
            if box.fans_out:
                steps = sum(x[earlier] > x[arrow] for earlier in arrows[:place])
                choices[Decision("answer moves left by", arrow)] = steps
            elif arrow in plan.back_arrows:
                side = Side.LEFT if x[arrow] < x[arrow.target] else Side.RIGHT
                choices[Decision("loop takes the other side", arrow)] = int(side != plan.usual_side_of(arrow))
            elif arrow is plan.side_arrows.get(box):
                choices[Decision("side arrow goes left", box)] = int(
                    any(x[other] > x[arrow] for other in arrows)
                )
    return choices


def _waiting_joins(plan: Plan, heights: dict[Box, float]) -> Choices:
    """Those that dot ranks lower than they need to be."""
    ranks = {height: rank for rank, height in enumerate(sorted(set(heights.values()), reverse=True))}
    return {
        Decision("join waits for what it encloses", box): 1
        for box, height in heights.items()
        if plan.graph.is_join(box) and ranks[height] > plan.depth[box]
    }


def _plain_layout(source: str) -> list[str]:
    """The lines of dot's format `plain`, or none. The source holds no text of a user's."""
    with suppress(ImportError, OSError, ValueError), _ONE_AT_A_TIME:
        import pygraphviz

        drawn: bytes = pygraphviz.AGraph(string=source).draw(format="plain", prog="dot")
        return drawn.decode().splitlines()
    if dot := shutil.which("dot"):
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(
                [dot, "-Tplain"], input=source, capture_output=True, text=True, timeout=_SECONDS, check=True
            )
            return done.stdout.splitlines()
    return []
