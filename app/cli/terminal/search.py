"""Holds what `explore`, `diff` and sweeps share: their number of workers, and printing bounds and states."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from trampel.engine.api.tools import cores
from trampel.engine.messages import Translatable

from ...formatting import state_text
from ...i18n import Message
from ..options import MOST_WORKERS, ExhaustiveOptions, OddsOptions
from .console import Console
from .shell import command_line


def worker_count(options: ExhaustiveOptions | OddsOptions) -> int:
    return options.workers or min(cores(), MOST_WORKERS)


def print_bounds(console: Console, name: str | None, lines: Sequence[Translatable]) -> None:
    if name:
        console.print(Message("search-named-bounds", name=name))
    else:
        console.print(Message("search-own-bounds"))
    console.print(*lines or [Message("search-no-state")], indent=2)


def print_example(console: Console, state: Mapping[str, object], answers: Sequence[str]) -> None:
    """Prints a state that can be saved as it stands, and the option that replays a run from it."""
    console.print(*state_text(state).splitlines(), indent=4)
    if answers:
        option = command_line(["--answers", ",".join(answers)])
        console.print(f"# {option}", indent=4)
