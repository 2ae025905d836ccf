"""`trampel odds`."""

from __future__ import annotations

from fractions import Fraction

from trampel.engine.api import Odds, Request, limits

from ..catalogue import Message
from ..formatting import decimal, exact, odds_tables, percent, picks_line
from .assumptions import print_assumptions
from .console import Console
from .exit_codes import ExitCode
from .loading import LoadedFlow
from .options import OddsOptions
from .parameters import UsageError

_BAR_WIDTH = 24
_WIDEST_LABEL = 40
_MEAN_PLACES = 4


def perform(options: OddsOptions) -> ExitCode:
    if options.player is not None and options.best is None:
        raise UsageError(Message("usage-for-without-best"))
    loaded = LoadedFlow(options.flow, options)
    console = loaded.console
    odds = loaded.flow.odds(
        loaded.read_state(options.state),
        loaded.settings,
        values=options.state_values,
        answers=options.answers,
        measures=options.measures,
        best=options.best,
        player=options.player,
        max_states=options.max_states or limits.POSITIONS,
    )
    if options.as_json:
        console.print_json(odds.as_dict())
        return ExitCode.DONE
    console.print_heading(Message("odds-title", title=loaded.flow.title))
    _print_tables(console, odds)
    if picks := picks_line(odds, console.lang):
        console.print("", picks)
    _print_best_play(console, odds)
    if odds.assumptions:
        console.print("")
    print_assumptions(console, odds.assumptions, in_full=options.all_assumptions)
    return ExitCode.DONE


def _print_tables(console: Console, odds: Odds) -> None:
    lang = console.lang
    tables = odds_tables(odds, console.words(Message("outcome")), lang)
    longest_label = max(len(label) for table in tables for label, _ in table.rows)
    width = min(longest_label, _WIDEST_LABEL)
    for table in tables:
        console.print("")
        console.print_heading(table.heading)
        for label, chance in table.rows:
            bar = "█" * round(chance * _BAR_WIDTH)
            row = f"{label:{width}} {percent(chance, lang):>9}  {bar:{_BAR_WIDTH}}  {exact(chance)}"
            console.print(row.rstrip(), indent=2)


def _print_best_play(console: Console, odds: Odds) -> None:
    best = odds.best
    if best is None:
        return
    console.print_heading(Message("odds-best-value", value=_mean_text(best.value, console.lang).strip()))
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
