"""`trampel odds`."""

from __future__ import annotations

from typing import Any

from trampel.engine.api import Odds, assumption_lines, limits, say

from ..wording import Table, decimal, exact, odds_tables, percent, picks_line, tell
from .common import Loaded
from .console import DONE, echo, heading, print_json

_BAR = 24


def perform(
    flow: str,
    state: str | None,
    answers: list[str],
    measures: tuple[str, ...],
    best: str | None,
    player: str | None,
    max_states: int | None,
    as_json: bool,
    **rules: Any,
) -> int:
    loaded = Loaded(flow, **rules)
    asked: dict[str, Any] = {"answers": answers, "measures": measures, "best": best, "player": player}
    odds, lang = (
        loaded.flow.odds(
            loaded.state(state), loaded.settings, max_states=max_states or limits.POSITIONS, **asked
        ),
        loaded.lang,
    )
    if as_json:
        print_json(odds.as_dict())
        return DONE
    tables = odds_tables(odds, say("outcome", lang), lang)
    width = min(max(len(label) for table in tables for label, _ in table.rows), 40)
    echo(heading(f"{tell('odds', lang)} – {loaded.flow.title}"))
    for table in tables:
        echo("", heading(table.heading), *_rows(table, width, lang))
    if line := picks_line(odds, lang):
        echo("", line, *_best_lines(odds, lang))
    if odds.assumptions:
        lines = [*assumption_lines(odds.assumptions, lang), tell("how_to_change", lang)]
        echo("", heading(f"{say('assumptions', lang)}:"), *(f"  {line}" for line in lines))
    return DONE


def _rows(table: Table, width: int, lang: str) -> list[str]:
    return [
        (
            f"  {label:{width}} {percent(chance, lang):>9}  {'█' * round(chance * _BAR):{_BAR}}  "
            f"{exact(chance)}"
        ).rstrip()
        for label, chance in table.rows
    ]


def _best_lines(odds: Odds, lang: str) -> list[str]:
    if odds.best is None:
        return []
    best, pick = odds.best, odds.best.pick
    lines = [
        heading(
            tell("best_value", lang, value=f"{decimal(best.value, lang, 4)}  {exact(best.value)}".strip())
        )
    ]
    if pick is None:
        return lines + [tell("pick_depends", lang)] * odds.has_picks
    lines.append(tell("next_pick", lang, player=pick.player, text=pick.text))
    names = [
        label if id.lower() == label.lower() else f"{id}: {label}"
        for id, label in zip(pick.options, pick.labels, strict=True)
    ]
    for id, name in zip(pick.options, names, strict=True):
        mark = f"  ({tell('best', lang)})" if id in best.best else ""
        lines.append(
            (
                f"  {name:{max(map(len, names))}} {decimal(best.options[id], lang, 4):>9}  "
                f"{exact(best.options[id])}"
            ).rstrip()
            + mark
        )
    return lines
