"""Prints the assumptions that a report or odds rest on."""

from __future__ import annotations

from collections.abc import Sequence

from trampel.engine.api import Assumption, apart_from_house_rules, assumption_lines, assumption_summary

from ...i18n import Message
from .console import Console

#: Up to this many lines are no longer than their summary, and are printed in full.
_MOST_LINES = 2


def print_assumptions(console: Console, assumptions: Sequence[Assumption], *, in_full: bool) -> None:
    house_rules, assumptions = apart_from_house_rules(assumptions)
    console.print_wrapped(*assumption_lines(house_rules, console.lang))
    if not assumptions:
        return
    console.print_wrapped(f"{console.words(Message('assumptions'))}:", bold=True)
    lines = assumption_lines(assumptions, console.lang, as_typed=True)
    if in_full:
        console.print_wrapped(*lines, Message("how-to-change-assumptions"), indent=2)
    elif len(lines) <= _MOST_LINES:
        console.print_wrapped(*lines, indent=2)
    else:
        summary = assumption_summary(assumptions, console.lang)
        console.print_wrapped(summary, Message("how-to-see-assumptions"), indent=2)
