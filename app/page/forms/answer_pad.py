"""Builds the buttons and the input with which players answer a request."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from trampel.engine.api import Request, RollToMake

from ...i18n import Message
from ..json_values import digest, json_text
from ..state.url_state import UrlState
from .commands import GiveAnswer, GiveDie
from .controls import Button

#: Numbers stand in a tight grid, short words in a wider one, and sentences one below the other.
PadLayout = Literal["numbers", "pair", "words", "sentences"]

_LONGEST_NUMBER = 3
_LONGEST_WORD = 18
_MOST_IN_A_COLUMN = 4


@dataclass(frozen=True, kw_only=True)
class AnswerPad:
    """Holds the controls for answering one request."""

    #: The key stands for this very request. It is part of each button's key, so that no tap can answer
    #: another.
    key: str
    buttons: list[Button]
    layout: PadLayout
    #: This button lets chance answer.
    by_chance: Button | None = None
    #: This roll may be typed, as the buttons do not hold every answer.
    typed: RollToMake | None = None
    #: These dice have been tapped so far.
    dice: list[str] = field(default_factory=list)


def answer_pad(request: Request, url_state: UrlState) -> AnswerPad:
    moment = replace(url_state, dice=(), owner="", players=(), fingerprint="", game_id="")
    key = f"answer {digest(json_text([url_state.flow, moment.as_data()]))}"
    roll = request.roll
    offers = roll.choices if roll else request.offers
    buttons = [Button(label, GiveAnswer(answer), f"{key} {answer}") for answer, label in offers]
    pad = AnswerPad(key=key, buttons=buttons, layout=_layout(label for _, label in offers))
    if request.kind in ("roll", "draw"):
        label = Message("page-roll-for-me") if roll else Message("page-draw-for-me")
        pad = replace(pad, by_chance=Button(label, GiveAnswer(None), f"{key}, by chance"))
    if roll and not roll.choices:
        return _for_single_dice(pad, roll, url_state)
    return pad


def _for_single_dice(pad: AnswerPad, roll: RollToMake, url_state: UrlState) -> AnswerPad:
    labels = dict(roll.single_faces)
    return replace(
        pad,
        buttons=[Button(label, GiveDie(face), f"{pad.key} {face}") for face, label in labels.items()],
        layout="numbers" if _layout(labels.values()) == "numbers" else "words",
        typed=roll,
        dice=[labels.get(face, face) for face in url_state.dice],
    )


def _layout(labels: Iterable[str]) -> PadLayout:
    lengths = [len(label) for label in labels]
    longest = max(lengths, default=0)
    if len(lengths) == 2 and longest <= _LONGEST_WORD:
        return "pair"
    if longest <= _LONGEST_NUMBER:
        return "numbers"
    if len(lengths) > _MOST_IN_A_COLUMN and longest <= _LONGEST_WORD:
        return "words"
    return "sentences"
