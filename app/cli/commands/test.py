"""`trampel test` runs the examples of flows, and says which edges they never take."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.api.tools import TestResults
from trampel.engine.messages import language

from ...api import run_examples
from ...i18n import Message
from ..exit_codes import ExitCode
from ..options import TestOptions
from ..terminal.console import Console


def perform(options: TestOptions) -> ExitCode:
    console = Console(language(options.lang))
    results = run_examples(*options.paths, game=options.game, lang=options.lang)
    if options.as_json:
        _print_json(console, results)
    else:
        _print_failures(console, results)
        _print_summary(console, results)
    if results.failed:
        return ExitCode.FAILED
    return ExitCode.DONE


def _print_json(console: Console, results: TestResults) -> None:
    examples = [
        replace(example, findings=[console.for_user(finding) for finding in example.findings])
        for example in results.examples
    ]
    console.print_json(replace(results, examples=examples).as_dict())


def _print_failures(console: Console, results: TestResults) -> None:
    for example in results.examples:
        if example.findings:
            heading = Message("test-failed-example", flow=example.flow, name=example.name)
            console.print(heading, colour="red", bold=True)
            console.print_findings(example.findings)
            console.print(*example.trace, indent=4)
            console.print("")


def _print_summary(console: Console, results: TestResults) -> None:
    taken = results.edges - len(results.never_taken)
    console.print(Message("test-edges-taken", taken=taken, edges=results.edges))
    for arrow in results.never_taken:
        console.print(Message("edge-never-taken", edge=str(arrow)), indent=2)
    if results.overruled:
        console.print(Message("test-overruled", count=results.overruled))
    console.print(Message("test-tally", passed=results.passed, failed=results.failed))
