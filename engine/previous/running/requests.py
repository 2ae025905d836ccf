"""What a paused run asks for, in words, and how an answer is read."""

from __future__ import annotations

import random
import re
from functools import cached_property
from itertools import groupby
from typing import Any

from ...dice import Dice
from ...errors import AnswerError, TrampelError
from ...findings import Finding
from ...spelling import fold, parse_flag, parse_int
from ..expressions.runtime import FAULTS, Memory
from ..model import Exit
from ..phrases import say
from . import list_ops, ops
from .machine import Position, step
from .show import Presenter

#: What a roll needs is worked out for at most this many totals, and this many ops ahead.
_MOST_TOTALS, _LOOKAHEAD = 120, 40


class Request:
    """A roll, choice, draw or question that a run waits for."""

    def __init__(self, position: Position, show: Presenter) -> None:
        assert position.need
        self._position, self._need, self._show = position, position.need, show
        self._op: Any = show.k.program.code[position.at]
        #: `roll`, `choice`, `draw` or `question`.
        self.kind: str = self._need.kind
        #: Who rolls or decides; None for a lot, or where the rules name nobody.
        self.player: str | None = self._need.player
        #: The answers on offer; empty for a roll.
        self.options: list[str] = [self._id(option) for option in self._need.options]

    def __repr__(self) -> str:
        return f"Request(kind={self.kind!r}, player={self.player!r}, options={self.options!r})"

    def _id(self, option: Any) -> str:
        if isinstance(self._op, ops.Decide):
            return str(self._op.arrows[option].id)
        return self._show.word(self._op.items.type.element, option)

    @cached_property
    def text(self) -> str:
        """The request in words."""
        op, show, dice = self._op, self._show, self._need.dice
        prompt = op.prompt and show.template(op.prompt, self._position.memory)
        if dice:
            roll = say("ask_roll", show.lang, dice=show.value(op.roll.dice.type, dice), about=self._about)
            return f"{prompt} – {roll}" if prompt else roll
        if self.kind == "question":
            return prompt or numbered(op.node.number, show.box(op.node.text))
        key = {ops.Decide: "ask_case", list_ops.RemoveOne: "ask_remove"}.get(type(op), "ask_choice")
        return prompt or say("ask_draw" if self.kind == "draw" else key, show.lang)

    @cached_property
    def labels(self) -> list[str]:
        """Each option in words."""
        op, show = self._op, self._show
        if not self.options:
            return []
        if isinstance(op, ops.Decide):
            return [arrow_text(op.arrows[way], show) for way in self._need.options]
        if op.of_records:
            return [show.records([record], self._position.memory) for record in self._need.options]
        return [show.value(op.items.type.element, option) for option in self._need.options]

    def as_dict(self) -> dict[str, Any]:
        data = {"kind": self.kind, "player": self.player, "options": list(self.options)}
        more: dict[str, Any] = {"labels": list(self.labels), "text": self.text, "fact": self._need.fact}
        if dice := self._need.dice:
            more |= {"dice": str(dice), "min": dice.number, "max": dice.number * dice.sides}
            more |= {"single_dice": self._need.single, "needs": self._needs}
        return data | more

    @property
    def _about(self) -> str:
        about = self._op.roll.about
        try:
            value = about and self._show.value(
                about.type, about.fn(list(self._position.memory), self._show.k)
            )
        except FAULTS:
            value = None
        return say("roll_for", self._show.lang, about=value) if value else ""

    @cached_property
    def _needs(self) -> str:
        """Which totals lead where, at the first decision that the roll makes a difference to."""
        dice, show = self._need.dice, self._show
        if dice is None or self._need.single or dice.number * dice.sides > _MOST_TOTALS:
            return ""
        totals = range(dice.number, dice.number * dice.sides + 1)
        for turns in zip(*map(self._look_ahead, totals), strict=False):
            if len(set(turns)) > 1:
                op, ways = turns[0][0], [way for _, way in turns]
                listed = {
                    way: _ranges([t for t, w in zip(totals, ways, strict=True) if w == way]) for way in ways
                }
                return _describe(op, listed, show)
        return ""

    def _look_ahead(self, total: int) -> list[tuple[ops.Op, int]]:
        turns: list[tuple[ops.Op, int]] = []

        def note(op: ops.Op, way: int, _: Memory) -> None:
            turns.append((op, way))
            if len(turns) == _LOOKAHEAD:
                raise StopIteration

        try:
            step(self._show.k.program, self._show.k, self._position, total, note)
        except (StopIteration, TrampelError):
            return turns
        return turns


def numbered(number: str | None, text: str) -> str:
    return f"{number.rstrip('.')}. {text}" if number else text


def arrow_text(arrow: Exit, show: Presenter) -> str:
    return numbered(arrow.number, show.box(arrow.text)) if arrow.text else say(arrow.id, show.lang)


def _ranges(totals: list[int]) -> str:
    runs = [
        [total for _, total in run] for _, run in groupby(enumerate(totals), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _describe(op: ops.Op, totals: dict[int, str], show: Presenter) -> str:
    lang = show.lang
    if isinstance(op, ops.Select):
        return " · ".join(f"{listed} → {arrow_text(op.arrows[way], show)}" for way, listed in totals.items())
    if not isinstance(op, ops.Test):
        return ""
    if op.arrows:
        return f"{show.box(op.node.text)} {say('yes_on', lang, totals=totals[0])}"
    removes = isinstance(show.k.program.code[op.exits[0]], list_ops.RemoveAll)
    return say("removed_on" if removes else "step_on", lang, totals=totals[0])


def read_answer(request: Request, given: object) -> tuple[Any, str]:
    """The value for the step function, and the answer as a run records it."""
    need, lang = request._need, request._show.lang
    word = (
        ("yes" if given else "no")
        if isinstance(given, bool) and need.kind == "question"
        else str(given).strip()
    )
    if need.dice:
        return _read_roll(word, need.dice, need.single, request)
    if need.kind == "question" and (flag := parse_flag(word)) is not None and not word.isdigit():
        word = "yes" if flag else "no"
    for names in (request.options, list(map(fold, request.options))):
        found = [
            n for n, name in enumerate(names) if name == (word if names is request.options else fold(word))
        ]
        if len(found) == 1:
            return need.options[found[0]], request.options[found[0]]
    raise AnswerError(
        Finding("bad-answer", say("bad_option", lang, word=word, known=", ".join(request.options)))
    )


def _read_roll(word: str, dice: Dice, single: bool, request: Request) -> tuple[Any, str]:
    numbers = [parse_int(part) or 0 for part in re.split(r"\s*\+\s*|\s+", word.removeprefix("+"))]
    if len(numbers) == dice.number and all(1 <= number <= dice.sides for number in numbers):
        if single:
            return tuple(sorted(numbers, reverse=True)), "+".join(map(str, numbers))
        numbers = [sum(numbers)]
    least, most = dice.number, dice.number * dice.sides
    if len(numbers) == 1 and not single and least <= numbers[0] <= most:
        return numbers[0], str(numbers[0])
    show = request._show
    example = "+".join(str(dice.sides - n % dice.sides) for n in range(dice.number))
    values = {
        "word": word,
        "dice": show.value(request._op.roll.dice.type, dice),
        "least": least,
        "most": most,
    }
    raise AnswerError(
        Finding(
            "bad-answer", say("bad_faces" if single else "bad_total", show.lang, example=example, **values)
        )
    )


def random_answer(request: Request, rng: random.Random) -> str | None:
    """A fair roll or lot, or a pick in which each distinct option is equally likely. None for a fact."""
    need = request._need
    if need.dice:
        return "+".join(str(rng.randint(1, need.dice.sides)) for _ in range(need.dice.number))
    if need.fact:
        return None
    pool = (
        [option for group in need.alike for option in group]
        if need.kind == "draw"
        else rng.choice(need.alike)
    )
    return request.options[need.options.index(rng.choice(pool))]
