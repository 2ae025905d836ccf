"""`trampel diff`."""

from __future__ import annotations

from typing import Any

import click

from ..api import Difference, diff
from .common import Loaded, example_lines, searching
from .console import DONE, FOUND, counted, echo, heading, print_findings, print_json
from .exploring import bounds_lines

_KINDS = {
    "outcome": "The outcome differs",
    "state": "The state afterwards differs",
    "request": "They ask for different things",
    "legality": "Only one accepts this state",
}


def perform(
    old: str,
    new: str | None,
    old_pairs: dict[str, str],
    new_pairs: dict[str, str],
    bounds: str | None,
    max_states: int | None,
    workers: int | None,
    as_json: bool,
    **rules: Any,
) -> int:
    plain: dict[str, Any] = rules | {"pairs": {}, "settings": None, "game": None}
    if new is None and rules == plain and not (old_pairs or new_pairs):
        raise click.UsageError("give a second flow, or what to change with --set, --settings or --game")
    before = plain if new in (None, old) else rules
    ours = Loaded(old, **before | {"pairs": before["pairs"] | old_pairs})
    theirs = Loaded(new or old, **rules | {"pairs": rules["pairs"] | new_pairs})
    with searching(bounds, max_states, workers) as search:
        found = diff(
            ours.flow, theirs.flow, old_settings=ours.settings, new_settings=theirs.settings, **search
        )
    if as_json:
        print_json(found.as_dict())
    else:
        _print(found)
    return FOUND if found.differing or found.refusal else DONE


def _print(found: Difference) -> None:
    for change in found.changes:
        verb = "added" if change.old is None else "removed" if change.new is None else "changed"
        echo(heading(f"{change.kind} {change.name}: {'reworded' if change.wording else verb}"))
        sides = (("-", change.old, "red"), ("+", change.new, "green"))
        echo(*(click.style(f"  {sign} {text}", colour) for sign, text, colour in sides if text))
    if found.wording_only:
        echo(f"{'Only wording differs' if found.changes else 'The two are the same'}: no ruling changes.")
    elif found.refusal:
        echo("", "The rulings were not compared:")
        print_findings([found.refusal])
    else:
        echo("", *bounds_lines(found.bounds, found.bounds_text))
        verdict = f"{found.differing:,} of {counted(found.states, 'state')} can get a different ruling."
        echo(
            heading(
                verdict if found.differing else f"Of {counted(found.states, 'state')}, no ruling changes."
            )
        )
    for example in found.examples:
        echo("", f"  {_KINDS[example.kind]}:", *example_lines(example.state, example.answers))
        echo(click.style(f"  - {example.old}", "red"), click.style(f"  + {example.new}", "green"))
