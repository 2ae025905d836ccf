"""`trampel odds` works out the exact odds of one state or of a sweep, and prints or exports them."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from pathlib import Path

from trampel.engine.api import Finding, InputError, Progress, Request, limits
from trampel.engine.api.odds import Odds
from trampel.engine.api.tools import Sweep
from trampel.engine.messages import alternatives

from ...formatting import decimal, exact, percent, picks_line
from ...i18n import Message
from ...odds_output import FORMATS, MOST_PLOTTED_AXES
from ...odds_output.series import all_odds
from ...odds_output.tables import OddsTable, odds_tables
from ...writing import replace_files
from ..exit_codes import ExitCode
from ..loading import LoadedFlow
from ..options import OddsOptions
from ..output_files import check_is_no_input
from ..parsing.parameters import UsageError
from ..terminal.assumptions import print_assumptions
from ..terminal.console import Console
from ..terminal.progress import showing_late_progress
from ..terminal.search import worker_count
from ..terminal.sweep import for_user, print_sweep

_BAR_WIDTH = 24
_WIDEST_LABEL = 40
_PERCENT_WIDTH = 9
_MEAN_PLACES = 4


def perform(options: OddsOptions) -> ExitCode:
    if options.player is not None and not options.best:
        raise UsageError(Message("usage-for-without-best"))
    loaded = LoadedFlow(options.flow, options)
    console = loaded.console
    with showing_late_progress(console) as progress:
        found = _worked_out(loaded, options, progress)
    has_odds = isinstance(found, Odds) or bool(all_odds(found))
    # The file goes first, as a reader such as `head` ends the command.
    if options.output and has_odds:
        drawing = loaded.flow.export(found, _format_of(options.output))
        console.print_findings_aside(drawing.warnings)
        replace_files({options.output: drawing.data})
        console.print_aside(Message("odds-written", path=str(options.output)))
    if options.as_json:
        console.print_json(found.as_dict() if isinstance(found, Odds) else found.as_list())
    else:
        console.print_heading(Message("odds-title", title=loaded.flow.title))
        if isinstance(found, Odds):
            _print_odds(console, found, options)
        else:
            print_sweep(console, found, options)
    return ExitCode.DONE if has_odds else ExitCode.FAILED


def _worked_out(loaded: LoadedFlow, options: OddsOptions, progress: Progress) -> Odds | Sweep:
    state = loaded.read_state(options.state)
    if options.output:
        _check_output(options.output, loaded, options)
    sweep = partial(loaded.flow.sweep, options.vary, workers=worker_count(options))
    work_out = sweep if options.vary else loaded.flow.odds
    found = work_out(
        state,
        loaded.given_settings,
        values=options.state_values,
        answers=options.answers,
        measures=options.measures,
        best=options.best,
        player=options.player,
        max_states=options.max_states or limits.POSITIONS,
        max_seconds=options.max_seconds,
        progress=progress,
    )
    return for_user(found, loaded.console) if isinstance(found, Sweep) else found


def _format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _check_output(path: Path, loaded: LoadedFlow, options: OddsOptions) -> None:
    """Refuses an output file that will not do, before the work, which may be long."""
    if _format_of(path) not in FORMATS:
        message = Message("odds-unknown-format", name=str(path), formats=alternatives(FORMATS))
        raise InputError(Finding("bad-value", message))
    if _format_of(path) != "csv" and len(options.vary) > MOST_PLOTTED_AXES:
        raise UsageError(Message("odds-plot-too-many-axes"))
    check_is_no_input(path, loaded.inputs)


def _print_odds(console: Console, odds: Odds, options: OddsOptions) -> None:
    tables = odds_tables(odds, console.lang)
    longest_label = max(len(row.label) for table in tables for row in table.rows)
    for table in tables:
        _print_table(console, table, min(longest_label, _WIDEST_LABEL))
    if picks := picks_line(odds, console.lang):
        console.print("", picks)
    _print_best_play(console, odds)
    if odds.assumptions:
        console.print("")
    print_assumptions(console, odds.assumptions, in_full=options.all_assumptions)


def _print_table(console: Console, table: OddsTable, label_width: int) -> None:
    lang = console.lang
    console.print("")
    console.print_heading(table.heading)
    exactly = console.words(Message("odds-exactly"))
    at_least = console.words(Message("odds-at-least"))
    width = max(len(at_least), _PERCENT_WIDTH)
    if table.has_at_least:
        console.print(f"{'':{label_width}} {exactly:>{_PERCENT_WIDTH}}  {at_least:>{width}}", indent=2)
    # The chances of numbers are mostly small, and it is their shape that tells.
    full_bar = max(row.chance for row in table.rows) if table.has_at_least else 1
    for row in table.rows:
        columns = [f"{row.label:{label_width}} {percent(row.chance, lang):>{_PERCENT_WIDTH}}"]
        if row.at_least is not None:
            columns.append(f"{percent(row.at_least, lang):>{width}}")
        columns += [f"{'█' * round(row.chance / full_bar * _BAR_WIDTH):{_BAR_WIDTH}}", exact(row.chance)]
        console.print("  ".join(columns).rstrip(), indent=2)
    if table.note:
        console.print(table.note, indent=2)


def _print_best_play(console: Console, odds: Odds) -> None:
    best = odds.best
    if best is None:
        return
    console.print_heading(Message("odds-best-value", value=_mean_text(best.value, console.lang).strip()))
    for expression, mean in best.tie_breakers.items():
        value = _mean_text(mean, console.lang).strip()
        console.print(Message("odds-tie-breaker-value", expression=expression, value=value))
    if best.pick:
        _print_next_pick(console, best.pick, best.options, best.best)
    elif odds.has_picks:
        console.print(Message("odds-pick-depends-on-dice"))


def _print_next_pick(console: Console, pick: Request, means: dict[str, Fraction], best: list[str]) -> None:
    if pick.player:
        console.print(Message("odds-next-pick-by", player=pick.player, text=pick.text))
    else:
        console.print(Message("odds-next-pick", text=pick.text))
    names = {id: _option_name(id, label) for id, label in zip(pick.options, pick.labels, strict=True)}
    width = max(map(len, names.values()))
    for id, name in names.items():
        row = f"{name:{width}} {_mean_text(means[id], console.lang)}"
        if id in best:
            row = console.words(Message("odds-best-option", row=row))
        console.print(row, indent=2)


def _option_name(id: str, label: str) -> str:
    if id.lower() == label.lower():
        return label
    return f"{id}: {label}"


def _mean_text(mean: Fraction, lang: str) -> str:
    return f"{decimal(mean, lang, _MEAN_PLACES):>9}  {exact(mean)}".rstrip()
