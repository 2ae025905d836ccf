"""`trampel explore`."""

from __future__ import annotations

from typing import Any

from .common import Loaded, example_lines, searching
from .console import DONE, FOUND, counted, echo, heading, print_findings, print_json


def perform(
    flow: str, bounds: str | None, max_states: int | None, workers: int | None, as_json: bool, **rules: Any
) -> int:
    loaded = Loaded(flow, **rules)
    with searching(bounds, max_states, workers) as search:
        found = loaded.flow.explore(loaded.settings, **search)
    if as_json:
        print_json(found.as_dict())
        return FOUND if found.holes else DONE
    echo(heading(loaded.flow.title), *bounds_lines(found.bounds, found.bounds_text))
    echo(
        f"{counted(found.states, 'legal state')} of {found.candidates:,}, "
        f"{counted(found.positions, 'position')}.",
        "",
    )
    for hole in found.holes:
        print_findings([hole.finding])
        echo(
            f"  In {counted(hole.count, 'state')}. The smallest, to save and run:",
            *example_lines(hole.state, hole.answers),
            "",
        )
    echo(*(f"never taken: {arrow}" for arrow in found.never_taken))
    echo(heading(f"{counted(len(found.holes), 'hole')}." if found.holes else "No holes within these bounds."))
    return FOUND if found.holes else DONE


def bounds_lines(name: str | None, lines: Any) -> list[str]:
    head = f"Bounds '{name}':" if name else "Bounds, from the state's own limits:"
    return [head, *(f"  {line}" for line in lines or ["no state"])]
