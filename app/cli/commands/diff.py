"""`trampel diff` says what changed between two sets of rules, and which runs go differently for it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from trampel.engine.api import limits, speaking
from trampel.engine.api.changes import ChangeGroup
from trampel.engine.api.tools import Difference, FlowPair, SearchOptions, diff, diff_from_small_bounds

from ...comparison import ComparedFlow, effects_in_words, verdicts_in_words
from ...i18n import Message
from ...writing import replace_files
from ..diff_sides import Sides, load_sides
from ..exit_codes import ExitCode
from ..options import DiffOptions
from ..output_files import check_is_no_input, format_of
from ..terminal.changes import print_groups
from ..terminal.console import Console
from ..terminal.progress import showing_progress
from ..terminal.search import worker_count


def perform(options: DiffOptions) -> ExitCode:
    sides = load_sides(options)
    console = sides.console
    format = _format_of_sheet(options.output, sides) if options.output else None
    with speaking(console.lang):
        changes = sides.changes_in_words()
        if not options.as_json:
            # The search may take minutes, and the list is of use without it.
            print_groups(console, changes)
        compared = _compare(sides, options)
        effects = effects_in_words(compared, console.lang)
        verdicts = verdicts_in_words(
            sides.pairs, compared, console.lang, has_other_charts=sides.differ_in_charts
        )
    if options.output and format:
        _write_sheet(options.output, format, sides, [*changes, *effects])
    if options.as_json:
        console.print_json(_as_json(console, sides, compared))
    else:
        print_groups(console, effects)
        console.print_findings(flow.difference.refusal for flow in compared if flow.difference.refusal)
        console.print(*verdicts)
        if options.output:
            console.print_aside(str(options.output))
    differences = [flow.difference for flow in compared]
    if sides.differ_in_charts or any(
        found.differing or found.refusal or found.unreached for found in differences
    ):
        return ExitCode.FAILED
    return ExitCode.DONE


def _compare(sides: Sides, options: DiffOptions) -> list[ComparedFlow]:
    """Searches each flow that changes. The odds come first, as a mistake in their state shows at once."""
    lang = sides.console.lang
    odds = [sides.odds(state) for state in options.odds]
    compared = []
    for name, pair in sides.changing.items():
        with showing_progress(sides.console) as progress:
            search = SearchOptions(
                options.bounds, options.max_states or limits.STATES, worker_count(options), progress
            )
            has_those_bounds = options.bounds in pair.new.procedure.rules.bounds
            # Of several flows, not each need declare the bounds that are asked for.
            if (
                sides.are_several
                and not has_those_bounds
                and (not options.bounds or sides.declare(options.bounds))
            ):
                announce = partial(_announce_wider_search, sides.console, pair)
                difference = diff_from_small_bounds(pair.old, pair.new, search, lang, announce)
            else:
                difference = diff(pair.old, pair.new, search, lang)
        own_odds = [of_state[name] for of_state in odds if name in of_state]
        compared.append(ComparedFlow(name, pair, difference, own_odds))
    return compared


def _announce_wider_search(console: Console, pair: FlowPair, bounds: str) -> None:
    title = pair.new.procedure.rules.chart.title(console.lang)
    console.print_aside(Message("diff-widens", title=title, bounds=bounds))


def _as_json(console: Console, sides: Sides, compared: Sequence[ComparedFlow]) -> dict[str, object]:
    flows = [_flow_as_json(console, flow) for flow in compared]
    if not sides.are_several:
        return flows[0]
    return {
        "flows": [{"flow": flow.name, **data} for flow, data in zip(compared, flows, strict=True)],
        "added": list(sides.added),
        "removed": list(sides.removed),
    }


def _flow_as_json(console: Console, flow: ComparedFlow) -> dict[str, object]:
    difference: Difference = flow.difference
    if difference.refusal:
        difference = replace(difference, refusal=console.for_user(difference.refusal))
    data = difference.as_dict()
    if flow.odds:
        data["odds"] = [
            {"state": odds.state, "old": odds.old.as_dict(), "new": odds.new.as_dict()} for odds in flow.odds
        ]
    return data


def _format_of_sheet(path: Path, sides: Sides) -> str:
    from trampel.render import PICTURE_FORMATS

    check_is_no_input(path, sides.inputs)
    return format_of(path, PICTURE_FORMATS)


def _write_sheet(path: Path, format: str, sides: Sides, groups: Sequence[ChangeGroup]) -> None:
    from trampel.render import diagrams_of_changes, draw_changes

    console = sides.console
    diagrams = {}
    for pair in sides.changing.values():
        old, new = (side.procedure.presenter(side.settings, console.lang) for side in (pair.old, pair.new))
        for diagram in diagrams_of_changes(old, new, pair.changes):
            # Flows that call the same sub-flow each bring a copy of it.
            diagrams[diagram.title, diagram.texts] = diagram
    title = console.words(Message("diff-sheet-title", title=sides.title))
    drawing = draw_changes(title, groups, list(diagrams.values()), format, console.lang)
    console.print_findings_aside(drawing.warnings)
    replace_files({path: drawing.data})
