"""`trampel diff` says what changed between two sets of rules, and which runs go differently for it."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.api import limits
from trampel.engine.api.tools import ChangeKind, Difference, DifferenceKind
from trampel.engine.messages import Translatable

from ...api import diff
from ...i18n import Message
from ..exit_codes import ExitCode
from ..loading import LoadedFlow
from ..options import DiffOptions
from ..parsing.parameters import UsageError
from ..terminal.console import Console
from ..terminal.progress import showing_progress
from ..terminal.search import print_bounds, print_example, worker_count

_PARTS: dict[ChangeKind, Message] = {
    "box": Message("diff-part-box"),
    "edge": Message("diff-part-edge"),
    "term": Message("diff-part-term"),
    "table": Message("diff-part-table"),
    "die": Message("diff-part-die"),
    "setting": Message("diff-part-setting"),
    "state": Message("diff-part-state"),
    "var": Message("diff-part-var"),
    "check": Message("diff-part-check"),
    "measure": Message("diff-part-measure"),
    "afterwards": Message("diff-part-afterwards"),
    "ruling": Message("diff-part-ruling"),
    "flow": Message("diff-part-flow"),
    "outcome": Message("diff-part-outcome"),
    "bounds": Message("diff-part-bounds"),
}
_DIVERGENCES: dict[DifferenceKind, Message] = {
    "outcome": Message("diff-in-outcome"),
    "state": Message("diff-in-state"),
    "request": Message("diff-in-request"),
    "action": Message("diff-in-action"),
    "afterwards": Message("diff-in-afterwards"),
    "legality": Message("diff-in-legality"),
}


def perform(options: DiffOptions) -> ExitCode:
    if not _has_two_sides(options):
        raise UsageError(Message("usage-nothing-to-compare"))
    old = _old_side(options)
    new = _new_side(options)
    console = new.console
    with showing_progress(console) as progress:
        difference = diff(
            old.flow,
            new.flow,
            old_settings=old.settings,
            new_settings=new.settings,
            bounds=options.bounds,
            max_states=options.max_states or limits.STATES,
            workers=worker_count(options),
            progress=progress,
        )
    if options.as_json:
        _print_json(console, difference)
    else:
        _print_changes(console, difference)
        _print_verdict(console, difference)
        _print_examples(console, difference)
    if difference.differing or difference.refusal or difference.unreached:
        return ExitCode.FAILED
    return ExitCode.DONE


def _has_two_sides(options: DiffOptions) -> bool:
    files = [options.new, options.settings_file, options.game]
    values = [options.set_values, options.old_set_values, options.new_set_values]
    return any(file is not None for file in files) or any(values)


def _old_side(options: DiffOptions) -> LoadedFlow:
    has_one_flow = options.new in (None, options.old)
    if has_one_flow:
        # These options are then the very edit whose effect is asked for.
        options = replace(options, set_values={}, settings_file=None, game=None)
    return LoadedFlow(options.old, replace(options, set_values=options.set_values | options.old_set_values))


def _new_side(options: DiffOptions) -> LoadedFlow:
    name = options.new or options.old
    return LoadedFlow(name, replace(options, set_values=options.set_values | options.new_set_values))


def _print_json(console: Console, difference: Difference) -> None:
    if difference.refusal:
        difference = replace(difference, refusal=console.for_user(difference.refusal))
    console.print_json(difference.as_dict())


def _print_changes(console: Console, difference: Difference) -> None:
    for change in difference.changes:
        part = _PARTS[change.kind]
        if change.old is None:
            console.print_heading(Message("diff-added", part=part, name=change.name))
        elif change.new is None:
            console.print_heading(Message("diff-removed", part=part, name=change.name))
        elif change.wording:
            console.print_heading(Message("diff-reworded", part=part, name=change.name))
        else:
            console.print_heading(Message("diff-changed", part=part, name=change.name))
        _print_sides(console, change.old, change.new)


def _print_sides(console: Console, old: Translatable | None, new: Translatable | None) -> None:
    if old:
        console.print(f"- {console.words(old)}", indent=2, colour="red")
    if new:
        console.print(f"+ {console.words(new)}", indent=2, colour="green")


def _print_verdict(console: Console, difference: Difference) -> None:
    if not difference.changes:
        console.print(Message("diff-same"))
    elif difference.wording_only:
        console.print(Message("diff-only-wording"))
    elif not any(change.can_change_a_run for change in difference.changes):
        console.print(Message("diff-only-for-analyses"))
    elif difference.refusal:
        console.print("", Message("diff-not-compared"))
        console.print_findings([difference.refusal])
    else:
        console.print("")
        print_bounds(console, difference.bounds, difference.bounds_text)
        if not difference.all_orders:
            console.print(Message("one-order-only"))
        console.print_heading(_tally(difference))
        for change in difference.unreached:
            console.print(f"{console.words(_PARTS[change.kind])} {change.name}", indent=2)


def _tally(difference: Difference) -> Message:
    if difference.unreached:
        return Message("diff-unreached", count=len(difference.unreached))
    if not difference.differing:
        return Message("diff-no-ruling-changes", count=difference.states)
    tried = Message("diff-of-states", count=difference.states)
    return Message("diff-rulings-change", count=difference.differing, tried=tried)


def _print_examples(console: Console, difference: Difference) -> None:
    for example in difference.examples:
        console.print("")
        console.print(_DIVERGENCES[example.kind], indent=2)
        print_example(console, example.state, example.answers)
        _print_sides(console, example.old, example.new)
