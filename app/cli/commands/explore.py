"""`trampel explore` tries every state within bounds, and prints the holes in the rules."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.api import limits
from trampel.engine.api.tools import Exploration

from ...i18n import Message
from ..exit_codes import ExitCode
from ..loading import LoadedFlow
from ..options import ExploreOptions
from ..terminal.console import Console
from ..terminal.progress import showing_progress
from ..terminal.search import print_bounds, print_example, worker_count


def perform(options: ExploreOptions) -> ExitCode:
    loaded = LoadedFlow(options.flow, options)
    console = loaded.console
    with showing_progress(console) as progress:
        exploration = loaded.flow.explore(
            loaded.settings,
            bounds=options.bounds,
            max_states=options.max_states or limits.STATES,
            workers=worker_count(options),
            progress=progress,
        )
    if options.as_json:
        _print_json(console, exploration)
    else:
        console.print_heading(loaded.flow.title)
        _print_extent(console, exploration)
        _print_holes(console, exploration)
    if exploration.holes:
        return ExitCode.FAILED
    return ExitCode.DONE


def _print_json(console: Console, exploration: Exploration) -> None:
    holes = [replace(hole, finding=console.for_user(hole.finding)) for hole in exploration.holes]
    console.print_json(replace(exploration, holes=holes).as_dict())


def _print_extent(console: Console, exploration: Exploration) -> None:
    print_bounds(console, exploration.bounds, exploration.bounds_text)
    extent = Message(
        "explore-extent",
        count=exploration.states,
        candidates=exploration.candidates,
        positions=Message("explore-positions", count=exploration.positions),
    )
    console.print(extent)
    if not exploration.all_orders:
        console.print(Message("one-order-only"))
    console.print("")


def _print_holes(console: Console, exploration: Exploration) -> None:
    for hole in exploration.holes:
        console.print_findings([hole.finding])
        console.print(Message("explore-smallest-state", count=hole.count), indent=2)
        print_example(console, hole.state, hole.answers)
        console.print("")
    for arrow in exploration.never_taken:
        console.print(Message("edge-never-taken", edge=str(arrow)))
    if exploration.holes:
        console.print_heading(Message("explore-holes", count=len(exploration.holes)))
    else:
        console.print_heading(Message("explore-no-holes"))
