"""`trampel test`."""

from __future__ import annotations

import click

from ..api import run_examples
from .console import DONE, FOUND, echo, print_findings, print_json


def perform(paths: tuple[str, ...], game: str | None, lang: str | None, as_json: bool) -> int:
    results = run_examples(*paths, game=game, lang=lang)
    if as_json:
        print_json(results.as_dict())
        return FOUND if results.failed else DONE
    for example in [example for example in results.examples if example.findings]:
        echo(click.style(f"FAILED {example.flow}: {example.name}", "red", bold=True))
        print_findings(example.findings)
        echo(*(f"    {line}" for line in example.trace), "")
    echo(f"Edges taken: {results.edges - len(results.never_taken)} of {results.edges}")
    echo(*(f"  never taken: {arrow}" for arrow in results.never_taken))
    echo(f"{len(results.examples) - results.failed} passed, {results.failed} failed")
    return FOUND if results.failed else DONE
