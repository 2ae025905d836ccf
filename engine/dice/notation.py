"""Parses and writes dice notation, such as `2W6+1`."""

from __future__ import annotations

import re

from ..messages import LANGUAGES, Message, Text, translate
from ..spelling import with_plain_dashes
from .pools import Dice, Die, Pool

_PERCENT = Die("percent", "%", range(1, 101))
_FATE = Die("fate", "F", range(-1, 2))
_TENS_AND_UNITS = Die(
    "tens and units", "66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
)

_POOL = re.compile(
    r"(?P<number>[0-9]{0,9}) ?[dw] ?(?P<die>[0-9]{1,9}|%|f)"
    r"(?P<explodes>!?)(?:(?P<selection>k[hl]?|d[hl])(?P<selected>[0-9]{0,9}))?"
)
_TERM = re.compile(r"([+-])([^+-]*)")
_NUMBER = re.compile(r"[0-9]{1,9}")
#: The dice that an expression cannot mean as a name or a remainder. Others are read as unknown names.
DICE_IN_EXPRESSIONS = (
    r"[0-9]+[dDwW](?:[0-9]+|%|[fF])(?:!(?!=))?(?:(?:[kK][hHlL]?|[dD][hHlL])[0-9]*)?(?!\w)"
    r"|[dDwW][0-9]+!(?!=)"
    r"|[dDwW]%(?=\s*(?:[+)]|[-−]\s|if\b|else\b|$))"
)


def parse_dice(text: str) -> Dice | None:
    """Reads dice or a plain number. The dice may yet be past the limits, or contradict themselves."""
    plain = with_plain_dashes(text.strip().lower())
    if not plain.startswith(("+", "-")):
        plain = f"+{plain}"
    dice = Dice(())
    for sign, written in _TERM.findall(plain):
        term = _parse_term(written.strip())
        if term is None:
            return None
        dice = dice.plus(term if sign == "+" else term.negated())
    return dice


def dice_in_words(dice: Dice) -> Text:
    """Writes the dice with each language's letter for a die."""
    return Text({lang: dice.written(translate(Message("letter-of-a-die"), lang)) for lang in LANGUAGES})


def _parse_term(text: str) -> Dice | None:
    if _NUMBER.fullmatch(text):
        return Dice((), int(text))
    found = _POOL.fullmatch(text)
    if found is None:
        return None
    number = int(found["number"] or 1)
    kept = None
    if selection := found["selection"]:
        selected = int(found["selected"] or 1)
        kept = number - selected if selection.startswith("d") else selected
    pool = Pool(
        number=number,
        die=_die(found["die"]),
        kept=kept,
        keeps_lowest=selection in ("kl", "dh"),
        explodes=bool(found["explodes"]),
    )
    return Dice((pool,))


def _die(written: str) -> Die:
    if written == "%":
        return _PERCENT
    if written == "f":
        return _FATE
    if written == "66":
        return _TENS_AND_UNITS
    return Die.plain(int(written))
