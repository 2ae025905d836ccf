"""`trampel run`."""

from __future__ import annotations

import random
import shlex
import sys
from pathlib import Path
from typing import Any

from trampel.engine.api import Run, TraceStep, TrampelError, ruling_of_run

from ..wording import tell
from .common import Loaded, check_output, format_of, write_file
from .console import DONE, WAITING, echo, fitted, heading, print_findings, print_json
from .dialogue import Dialogue, request_lines

#: How much of the trace precedes an error.
_LAST_STEPS = 200


def perform(
    flow: str,
    state: str | None,
    answers: list[str],
    auto: bool,
    seed: int | None,
    ask: bool,
    diagram: Path | None,
    as_json: bool,
    **rules: Any,
) -> int:
    loaded = Loaded(flow, **rules)
    given, lang = loaded.state(state), loaded.lang
    if diagram:
        check_output(diagram, loaded.inputs)
        format_of(diagram)
    seed = random.randrange(100_000) if auto and seed is None else seed
    rng, shown = random.Random(seed), 0
    try:
        run = loaded.flow.start(given, loaded.settings, ask=ask)
        for answer in answers:
            run.answer(answer)
        if seed is not None:
            run.auto(rng)
        if run.request and not as_json and state != "-" and sys.stdin and sys.stdin.isatty():
            shown = Dialogue(run, lang, rng, seed is not None).hold()
    except TrampelError as error:
        steps = [] if as_json else [TraceStep(**step) for step in error.steps if not step["quiet"]]
        echo(*["…"] * (len(steps) > _LAST_STEPS), *(step.indented(lang) for step in steps[-_LAST_STEPS:]))
        echo(*[tell("seed", lang, seed=seed)] * (seed is not None and bool(error.steps)), err=as_json)
        echo(*[tell("no_state", lang)] * (state is None and error.id == "missing-value"), err=True)
        raise
    if as_json:
        print_json(run.as_dict())
    else:
        _print_ruling(run, lang, shown)
    if run.request and not as_json:
        echo(*_how_to_go_on(run, lang, seed is None, [flow, state, "--ask" if ask else None], rules))
    if seed is not None:
        echo(tell("seed", lang, seed=seed), err=as_json)
    if diagram:
        drawing = loaded.flow.render(format_of(diagram), run=run)
        print_findings(drawing.warnings, err=True)
        write_file(diagram, drawing.data)
    return WAITING if run.request else DONE


def _print_ruling(run: Run, lang: str, shown: int) -> None:
    """`shown` lines have been printed by the dialogue."""
    ruling = ruling_of_run(run)
    echo(*fitted([heading(ruling.title), "", *ruling.trace_lines(), ""][shown:]))
    for head, lines in ruling.sections():
        echo(*fitted([heading(head), *(f"  {line}" for line in lines)]))
    if ruling.verdict and ruling.assumptions:
        echo(*fitted([f"  {tell('how_to_change', lang)}"]))


def _how_to_go_on(
    run: Run, lang: str, offer_auto: bool, arguments: list[str | None], rules: dict[str, Any]
) -> list[str]:
    assert run.request
    words = ["trampel", "run", *filter(None, arguments)]
    words += [word for name, value in rules["pairs"].items() for word in ("--set", f"{name}={value}")]
    words += [word for key in ("settings", "game", "lang") if rules[key] for word in (f"--{key}", rules[key])]
    command = shlex.join([*words, "--answers", ",".join([*run.answers, "ANSWER"])])
    request, listed = run.request.as_dict(), zip(run.request.options, run.request.labels, strict=True)
    return [
        heading(f"{tell('waiting', lang)}:"),
        *request_lines(run),
        *(f"  {id}: {label}" for id, label in listed),
        tell("go_on", lang),
        f"  {command}",
        *[tell("or_auto", lang)] * (offer_auto and not request["fact"]),
    ]
