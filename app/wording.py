"""Words and numbers that the commands and the web page share."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import yaml

from trampel.engine.api import Odds, Phrasebook, fraction_text

tell = Phrasebook(Path(__file__).with_name("phrases.yaml"))


def state_text(state: dict[str, Any]) -> str:
    """A state file, with each record on one line."""
    style = None if any(isinstance(value, list) for value in state.values()) else False
    return yaml.safe_dump(state, sort_keys=False, allow_unicode=True, default_flow_style=style, width=200)


def decimal(number: Fraction, lang: str, places: int = 2) -> str:
    return f"{float(number):.{places}f}".replace(".", tell("decimal_mark", lang))


def percent(chance: Fraction, lang: str) -> str:
    """Never rounds the possible to 0 or the uncertain to 100."""
    least = Fraction(1, 10_000)
    sign = "<" if 0 < chance < least else ">" if 1 - least < chance < 1 else ""
    return f"{sign}{decimal(100 * (min(max(chance, least), 1 - least) if sign else chance), lang)} %"


def exact(number: Fraction) -> str:
    """The fraction, if it is short enough to be of use to a reader."""
    return text if len(text := fraction_text(number)) <= 21 else ""


@dataclass(frozen=True)
class Table:
    heading: str
    rows: list[tuple[str, Fraction]]


def odds_tables(odds: Odds, heading: str, lang: str) -> list[Table]:
    outcomes = [(odds.labels[name], chance) for name, chance in odds.outcomes.items()]
    tables = [
        Table(heading, outcomes + [(tell("never_ends", lang), odds.never_ends)] * bool(odds.never_ends))
    ]
    for measure in odds.measures.values():
        is_flag = measure.values.keys() <= {"true", "false"}
        mean = (
            ""
            if measure.mean is None or is_flag
            else f", {tell('mean', lang, mean=decimal(measure.mean, lang))}"
        )
        tables.append(
            Table(measure.label + mean, [(measure.labels[v], chance) for v, chance in measure.values.items()])
        )
    return tables


def picks_line(odds: Odds, lang: str) -> str:
    if best := odds.best:
        return tell(
            "picks_best_for" if best.player else "picks_best",
            lang,
            expression=best.expression,
            player=best.player,
        )
    return tell("picks_equal", lang) if odds.has_picks else ""
