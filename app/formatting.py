"""Formats numbers, odds and states as text, for the commands and the web page alike."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

import yaml

from trampel.engine.api.odds import Odds, fraction_text

from .i18n import Message, translate

#: This is the smallest chance that two decimals of a percentage can show.
_LEAST_CHANCE = Fraction(1, 10_000)
_LONGEST_FRACTION = 21


def state_text(state: Mapping[str, object]) -> str:
    """Returns the text of a state file, with each record on one line."""
    # To PyYAML, None means braces around the innermost mappings. Without records, that is the state itself.
    has_lists = any(isinstance(value, list) for value in state.values())
    flow_style = None if has_lists else False
    return yaml.safe_dump(
        state, sort_keys=False, allow_unicode=True, default_flow_style=flow_style, width=200
    )


def decimal(number: Fraction, lang: str, places: int = 2) -> str:
    mark = translate(Message("decimal-mark"), lang)
    return f"{float(number):.{places}f}".replace(".", mark)


def percent(chance: Fraction, lang: str) -> str:
    """Formats a chance as a percentage. It never rounds the possible to 0 or the uncertain to 100."""
    if 0 < chance < _LEAST_CHANCE:
        return f"<{percent(_LEAST_CHANCE, lang)}"
    if 1 - _LEAST_CHANCE < chance < 1:
        return f">{percent(1 - _LEAST_CHANCE, lang)}"
    return f"{decimal(100 * chance, lang)} %"


def exact(number: Fraction) -> str:
    """Returns the fraction as text, or "" if it is too long to be of use to a reader."""
    text = fraction_text(number)
    if len(text) > _LONGEST_FRACTION:
        return ""
    return text


def picks_line(odds: Odds, lang: str) -> str:
    """Says how these odds take the players to pick, or returns "" if they have no pick to make."""
    best = odds.best
    if best:
        sentences = [Message("odds-picks-best", expression=best.expression)]
        if best.player:
            sentences = [Message("odds-picks-best-for", player=best.player, expression=best.expression)]
        sentences += [Message("odds-ties-broken", expression=expression) for expression in best.tie_breakers]
        sentences.append(Message("odds-ties-equal"))
        return " ".join(translate(sentence, lang) for sentence in sentences)
    if odds.has_picks:
        return translate(Message("odds-picks-equal"), lang)
    return ""
