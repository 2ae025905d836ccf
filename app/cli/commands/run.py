"""`trampel run` plays a flow, with answers from the options, from chance or from the terminal."""

from __future__ import annotations

import random
import sys
from dataclasses import replace
from pathlib import Path

from trampel.engine.api import (
    Data,
    Request,
    Run,
    TraceStep,
    TrampelError,
    recap_of,
    trace_of,
    without_commas,
)

from ...i18n import Message
from ...packs import BUNDLED
from ...writing import replace_files
from ..exit_codes import ExitCode
from ..loading import STANDARD_INPUT, LoadedFlow
from ..options import RunOptions
from ..output_files import check_is_no_input, format_of
from ..terminal.console import Console
from ..terminal.dialogue import Dialogue
from ..terminal.missing_values import ask_for_missing_values
from ..terminal.shell import command_line
from ..terminal.transcript import Transcript, request_lines

#: This many steps of the trace are printed before an error.
_LAST_STEPS = 200
#: A seed that is made up stays short enough to type.
_SEEDS = 100_000


def perform(options: RunOptions) -> ExitCode:
    loaded = LoadedFlow(options.flow, options)
    console = loaded.console
    state = loaded.read_state(options.state)
    if options.diagram:
        # A name that will not do is refused before anyone has rolled.
        check_is_no_input(options.diagram, loaded.inputs)
        format_of(options.diagram)
    if _can_ask(options) and not options.ask:
        procedure = loaded.flow._procedure
        asked = ask_for_missing_values(procedure, procedure.state_with(state, options.state_values), console)
        options = replace(options, state_values=options.state_values | asked)
    seed = _seed(options)
    transcript = Transcript(console)
    try:
        run = _play(loaded, state, seed, transcript, options)
    except TrampelError as error:
        _print_what_led_to(error, console, seed, options)
        raise
    if options.as_json:
        console.print_json(run.as_dict())
    else:
        transcript.print_report(run, all_assumptions=options.all_assumptions)
        if options.ask:
            _print_how_to_ask_sub_flows(console, run, options)
        if run.request:
            _print_how_to_go_on(console, run, run.request, options)
    _print_seed(console, seed, options)
    if options.diagram:
        _draw(loaded, run, options.diagram)
    if run.request:
        return ExitCode.WAITING
    return ExitCode.DONE


def _seed(options: RunOptions) -> int | None:
    """Returns the seed for automatic answers, or None if people roll and pick."""
    if options.auto and options.seed is None:
        return random.randrange(_SEEDS)
    return options.seed


def _play(
    loaded: LoadedFlow, state: Data, seed: int | None, transcript: Transcript, options: RunOptions
) -> Run:
    run = loaded.flow.start(
        state, loaded.given_settings, ask=options.ask, values=options.state_values, why=options.why
    )
    for answer in options.answers:
        run.answer(answer)
    chance = random.Random(seed)
    is_automatic = seed is not None
    if is_automatic:
        run.auto(chance)
    if _can_ask(options):
        Dialogue(run, transcript, chance, is_automatic).run_to_end()
    return run


def _can_ask(options: RunOptions) -> bool:
    if options.as_json or options.state == STANDARD_INPUT:
        return False
    return sys.stdin.isatty()


def _print_what_led_to(error: TrampelError, console: Console, seed: int | None, options: RunOptions) -> None:
    if not options.as_json:
        steps = [TraceStep(**step) for step in error.steps if not step["quiet"]]
        if len(steps) > _LAST_STEPS:
            console.print("…")
        console.print(*(step.indented(console.lang) for step in steps[-_LAST_STEPS:]))
    if error.steps:
        _print_seed(console, seed, options)
    if options.state is None and not options.state_values and error.id == "missing-value":
        console.print_aside(Message("run-without-state"))


def _print_seed(console: Console, seed: int | None, options: RunOptions) -> None:
    if seed is None:
        return
    line = Message("run-seed", seed=seed)
    if options.as_json:
        console.print_aside(line)
    else:
        console.print(line)


def _print_how_to_go_on(console: Console, run: Run, request: Request, options: RunOptions) -> None:
    console.print_heading(Message("run-waiting"))
    console.print(*recap_of(run).situation)
    console.print(*request_lines(run, request, console.lang))
    for id, label in request.offers:
        word = without_commas(id)
        console.print(word if word == label else f"{word}: {label}", indent=2)
    placeholder = console.words(Message("placeholder-answer"))
    console.print(Message("run-go-on", placeholder=placeholder))
    console.print(_command_with([*run.answers, placeholder], options), indent=2)
    is_automatic = options.auto or options.seed is not None
    if not is_automatic and not request.is_fact:
        console.print(Message("run-or-auto"))


def _print_how_to_ask_sub_flows(console: Console, run: Run, options: RunOptions) -> None:
    passed = trace_of(run).nodes
    nodes = trace_of(run).program.rules.chart.nodes.values()
    for chart in dict.fromkeys(chart for node in nodes if node in passed for chart in node.calls):
        flow = chart.name if chart.path.is_relative_to(BUNDLED) else str(chart.path)
        console.print(Message("run-ask-sub-flow", title=chart.title))
        console.print(command_line(["trampel", "run", flow, "--ask", *_rule_options(options)]), indent=2)


def _command_with(answers: list[str], options: RunOptions) -> str:
    """Returns the command that starts this run again and gives these answers."""
    words = ["trampel", "run", options.flow]
    if options.state:
        words.append(options.state)
    for name, value in options.state_values.items():
        words += ["--with", f"{name}={value}"]
    if options.ask:
        words.append("--ask")
    if options.why:
        words.append("--why")
    return command_line([*words, *_rule_options(options), "--answers", ",".join(answers)])


def _rule_options(options: RunOptions) -> list[str]:
    words = []
    for name, value in options.set_values.items():
        words += ["--set", f"{name}={value}"]
    if options.settings_file:
        words += ["--settings", options.settings_file]
    if options.game:
        words += ["--game", str(options.game)]
    if options.lang:
        words += ["--lang", options.lang]
    return words


def _draw(loaded: LoadedFlow, run: Run, path: Path) -> None:
    drawing = loaded.flow.render(format_of(path), run=run)
    loaded.console.print_findings_aside(drawing.warnings)
    replace_files({path: drawing.data})
