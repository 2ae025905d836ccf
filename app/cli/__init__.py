"""The `trampel` command: its options and help. Each command's work is imported only when it runs."""

from __future__ import annotations

import gc
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import click

from .console import guarded

F = TypeVar("F", bound=Callable[..., Any])


def _pairs(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if wrong := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"write NAME=VALUE, not '{wrong[0]}'")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in values)}


def _answers(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [answer.strip() for value in values if value.strip() for answer in value.split(",")]


def _set_option(flag: str, name: str, help: str) -> Callable[[F], F]:
    return click.option(flag, name, metavar="NAME=VALUE", multiple=True, callback=_pairs, help=help)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
lang = click.option("--lang", metavar="CODE", help="The language, such as de or en; by default the locale's.")
game = click.option("--game", metavar="FILE", help="A game file to use in place of the flow's own.")
answers = click.option(
    "--answers", metavar="A,B", multiple=True, callback=_answers, help="Answers to give first."
)


def rules(command: F) -> F:
    """The options of every command that loads a flow."""
    settings = click.option("--settings", metavar="FILE", help="A file of settings.")
    return _set_option("--set", "pairs", "Change a setting; may be repeated.")(settings(game(lang(command))))


def search(command: F) -> F:
    """The options of the commands that try every state."""
    bounds = click.option(
        "--bounds", metavar="NAME", help="Which of the declared bounds; by default the first."
    )
    most = click.option(
        "--max-states", type=click.IntRange(1), metavar="N", help="Raise the limit on states."
    )
    workers = click.option(
        "--workers", type=click.IntRange(1, 61), metavar="N", help="Processes; by default one a core."
    )
    return bounds(most(workers(command)))


def _perform(module: str, options: dict[str, Any]) -> None:
    # Importing and loading make many objects and little garbage; looking for it less often saves time.
    gc.set_threshold(50_000)
    guarded(lambda: import_module(f".{module}", __name__).perform(**options), options.get("as_json", False))


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="trampel")
def main() -> None:
    """Run, check and draw rules that are written as YAML flowcharts.

    FLOW is a file or the name of a bundled flow. STATE is a YAML or JSON file, - for standard input, or the
    name of a bundled example. `trampel list` shows the names.

    Exit codes: 0 done; 1 findings, a difference, bad input or a failed example; 2 wrong usage; 3 the run
    waits for an answer.
    """


@main.command("list")
@lang
@as_json
def list_(**options: Any) -> None:
    """Show the bundled flows and example states."""
    _perform("listing", options)


@main.command()
@click.argument("flow")
@click.argument("state", required=False)
@answers
@click.option("--auto", is_flag=True, help="Roll and pick by chance, and print the seed.")
@click.option("--seed", type=int, metavar="N", help="Like --auto, with this seed.")
@click.option("--ask", is_flag=True, help="Ask every question, as the paper card does; needs no state.")
@click.option("--diagram", type=Path, metavar="FILE", help="Also draw the chart, with the path taken.")
@rules
@as_json
def run(**options: Any) -> None:
    """Get a ruling. On a terminal, it asks for each roll and pick."""
    _perform("running", options)


@main.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--flow", metavar="FLOW", help="The flow to hold state and settings files against.")
@rules
@as_json
def validate(**options: Any) -> None:
    """Find all problems in rule files, states and folders."""
    _perform("validating", options)


@main.command()
@click.argument("flows", metavar="FLOW...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    metavar="FILE|DIR",
    help="Where to write; by default NAME.svg here. - is standard output.",
)
@click.option(
    "--format", type=click.Choice(["svg", "pdf", "png", "dot", "mermaid"]), help="By default from the suffix."
)
@click.option(
    "--page", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Make a PDF to print."
)
@click.option("--conditions", is_flag=True, help="Show each box's condition and steps.")
@rules
@as_json
def render(**options: Any) -> None:
    """Draw flows, or all flows in a folder or bundled pack."""
    _perform("rendering", options)


@main.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@game
@lang
@as_json
def test(**options: Any) -> None:
    """Run the examples beside flows, and name the edges never taken."""
    _perform("testing", options)


@main.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--from", "pack", metavar="PACK", help="Copy this bundled pack.")
def init(**options: Any) -> None:
    """Write a starter flow, or an editable copy of a pack."""
    _perform("starting", options)


@main.command()
@click.argument("flow")
@click.argument("state", required=False)
@answers
@click.option(
    "--measure", "measures", metavar="EXPR", multiple=True, help="Also give this value's distribution."
)
@click.option("--best", metavar="EXPR", help="Play every pick to maximise the mean of this.")
@click.option(
    "--for", "player", metavar="PLAYER", help="With --best: this player maximises, the others minimise."
)
@click.option("--max-states", type=click.IntRange(1), metavar="N", help="Raise the limit on positions.")
@rules
@as_json
def odds(**options: Any) -> None:
    """Give the exact odds of outcomes and measures."""
    if options["player"] is not None and options["best"] is None:
        raise click.UsageError("--for goes with --best")
    _perform("chances", options)


@main.command()
@click.argument("flow")
@search
@rules
@as_json
def explore(**options: Any) -> None:
    """Look for holes in every state within bounds."""
    _perform("exploring", options)


@main.command()
@click.argument("old")
@click.argument("new", required=False)
@_set_option("--old-set", "old_pairs", "Change a setting of OLD alone.")
@_set_option("--new-set", "new_pairs", "Change a setting of NEW alone.")
@search
@rules
@as_json
def diff(**options: Any) -> None:
    """Show what an edit changes, in the chart and in the rulings.

    With two flows, --set, --settings and --game hold for both. With one, they make the new side.
    """
    _perform("comparing", options)


@main.command()
@click.argument("path", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your network in."
)
@rules
def serve(**options: Any) -> None:
    """Serve the web page, for the bundled packs or a folder."""
    _perform("serving", options)
